"""The report as one page that loads nothing."""

import base64
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

import spieltisch
from spieltisch.i18n.language import language
from spieltisch.i18n.wording import wording
from spieltisch.lab.balance.charts import chart
from spieltisch.lab.balance.csv_export import as_csv
from spieltisch.lab.balance.measures import Measure, listing
from spieltisch.lab.balance.rows import Row, rows
from spieltisch.lab.balance.study import Study

_FEW_GAMES = 200


class Panel(NamedTuple):
    measure: Measure
    rows: list[Row]
    svg: str


class Section(NamedTuple):
    question: str
    answers: list[str]
    """By variant."""
    panels: list[Panel]


def answers(study: Study) -> dict[str, list[str]]:
    return {
        question.text: [
            question.answer(variant.figures) if variant.games else "No game was finished."
            for variant in study.variants
        ]
        for question in study.questions
    }


def as_html(study: Study, command: str) -> bytes:
    said = answers(study)
    sections = [
        Section(question.text, said[question.text], _panels(study, question.measures))
        for question in study.questions
    ]
    templates = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    played = [table for table in study.tables if table.games]
    page = templates.get_template("report.html").render(
        study=study,
        title=wording(study.game, language("en")).title(),
        games=sum(table.games for table in played),
        planned=study.games_each * len(study.tables),
        few_games=study.games_each < _FEW_GAMES,
        player_counts=listing(sorted({table.plan.players for table in played})),
        caveats=_caveats(study),
        sections=sections,
        differences=_differences(sections) if len(study.variants) == 2 else None,
        csv=base64.b64encode(as_csv(study)).decode(),
        command=command,
        version=spieltisch.__version__,
    )
    return page.encode("utf-8", "backslashreplace")


def _panels(study: Study, measures: tuple[Measure, ...]) -> list[Panel]:
    lined_up = ((measure, rows(measure, study.variants)) for measure in measures)
    return [Panel(measure, found, chart(measure, found)) for measure, found in lined_up if found]


def _caveats(study: Study) -> list[str]:
    own = {variant.label: study.caveats(variant) for variant in study.variants}
    said = (
        caveat if all(caveat in others for others in own.values()) else f"{label}: {caveat}"
        for label, caveats in own.items()
        for caveat in caveats
    )
    return list(dict.fromkeys(said))


def _differences(sections: list[Section]) -> list[tuple[str, Measure, Row]]:
    """For each measure the row in which the variants differ most, if their intervals part."""
    widest = (
        (section.question, panel.measure, max(panel.rows, key=Row.gap))
        for section in sections
        for panel in section.panels
    )
    return [(question, measure, row) for question, measure, row in widest if row.gap() > 1]
