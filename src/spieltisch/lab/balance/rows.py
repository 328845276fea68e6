"""Lines up the variants' figures, for charts and tables alike."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spieltisch.lab.balance.measures import Figure, Measure
from spieltisch.lab.balance.study import Variant


class Row(NamedTuple):
    figures: list[Figure | None]
    """By variant. A variant has none for what never happened in its games."""

    @property
    def first(self) -> Figure:
        return next(filter(None, self.figures))

    def gap(self) -> float:
        """How far two variants lie apart, in their joint margins: over 1 if these do not touch."""
        first, second = self.figures
        if not (first and second and first.interval and second.interval):
            return 0
        low, high = (first, second) if first.value < second.value else (second, first)
        reach = max(low.interval or ()) - low.value + high.value - min(high.interval or ())
        # Two or three equal games give a mean no margin at all, and prove nothing.
        return (high.value - low.value) / reach if reach > 0 else 0


def rows(measure: Measure, variants: Sequence[Variant]) -> list[Row]:
    found: dict[tuple[Any, ...], Row] = {}
    for index, variant in enumerate(variants):
        for figure in variant.figures(measure):
            empty = Row([None] * len(variants))
            found.setdefault(tuple(figure.row.values()), empty).figures[index] = figure
    return sorted(found.values(), key=lambda row: variants[0].order(row.first))
