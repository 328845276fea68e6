"""The terms in which a game's `Statistics` describe its balance report."""

from collections.abc import Callable, Iterable
from statistics import NormalDist
from typing import Literal, NamedTuple

from spieltisch.engine.game import Game
from spieltisch.engine.history import Json

EVERY_GAME = "*"
"""The item of an effect that counts all games, with the card or without."""


class Measure(NamedTuple):
    name: str
    title: str
    kind: Literal["share", "mean", "effect"]
    """An effect is the share of wins in games with an item, less that in games without it."""
    meaning: str
    rows: tuple[str, ...] = ("item",)
    """What gets a figure: each "item", number of "players", or value of an option in `SPREAD`."""
    items: tuple[str, ...] = ()
    """The order of the items. Without one, the largest figure comes first."""
    shape: Literal["dots", "split", "histogram"] = "dots"
    par: Callable[[Json], float] | None = None
    """The figure that a row would have if nothing mattered."""
    only_correlation: str = ""
    """Why the figure shows no cause, if it is easily taken for one."""

    def write(self, value: float) -> str:
        if self.kind == "share":
            return f"{value:.1%}"
        text = f"{100 * value:+.1f}" if self.kind == "effect" else f"{value:.2f}"
        return text.replace("-", "−")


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

    def __str__(self) -> str:
        return self.measure.write(self.value)


Figures = Callable[[Measure], list[Figure]]


class Question(NamedTuple):
    text: str
    answer: Callable[[Figures], str]
    measures: tuple[Measure, ...]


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
    spread: tuple[str, ...]
    """The options whose every value is played."""
    questions: tuple[Question, ...]
    facts: Callable[[Game], Facts]
    """Takes a finished game."""
    caveats: Callable[[Game], list[str]]
    """What the figures rest on."""


def listing(words: Iterable[object]) -> str:
    *others, last = map(str, words)
    return f"{', '.join(others)} and {last}" if others else last


def named(figures: Iterable[Figure], unit: str = "") -> str:
    return listing(f"{figure.item} ({figure}{unit})" for figure in figures)


def ranked(figures: Iterable[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda figure: -figure.value)
