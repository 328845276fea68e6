"""What a game declares, so that the engine, the server and the lab need not know it by name."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spieltisch.bots.advice import Advice
    from spieltisch.bots.base import Bot
    from spieltisch.bots.training.course import Course
    from spieltisch.engine.game import Seen
    from spieltisch.engine.history import Json
    from spieltisch.engine.title import Title
    from spieltisch.i18n.wording import Wording
    from spieltisch.lab.balance.measures import Statistics
    from spieltisch.web.board import Board


class Bots(NamedTuple):
    levels: Mapping[str, Callable[..., Bot]]
    """`easy`, `normal` and `strong`. Each takes a seed, and `strong` also `weights`."""
    advise: Callable[[Seen, int], list[Advice]]
    winning_chance: Callable[[Seen], float]
    course: Course
    forecast: Callable[[Seen], Json] = lambda seen: {}
    """What the coach expects of the other seats."""


class GameDefinition(ABC):
    """Each game's package has one instance, `GAME`.

    Every method imports its own part, so that a bot never loads the web framework.
    """

    @abstractmethod
    def title(self) -> Title: ...

    @abstractmethod
    def wording(self) -> type[Wording]: ...

    @abstractmethod
    def bots(self) -> Bots: ...

    @abstractmethod
    def board(self) -> Board: ...

    @abstractmethod
    def statistics(self) -> Statistics: ...

    @property
    def folder(self) -> Path:
        """It holds `text/<language>.po`, `bots/weights.npz`, `web/templates` and `web/static`."""
        return Path(str(files(type(self).__module__)))
