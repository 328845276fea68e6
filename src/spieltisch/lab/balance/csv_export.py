"""The report's figures as CSV, one a line. It is the same in every language."""

import csv
import io

from spieltisch.lab.balance.study import Study


def as_csv(study: Study) -> bytes:
    dimensions = ("players", *study.statistics.spread, "item")
    text = io.StringIO()
    writer = csv.writer(text)
    head = ("game", "bot", "variant", "measure", "kind", *dimensions)
    writer.writerow((*head, "value", "ci95_low", "ci95_high", "games", "only_correlation"))
    for variant in study.variants:
        for measure in (each for topic in study.statistics.topics for each in topic.measures):
            for figure in variant.figures(measure):
                words = [study.game, study.bot, variant.name, measure.name, measure.kind]
                row = figure.row.copy()
                if "item" in row:
                    row["item"] = study.english.item(measure, figure.item)
                words += [str(row.get(name, "")) for name in dimensions]
                bounds = [round(end, 6) for end in figure.interval] if figure.interval else ("", "")
                numbers = round(figure.value, 6), *bounds, figure.games
                flag = "yes" if measure.only_correlation else "no"
                writer.writerow((*map(_as_text, words), *numbers, flag))
    # Without the byte order mark, Excel reads the file in a local code page.
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _as_text(word: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, or split it at a semicolon."""
    word = " ".join(word.replace(";", ",").split())
    return f"'{word}" if word.startswith(("=", "+", "-", "@")) else word
