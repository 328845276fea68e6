"""The report as one page that loads nothing."""

import base64
from typing import NamedTuple

from jinja2 import PackageLoader

import spieltisch
from spieltisch.i18n.templates import template_environment
from spieltisch.i18n.wording import wording
from spieltisch.lab.balance.charts import chart
from spieltisch.lab.balance.csv_export import as_csv
from spieltisch.lab.balance.formatter import Formatter
from spieltisch.lab.balance.measures import Measure
from spieltisch.lab.balance.rows import Row, rows
from spieltisch.lab.balance.study import Study

_FEW_GAMES = 200


class Panel(NamedTuple):
    measure: Measure
    rows: list[Row]
    svg: str


def findings(study: Study, words: Formatter) -> dict[str, list[str]]:
    """By heading and variant."""
    nothing = words.gettext("No game was finished.")
    return {
        words.gettext(topic.heading): [
            topic.finding(variant.figures, words) if variant.games else nothing
            for variant in study.variants
        ]
        for topic in study.statistics.topics
    }


def as_html(study: Study, labels: list[str], command: str, words: Formatter) -> bytes:
    """The labels are what the reader calls the variants."""
    panels = {
        words.gettext(topic.heading): [
            Panel(measure, found, chart(measure, found, words))
            for measure in topic.measures
            if (found := rows(measure, study.variants))
        ]
        for topic in study.statistics.topics
    }
    templates = template_environment(PackageLoader(__package__, "."), words.language)
    page = templates.get_template("report.html").render(
        study=study,
        labels=labels,
        words=words,
        title=wording(study.game, words.language).title(),
        few_games=study.games_each < _FEW_GAMES,
        player_counts=sorted({each.plan.players for each in study.strata if each.games}),
        spread=[words.gettext(name) for name in study.statistics.spread.values()],
        caveats=_caveats(study, labels, words),
        findings=findings(study, words),
        panels=panels,
        differences=_differences(panels) if len(labels) == 2 else None,
        csv=base64.b64encode(as_csv(study)).decode(),
        command=command,
        version=spieltisch.__version__,
    )
    return page.encode("utf-8", "backslashreplace")


def _caveats(study: Study, labels: list[str], words: Formatter) -> list[str]:
    deals = (variant.strata[0].plan.deal(0) for variant in study.variants)
    own = [study.statistics.caveats(deal, words.language) for deal in deals]
    said = (
        caveat if all(caveat in others for others in own) else f"{label}: {caveat}"
        for label, caveats in zip(labels, own, strict=True)
        for caveat in caveats
    )
    return list(dict.fromkeys(said))


def _differences(panels: dict[str, list[Panel]]) -> list[tuple[str, Measure, Row]]:
    """For each measure the row in which the variants differ most, if their intervals part."""
    return [
        (heading, panel.measure, widest)
        for heading, own in panels.items()
        for panel in own
        if (widest := max(panel.rows, key=Row.gap)).gap() > 1
    ]
