"""The report's figures as CSV, one a line."""

import csv
import io

from spieltisch.lab.balance.study import Study


def as_csv(study: Study) -> bytes:
    dimensions = ("players", *study.spread, "item")
    text = io.StringIO()
    sheet = csv.writer(text)
    head = ("game", "bot", "variant", "measure", "kind", *dimensions)
    sheet.writerow((*head, "value", "ci95_low", "ci95_high", "games", "only_correlation"))
    for variant in study.variants:
        for measure in (measure for question in study.questions for measure in question.measures):
            for figure in variant.figures(measure):
                words = [study.game, study.bot, variant.label, measure.name, measure.kind]
                words += [str(figure.row.get(name, "")) for name in dimensions]
                bounds = [round(end, 6) for end in figure.interval] if figure.interval else ("", "")
                numbers = round(figure.value, 6), *bounds, figure.games
                flag = "yes" if measure.only_correlation else "no"
                sheet.writerow((*map(_as_text, words), *numbers, flag))
    # Without the byte order mark, Excel reads the file in a local code page.
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _as_text(word: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, or split it at a semicolon."""
    word = " ".join(word.replace(";", ",").split())
    return f"'{word}" if word.startswith(("=", "+", "-", "@")) else word
