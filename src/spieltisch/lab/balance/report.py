"""The report as one page that loads nothing."""

import base64
from collections.abc import Sequence
from typing import NamedTuple

from jinja2 import PackageLoader

import spieltisch
from spieltisch.i18n.templates import template_environment
from spieltisch.i18n.wording import wording
from spieltisch.lab.balance import curves
from spieltisch.lab.balance.charts import chart
from spieltisch.lab.balance.csv_export import as_csv
from spieltisch.lab.balance.formatter import Formatter
from spieltisch.lab.balance.measures import Measure
from spieltisch.lab.balance.rows import Row, rows
from spieltisch.lab.balance.study import Study, Variant

_FEW_GAMES = 200


class Panel(NamedTuple):
    measure: Measure
    title: str
    meaning: str
    rows: list[Row]
    svg: str


class Difference(NamedTuple):
    heading: str
    row: Row


class Report:
    """The first study leads, and a second checks it with another bot.

    Its charts set two things side by side: two variants, the ends of a range, or else the bots.
    """

    def __init__(
        self, studies: Sequence[Study], labels: list[str], words: Formatter, swept: str = ""
    ) -> None:
        """The labels are what the reader calls the variants. `swept` is an option with a range."""
        self.studies, self.words, self.swept = studies, words, swept
        self.lead, self.bots = studies[0], [study.bot for study in studies]
        self._ends = sorted({0, len(labels) - 1})
        self.variants = [labels[end] for end in self._ends]
        if len(self.variants) == 1 and len(studies) == 2:
            self.labels, self._columns = self.bots, [study.variants[0] for study in studies]
        else:
            self.labels = self.variants
            self._columns = [self.lead.variants[end] for end in self._ends]
        self.plots = list(curves.plots(studies, swept, words)) if swept else []
        self.games = sum(study.games for study in studies)
        self.planned = sum(study.planned for study in studies)

    def findings(self) -> dict[str, list[str]]:
        """By heading and label."""
        nothing = self.words.gettext("No game was finished.")
        return {
            self.words.gettext(topic.heading): [
                topic.finding(variant.figures, self.words) if variant.games else nothing
                for variant in self._columns
            ]
            for topic in self.lead.statistics.topics
        }

    def disagreements(self) -> dict[str, list[Difference]]:
        """Between the bots, by variant."""
        return {
            label: self._differences([study.variants[end] for study in self.studies])
            for label, end in zip(self.variants, self._ends, strict=True)
            if len(self.studies) == 2
        }

    def as_csv(self) -> bytes:
        return as_csv(*self.studies, with_curves=bool(self.swept))

    def as_html(self, command: str) -> bytes:
        study, words, _ = self.lead, self.words, self.words.gettext
        panels = {
            _(topic.heading): [
                self._panel(found, _(measure.title), _(measure.meaning))
                for measure in topic.measures
                if (found := rows(measure, self._columns))
            ]
            for topic in study.statistics.topics
        }
        strata = (stratum for each in self.studies for stratum in each.strata)
        templates = template_environment(PackageLoader(__package__, "."), words.language)
        page = templates.get_template("report.html").render(
            report=self,
            study=study,
            labels=self.labels,
            words=words,
            title=wording(study.game, words.language).title(),
            few_games=study.games_each < _FEW_GAMES,
            player_counts=sorted({each.plan.players for each in strata if each.games}),
            spread=[_(name) for name in study.statistics.spread.values()],
            caveats=self._caveats(),
            findings=self.findings(),
            curves=[self._panel(plot.rows, plot.title, plot.finding) for plot in self.plots],
            panels=panels,
            differences=self._differences(self._columns) if len(self.variants) == 2 else None,
            csv=base64.b64encode(self.as_csv()).decode(),
            command=command,
            version=spieltisch.__version__,
        )
        return page.encode("utf-8", "backslashreplace")

    def _panel(self, found: list[Row], title: str, meaning: str) -> Panel:
        measure = found[0].first.measure
        return Panel(measure, title, meaning, found, chart(measure, found, self.words))

    def _caveats(self) -> list[str]:
        deals = (self.lead.variants[end].strata[0].plan.deal(0) for end in self._ends)
        own = [self.lead.statistics.caveats(deal, self.words.language) for deal in deals]
        said = (
            caveat if all(caveat in others for others in own) else f"{label}: {caveat}"
            for label, caveats in zip(self.variants, own, strict=True)
            for caveat in caveats
        )
        return list(dict.fromkeys(said))

    def _differences(self, pair: Sequence[Variant]) -> list[Difference]:
        """For each measure the row in which the two differ most, if their intervals part."""
        return [
            Difference(self.words.gettext(topic.heading), widest)
            for topic in self.lead.statistics.topics
            for measure in topic.measures
            if (found := rows(measure, pair)) and (widest := max(found, key=Row.gap)).gap() > 1
        ]
