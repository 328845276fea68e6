"""Notre Dame's answers to what the terminal and the table ask of every game."""

from collections.abc import Sequence
from functools import cached_property

from spieltisch.engine.history import Json
from spieltisch.locale.notre_dame import choices, description, names
from spieltisch.locale.notre_dame.log import Log, verdict
from spieltisch.locale.notre_dame.terms import Terms
from spieltisch.locale.wording import Line, Section, Wording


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
        return choices.question(self.terms, view, seat)

    def action(self, view: Json, name: str) -> str:
        return choices.label(self.terms, view, name)

    def explain(self, view: Json, name: str) -> str:
        return choices.explanation(self.terms, view, name)

    def log(self, events: Sequence[Json], view: Json, open_log: bool = False) -> list[Line]:
        return Log(self.terms, view).lines(events, open_log or view["phase"] == "over")

    def describe(self, view: Json) -> list[Section]:
        return description.describe(self.terms, view)

    def result(self, view: Json) -> str:
        prestige = [seat["prestige"] for seat in view["seats"]]
        wealth = [seat["coins"] + seat["cubes"] for seat in view["seats"]]
        return verdict(self.terms, view["winners"], prestige, wealth)

    def phrase(self, phrase: str) -> str:
        return self.language.gettext(names.PHRASES[phrase])
