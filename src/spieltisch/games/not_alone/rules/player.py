"""A seat, and the question that it faces."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.errors import N_
from spieltisch.engine.history import EVERYONE
from spieltisch.engine.verbs import NO_CARD
from . import trail, verbs

if TYPE_CHECKING:
    from .state import GameState

CREATURE: Final = 0


class Question:
    """A kind of decision: what it offers, and what each answer does. It holds no game's data."""

    kind = ""
    cause = ""
    verb = ""
    refusal = ""
    """Why an action with the right `verb` may be missing from the offer."""
    is_public = False
    """Whether all may see what it offers, cards to play aside. A shared screen then asks openly."""
    is_public_with_hands = False
    """Whether that holds while all can tell which Places the seat has in hand."""

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        raise NotImplementedError

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        raise NotImplementedError

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        if self.refusal and verbs.verb_of(action) == self.verb:
            return self.refusal
        return N_("That is not what you are deciding now.")


_NO_QUESTION: Final = Question()


class Player:
    """A seat. The Creature has no Will and no Places."""

    def __init__(self, seat: i64 = 0) -> None:
        self.seat = seat
        self.question = _NO_QUESTION
        self.picks_left: i64 = 0
        self.allowance: i64 = 1
        self.will: i64 = 0
        self.owned: i64 = 0
        self.lays_two: i64 = 0  # The place that granted it: the River or the Artefact.
        self.revealed: i64 = 0  # This round's Places, wherever the cards have gone since.
        self.detoured: i64 = 0
        self.detoured_to: i64 = 0
        # Of the revealed Places, those that:
        self.unmet: i64 = 0  # have not had their last step of the reckoning,
        self.met_target: i64 = 0  # have had the Target's step,
        self.met_artemia: i64 = 0  # have had the Artemia token's,
        self.stopped: i64 = 0  # and cannot be used for it, wherever that token goes.
        self.played_card: i64 = NO_CARD
        self.spared_step: i64 = 0  # Whose token passes this seat by, after Detector or Dodge.
        self.resisted = False
        self.caught = False
        # Secrets, at least at times:
        self.cards: i64 = 0
        self.drawn: i64 = 0
        self.hand: i64 = 0
        self.laid: i64 = 0
        self.discards: i64 = 0
        self.sealed: i64 = 0
        self.trail: trail.Passage | None = None

    def copy_public_to(self, twin: Player) -> None:
        twin.question = self.question
        twin.picks_left = self.picks_left
        twin.allowance = self.allowance
        twin.will = self.will
        twin.owned = self.owned
        twin.lays_two = self.lays_two
        twin.revealed = self.revealed
        twin.detoured = self.detoured
        twin.detoured_to = self.detoured_to
        twin.unmet = self.unmet
        twin.met_target = self.met_target
        twin.met_artemia = self.met_artemia
        twin.stopped = self.stopped
        twin.played_card = self.played_card
        twin.spared_step = self.spared_step
        twin.resisted = self.resisted
        twin.caught = self.caught

    def copy(self) -> Player:
        twin = Player(self.seat)
        self.copy_to(twin)
        return twin

    def copy_to(self, twin: Player) -> None:
        self.copy_public_to(twin)
        twin.cards = self.cards
        twin.drawn = self.drawn
        twin.hand = self.hand
        twin.laid = self.laid
        twin.discards = self.discards
        twin.sealed = self.sealed
        twin.trail = self.trail

    def alone(self) -> i64:
        """The audience of this seat's secrets."""
        return bits.only(self.seat)

    def lays(self) -> i64:
        return 1 if self.lays_two == 0 else 2

    def location(self, card: i64) -> i64:
        """Where a played Place has led the seat."""
        return self.detoured_to if card == self.detoured else card

    def locations(self) -> i64:
        return self.locations_of(self.revealed)

    def locations_of(self, cards: i64) -> i64:
        if not bits.has(cards, self.detoured):
            return cards
        return cards & ~bits.only(self.detoured) | bits.only(self.detoured_to)

    def cards_leading_to(self, places: i64) -> i64:
        """Of the Places that have not had their last step."""
        cards = places & ~bits.only(self.detoured)
        if bits.has(places, self.detoured_to):
            cards |= bits.only(self.detoured)
        return self.unmet & cards

    def start_trail(self) -> None:
        """Call before others learn or miss something that the open discards cannot tell."""
        if self.trail is None:
            self.trail = trail.Passage(None, trail.NOT_OWNED, trail.HAND, self.owned, EVERYONE)
            self.note(trail.HAND, trail.PILE, self.discards, EVERYONE)
            self.note(trail.HAND, trail.LAID, self.laid, self.alone())

    def note(self, source: i64, goal: i64, places: i64, audience: i64) -> None:
        if self.trail is not None and places != 0:
            self.trail = trail.Passage(self.trail, source, goal, places, audience)
