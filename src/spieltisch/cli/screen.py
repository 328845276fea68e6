"""Prints a game's words in the terminal."""

from collections.abc import Iterable

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from spieltisch.engine.history import Json
from spieltisch.i18n.coach import percent, prestige
from spieltisch.i18n.language import Language
from spieltisch.i18n.wording import Line, Section, Wording


class Screen:
    def __init__(self) -> None:
        self.console = Console(markup=False, highlight=False, emoji=False)

    def say(self, text: str = "", style: str = "") -> None:
        self.console.print(text, style=style)

    def say_house_rules(self, words: Wording, options: Json) -> None:
        if lines := words.house_rules(options):
            self.say(f"{words.language.gettext('House rules')} · {' · '.join(lines)}", "yellow")

    def log(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if line.heading:
                self.console.rule(Text(line.text, style="bold"))
            else:
                self.say(line.text)

    def sections(self, sections: Iterable[Section]) -> None:
        self.say()
        for section in sections:
            self.say(section.heading, "bold cyan")
            for line in section.lines:
                self.indented(Text(line))

    def move(self, move: Json, lead: str, language: Language) -> None:
        """One that the coach has judged."""
        chance = language.gettext("Winning chance") + " " + percent(move["chance"], language)
        if move["score"] is not None:
            chance += f"  {language.gettext('Final prestige')} {prestige(move['score'], language)}"
        self.indented(Text.assemble((f"{lead}: ", "bold"), move["label"], (f"  {chance}", "cyan")))
        self.indented(Text(move["reason"], "dim"), 4)

    def indented(self, text: Text, by: int = 2) -> None:
        self.console.print(Padding(text, (0, 0, 0, by), expand=False))
