"""The terms in which a game's `Statistics` describe its balance report. Texts are for `gettext`."""

from collections.abc import Callable, Iterable, Mapping
from statistics import NormalDist
from typing import TYPE_CHECKING, Literal, NamedTuple

from spieltisch.engine.game import Game
from spieltisch.engine.history import Json
from spieltisch.i18n.language import Language

if TYPE_CHECKING:
    from spieltisch.lab.balance.formatter import Formatter

EVERY_GAME = "*"
"""The item of an effect that counts all games, with the card or without."""


class Measure(NamedTuple):
    name: str
    title: str
    kind: Literal["share", "mean", "effect"]
    """An effect is the share of wins in games with an item, less that in games without it."""
    meaning: str
    rows: tuple[str, ...] = ("item",)
    """What gets a figure: each "item", number of "players", or value of a spread option."""
    items: tuple[str, ...] = ()
    """The order of the items. Without one, the largest figure comes first."""
    label: Callable[[str, Language], str] | None = None
    """Words an item that is neither a text nor the key of a card."""
    shape: Literal["dots", "split", "histogram", "curve"] = "dots"
    par: Callable[[Json], float] | None = None
    """The figure that a row would have if nothing mattered."""
    only_correlation: str = ""
    """Why the figure shows no cause, if it is easily taken for one."""


class Figure(NamedTuple):
    measure: Measure
    row: Json
    value: float
    interval: tuple[float, float] | None
    """95%. One game gives none for a mean."""
    games: int

    @property
    def item(self) -> str:
        return str(self.row["item"])

    def stands_out(self, among: int = 1) -> int:
        """1 if it is clearly above its measure's par, -1 if clearly below, otherwise 0.

        Among many figures one stands out by chance, so the margin is widened after Bonferroni.
        """
        if self.interval is None or self.measure.par is None:
            return 0
        widening = NormalDist().inv_cdf(1 - 0.025 / among) / NormalDist().inv_cdf(0.975)
        low, high = (self.value + (end - self.value) * widening for end in self.interval)
        par = self.measure.par(self.row)
        return (low > par) - (high < par)


Figures = Callable[[Measure], list[Figure]]


class Topic(NamedTuple):
    heading: str
    finding: Callable[[Figures, "Formatter"], str]
    measures: tuple[Measure, ...]


class Curve(NamedTuple):
    """One item of a measure, to be plotted along a range of an option."""

    name: str
    title: str
    source: Measure
    item: str = ""


class Facts:
    """What one game adds to each measure: an amount, out of so many chances."""

    def __init__(self) -> None:
        self.counts: dict[tuple[str, str], tuple[float, float]] = {}

    def add(self, measure: Measure, item: str, amount: float, chances: float = 1) -> None:
        before = self.counts.get((measure.name, item), (0, 0))
        self.counts[measure.name, item] = (before[0] + amount, before[1] + chances)

    def add_one_of(self, measure: Measure, item: str) -> None:
        """One chance for each of the measure's items, of which this one came up."""
        for each in measure.items:
            self.add(measure, each, each == item)


class Statistics(NamedTuple):
    spread: Mapping[str, str]
    """The options whose every value is played, each with what a sentence calls it."""
    topics: tuple[Topic, ...]
    facts: Callable[[Game], Facts]
    """Takes a finished game."""
    caveats: Callable[[Game, Language], list[str]]
    """What the figures rest on."""
    curves: tuple[Curve, ...] = ()


def ranked(figures: Iterable[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda figure: -figure.value)
