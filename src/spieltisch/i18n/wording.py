"""How a game is put into words. Each game has its `WORDING` in `spieltisch.locale.<game>`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.engine.history import Json
from spieltisch.games import module_for
from spieltisch.locale.language import Language


class Line(NamedTuple):
    """A sentence of the log."""

    event: int
    """The index of the event that it tells of."""
    text: str
    seat: int | None = None
    heading: bool = False


class Section(NamedTuple):
    heading: str
    lines: list[str]


class Wording(ABC):
    """Works from one seat's view and events alone. All results are plain text, never markup."""

    def __init__(self, language: Language, names: Sequence[str], seat: int | None) -> None:
        self.language = language
        self.names = names
        self.seat = seat

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def tagline(self) -> str: ...

    @abstractmethod
    def question(self, view: Json) -> str:
        """One sentence on what this seat is deciding. Asked only while it is to act."""

    @abstractmethod
    def action(self, view: Json, name: str) -> str:
        """The label of one of this seat's legal actions."""

    @abstractmethod
    def log(self, events: Sequence[Json], view: Json, open_log: bool = False) -> list[Line]:
        """The events in sentences. Unless the log is open, it omits what may not be looked up."""

    @abstractmethod
    def describe(self, view: Json) -> list[Section]:
        """The whole view in words."""

    @abstractmethod
    def result(self, view: Json) -> str:
        """Who won a finished game, and why."""

    def explain(self, view: Json, name: str) -> str:
        """What a legal action does, where its label does not say."""
        return ""

    def role(self, seat: int) -> str:
        """What a seat plays, in a game whose seats differ."""
        return ""

    def option(self, name: str, value: object) -> tuple[str, str]:
        """The labels of one of the title's `choices` and of one of its values."""
        raise KeyError(name)

    def phrase(self, phrase: str) -> str:
        """One of the title's `phrases` as a sentence."""
        raise KeyError(phrase)


def wording(
    game: str, language: Language, names: Sequence[str] = (), seat: int | None = None
) -> Wording:
    words: Wording = module_for(game, "spieltisch.locale").WORDING(language, names, seat)
    return words
