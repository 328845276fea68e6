"""A range of an option: how a game's main figures change along it, for each bot."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spieltisch.engine.errors import N_
from spieltisch.lab.balance.formatter import Formatter
from spieltisch.lab.balance.measures import Curve, Figure
from spieltisch.lab.balance.rows import Row
from spieltisch.lab.balance.study import Study, Variant


class Plot(NamedTuple):
    """One curve at one number of players. A row is a value, with a figure for each bot."""

    title: str
    rows: list[Row]
    finding: str


def plots(studies: Sequence[Study], option: str, words: Formatter) -> Iterator[Plot]:
    lead = studies[0]
    for curve in lead.statistics.curves:
        for players in lead.player_counts:
            rows = [
                Row([_figure(curve, variant, players, option) for variant in variants])
                for variants in zip(*(study.variants for study in studies), strict=True)
            ]
            if own := [figure for row in rows if (figure := row.figures[0])]:
                count = words.gettext("%(number)s players", number=players)
                title = f"{words.gettext(curve.title)}, {count}"
                yield Plot(title, [row for row in rows if any(row.figures)], _finding(own, words))


def _figure(curve: Curve, variant: Variant, players: int, option: str) -> Figure | None:
    """Its item is the option's value."""
    value = str(variant.strata[0].plan.options[option])
    measure = curve.source._replace(
        name=f"{curve.name}-{players}", shape="curve", label=lambda item, _: f"{option}={item}"
    )
    for figure in variant.curve_figures(curve):
        if figure.row["players"] == players:
            return figure._replace(measure=measure, row={"players": players, "item": value})
    return None


def _finding(figures: list[Figure], words: Formatter) -> str:
    def at(figure: Figure) -> str:
        return words.gettext(
            "%(figure)s at %(value)s", figure=words.figure(figure), value=figure.item
        )

    text = words.gettext("From %(first)s to %(last)s.", first=at(figures[0]), last=at(figures[-1]))
    if par := figures[0].measure.par:
        if fair := [figure.item for figure in figures if not figure.stands_out()]:
            sentence = N_("A fair %(share)s lies within the interval at %(values)s.")
        else:
            sentence = N_("No value that was played gives a fair %(share)s.")
        share = words.number(par(figures[0].row), ".0%")
        text += " " + words.gettext(sentence, share=share, values=words.listing(fair))
    return text
