"""A scene, with the questions that every part of this board asks of it."""

from collections.abc import Sequence
from functools import cached_property

from spieltisch.engine.history import Json
from spieltisch.games.not_alone.text.places import NUMBERS
from spieltisch.games.not_alone.text.terms import CREATURE, Terms
from spieltisch.i18n.wording import Wording
from spieltisch.web.scene import Scene

Steps = Sequence[str]
"""The actions that one tap takes."""


def terms_of(words: Wording) -> Terms:
    return Terms(words.language, words.names, words.seat)


class Display:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.view = scene.view
        self.terms = terms_of(scene.words)
        self.seats: list[Json] = scene.view["seats"]
        self.hunted = range(1, len(self.seats))
        self.me: Json = {} if scene.seat is None else self.seats[scene.seat]
        self.is_creature = scene.seat == CREATURE

    @cached_property
    def kind(self) -> str:
        """What this seat is deciding; empty while it waits, or once its turn is put together."""
        decision = self.me.get("decision")
        return str(decision["kind"]) if decision and self.scene.legal else ""

    @cached_property
    def options(self) -> list[str]:
        """What a tap can choose: a next step, or another last one."""
        return [*(self.scene.legal or self.scene.instead)]

    def verb_among(self, *verbs: str) -> str:
        """Which of these verbs the options use on a place. No decision mixes two of a kind."""
        for option in self.options:
            verb, _colon, argument = option.partition(":")
            if verb in verbs and argument in NUMBERS:
                return verb
        return ""

    def since_last(self, kind: str) -> Sequence[Json]:
        """The last event of a type and all that followed it."""
        events = self.scene.events
        starts = (at for at in reversed(range(len(events))) if events[at]["type"] == kind)
        return events[next(starts, len(events)) :]
