"""Notre Dame's answers to what the terminal and the table ask of every game."""

from collections.abc import Sequence
from functools import cached_property

from spieltisch.engine.game import Seen
from spieltisch.engine.history import Json
from spieltisch.games.notre_dame.text import (
    card_notes,
    cards,
    questions,
    reasons,
    rulebook,
    summary,
)
from spieltisch.games.notre_dame.text.log import Log, verdict
from spieltisch.games.notre_dame.text.terms import Terms
from spieltisch.i18n.rulebook import Card, Chapter
from spieltisch.i18n.wording import Line, Section, Wording


class NotreDameWording(Wording):
    @cached_property
    def terms(self) -> Terms:
        return Terms(self.language, self.names)

    def title(self) -> str:
        return "Notre Dame"

    def tagline(self) -> str:
        return self.language.gettext(
            "Make your borough of medieval Paris flourish, and keep the rats at bay."
        )

    def question(self, view: Json) -> str:
        seat = view["decision"]["seats"][0] if self.seat is None else self.seat
        return questions.question(self.terms, view, seat)

    def action(self, view: Json, name: str) -> str:
        return questions.label(self.terms, view, name)

    def explain(self, view: Json, name: str) -> str:
        return questions.explanation(self.terms, view, name)

    def log(self, events: Sequence[Json], view: Json, open_log: bool = False) -> list[Line]:
        return Log(self.terms, view).lines(events, open_log or view["phase"] == "over")

    def describe(self, view: Json) -> list[Section]:
        return summary.describe(self.terms, view)

    def result(self, view: Json) -> str:
        prestige = [seat["prestige"] for seat in view["seats"]]
        wealth = [seat["coins"] + seat["cubes"] for seat in view["seats"]]
        return verdict(self.terms, view["winners"], prestige, wealth)

    def standing(self, view: Json) -> str:
        return reasons.standing(self, view)

    def reason(self, seen: Seen, move: Json) -> str:
        return reasons.reason(self, seen, move)

    def rulebook(self) -> list[Chapter]:
        return rulebook.chapters(self.terms)

    def cards(self) -> list[Card]:
        return card_notes.cards(self.terms)

    def credit(self) -> str:
        return self.language.gettext(
            "Notre Dame is a game by Stefan Feld, published by alea in 2007."
        )

    def phrase(self, phrase: str) -> str:
        return self.language.gettext(cards.PHRASES[phrase])
