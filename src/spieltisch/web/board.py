"""How a game plugs into the table. Each has its `BOARD` class in `spieltisch.web.<game>`.

Beside it lie two folders. `templates/` is loaded as `<game>/…`, such as `not-alone/board.html`:

    board.html   what lies on the table; gets `scene`, `words` and all of `Board.context`
    hand.html    the seat's own cards and choices; gets the same
    art.html     SVG `<symbol>`s and gradients, put once into each of the game's pages
    card.html    the picture of a `card` on the cards page

`static/` is served under `/games/<game>/static/`. It holds `cover.svg` (16:10) and stylesheets,
all of which the game's pages load. docs/table.md lists the attributes that the scripts act on.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from fastapi import APIRouter

from spieltisch.games import module_for
from spieltisch.locale.wording import Wording
from spieltisch.web.scene import Scene


class Tip(NamedTuple):
    """Something the guide says. Each key is shown until it is dismissed, and then never again."""

    key: str
    heading: str
    text: str
    points_at: str = ""
    """A CSS selector."""


class Series(NamedTuple):
    label: str
    values: Sequence[float]
    seat: int
    """Whose colour the line has."""


class Chart(NamedTuple):
    """A game's course. The first value of each series is the start, then one for each round."""

    heading: str
    series: Sequence[Series]


class Scores(NamedTuple):
    """A table with a column for each seat in `seats`. A row is a label and a value per seat."""

    heading: str
    seats: Sequence[int]
    rows: Sequence[tuple[str, Sequence[int | str]]]
    total: tuple[str, Sequence[int | str]] | None = None


class Ruling(NamedTuple):
    """A paragraph that is our own decision, where the printed rules are silent."""

    text: str


class Steps(NamedTuple):
    items: Sequence[str]
    numbered: bool = True


class Grid(NamedTuple):
    """A table. Its first row is the head."""

    rows: Sequence[Sequence[int | str]]


class Chapter(NamedTuple):
    key: str
    heading: str
    parts: Sequence[str | Ruling | Steps | Grid]


class Card(NamedTuple):
    key: str
    """Unique in its game. A button with `data-card="<key>"` opens this card."""
    group: str
    """The heading that it stands under."""
    name: str
    text: str
    facts: Sequence[str] = ()
    """A few words each, such as the phase."""
    notes: Sequence[str | Ruling] = ()


class Page(NamedTuple):
    """A page of the game's own, at `/games/<game>/<key>`. Its template extends `page.html`."""

    key: str
    heading: str
    template: str
    context: Mapping[str, Any]


class Board(ABC):
    """All texts are plain and already translated; templates escape them."""

    usual_players = 4
    guided_seats: Sequence[str] = ("human", "easy", "easy")
    special_seat: int | None = None
    """A seat that players pick for its role. Without one, the order of seats is drawn."""
    has_windows = False
    """Whether seats are asked for cards out of turn, and so may want to pass automatically."""
    has_closed_log = False
    """Whether the log leaves things out unless the table is set up with an open one."""

    @abstractmethod
    def context(self, scene: Scene) -> dict[str, Any]:
        """What `board.html` and `hand.html` need beyond `scene` and `words`."""

    @abstractmethod
    def progress(self, scene: Scene) -> str:
        """A few words for the top bar, such as the round and the phase."""

    @abstractmethod
    def tips(self, scene: Scene) -> list[Tip]:
        """What the guide has to say about this moment, the most basic first."""

    @abstractmethod
    def chart(self, scene: Scene) -> Chart: ...

    @abstractmethod
    def scores(self, scene: Scene) -> Scores: ...

    @abstractmethod
    def rules(self, words: Wording) -> list[Chapter]: ...

    @abstractmethod
    def cards(self, words: Wording) -> list[Card]: ...

    @abstractmethod
    def credit(self, words: Wording) -> str:
        """Who designed and published the game."""

    def warning(self, scene: Scene, action: str) -> str:
        """The harm that a legal action would do. It is then confirmed even if others are not."""
        return ""

    def goes_without_saying(self, scene: Scene) -> bool:
        """Whether the only legal action may be taken at once, since that tells nobody a secret."""
        return False

    def needs_confirming(self, scene: Scene, steps: Sequence[str]) -> bool:
        """Whether a turn that began in this scene waits for Confirm."""
        return True

    def open_actions(self, scene: Scene) -> list[str] | None:
        """On a shared device: the legal actions that may be shown while everyone is looking.

        `None` asks for a hand-over behind the curtain. The result must rest on public facts alone.
        """
        return None

    def is_window(self, scene: Scene) -> bool:
        """Whether the seat is asked for a card out of turn. A shared device asks all at once."""
        return self.has_windows and self.open_actions(scene) == ["pass"]

    def may_go_quiet(self, scene: Scene, steps: Sequence[str]) -> bool:
        """Whether "no further card this round" is offered with a turn that began in this scene."""
        return False

    def pages(self, words: Wording) -> list[Page]:
        return []

    def routes(self) -> APIRouter:
        """Further routes under `/games/<game>`, for the scripts of the game's own pages."""
        return APIRouter()


@cache
def board_for(game: str) -> Board:
    board: Board = module_for(game, "spieltisch.web").BOARD()
    return board
