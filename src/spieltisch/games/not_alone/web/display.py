"""A scene, with the questions that every part of this board asks of it."""

from collections.abc import Sequence
from functools import cached_property

from spieltisch.web.scene import Scene
from ..rules.board import PLACE_NUMBERS
from ..rules.event_types import Event
from ..rules.player import CREATURE
from ..rules.view_types import HuntedSeat, View, hunted_in
from ..text.terms import terms_for

Steps = Sequence[str]
"""The actions that one tap takes."""


class Display:
    def __init__(self, scene: Scene[View, Event]) -> None:
        self.scene = scene
        self.view = scene.view
        self.terms = terms_for(scene.language, tuple(scene.names), scene.seat)
        self.hunted = hunted_in(scene.view)
        self.is_creature = scene.seat == CREATURE

    @property
    def me(self) -> HuntedSeat:
        """For a Hunted's own display."""
        return self.hunted[self.scene.seat or CREATURE]

    @cached_property
    def kind(self) -> str:
        """What this seat is deciding; empty while it waits, or once its turn is put together."""
        seat = self.scene.seat
        decision = None if seat is None else self.view["seats"][seat]["decision"]
        return decision["kind"] if decision and self.scene.legal else ""

    @cached_property
    def options(self) -> list[str]:
        """What a tap can choose: a next step, or another last one."""
        return [*(self.scene.legal or self.scene.instead)]

    def verb_among(self, *verbs: str) -> str:
        """Which of these verbs the options use on a place. No decision mixes two of a kind."""
        for option in self.options:
            verb, _colon, argument = option.partition(":")
            if verb in verbs and argument in PLACE_NUMBERS:
                return verb
        return ""
