"""What the templates ask about a scene."""

from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from spieltisch.i18n.wording import Line
from spieltisch.web.scene import Scene
from ..rules.box import SECTORS
from ..rules.event_types import Event, Plague
from ..rules.questions import QUESTIONS
from ..rules.view_types import View, decision_of
from ..text import log
from ..text.terms import Terms, arms, borough_of
from .pieces import pieces
from .prospects import Prospect, prospect
from .town_map import plan


class RoundEnd(NamedTuple):
    round: int
    plague: list[Plague]
    payout: list[Line]


class Display:
    def __init__(self, scene: Scene[View, Event]) -> None:
        self.scene = scene
        self.view = view = scene.view
        self.terms = Terms(scene.language, scene.names)
        self.coats = arms(view)
        self.me = None if scene.seat is None else view["seats"][scene.seat]
        self.plan = plan(view["boroughs"], self.me["borough"] if self.me else 0)
        self.asked = decision_of(view)["kind"] if scene.legal else ""
        """The kind of decision that this screen is making."""
        self.pieces = pieces(self.plan, view, scene.events)

    @property
    def seating(self) -> list[int]:
        """The onlooker first, then the seats to their left."""
        players = len(self.view["seats"])
        return [((self.scene.seat or 0) + step) % players for step in range(players)]

    @cached_property
    def sector_actions(self) -> dict[str, str]:
        """What a tap on each of the seat's sectors, the cathedral or the friend stands for."""
        verb = self.asked and QUESTIONS[self.asked].verb
        if verb not in ("from", "to", "return"):
            return {}
        others = [place for place in ("cathedral", "friend") if f"from:{place}" in self.scene.legal]
        return {place: f"{verb}:{place}" for place in [*SECTORS, *others]}

    @property
    def sectors_in_use(self) -> list[list[str]]:
        pieces = (seat["pieces"].items() for seat in self.view["seats"])
        return [[sector for sector, count in counts if count] for counts in pieces]

    def label(self, action: str) -> str:
        words = self.scene.words
        return f"{words.action(self.view, action)}. {words.explain(self.view, action)}".strip()

    def coat_at(self, market: str) -> int:
        return self.coats[borough_of(market)]

    @property
    def messages(self) -> list[tuple[str, str, int]]:
        """The market, kind and coat of arms of each that lies on the map."""
        return [(at, kind, self.coat_at(at)) for at, kind in self.view["messages"].items()]

    @cached_property
    def barred(self) -> list[str]:
        """While the seat drives: the messages for which it needs other colours first."""
        if self.me is None or self.asked != "drive":
            return []
        colours = self.me["open_colours"]
        return [market for market in self.view["messages"] if borough_of(market) not in colours]

    def prospect(self, action: str) -> Prospect:
        seen, verb = self.scene.seen, action.partition(":")[0]
        if seen is None or self.me is None or self.view["phase"] in ("plague", "over"):
            return Prospect()
        if verb == "hire" and self.me["hired"]:
            return Prospect()
        if verb not in ("play", "hire") and action not in self.scene.legal:
            return Prospect()
        return prospect(self.terms, seen, action)

    @cached_property
    def round_end(self) -> RoundEnd | None:
        """The plague and payout that have just been, while the next round's draft lasts."""
        events = self.scene.events
        rounds = [index for index, event in enumerate(events) if event["type"] == "round"]
        if self.view["phase"] != "draft" or len(rounds) < 2:
            return None
        past = events[rounds[-2] : rounds[-1]]
        paid = len(list(takewhile(lambda event: event["type"] != "payout", past)))
        return RoundEnd(
            self.view["round"] - 1,
            [event for event in past if event["type"] == "plague"],
            log.lines(self.terms, self.view, past[paid:], is_open=True),
        )
