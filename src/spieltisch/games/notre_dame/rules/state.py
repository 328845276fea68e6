"""A game between two decisions: the data that the rules work on."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.history import EVERYONE
from spieltisch.engine.state import State
from .board import GameBoard
from .box import DRAFT
from .event_types import Event
from .packed import NONE
from .player import Player
from .verbs import PASS, verb_of
from .view_types import Details

_UNSET: Final = GameBoard()
_PERSON_BITS: Final = 6


class Question:
    """A kind of decision: what it offers, and what each answer does. It holds no game's data."""

    kind = ""
    verb = ""
    refusal = ""
    """Why an action with the right `verb` may be missing from the offer."""
    request = ""
    """The reply to an action with another verb."""
    opens_turn = False
    is_public = True
    """Whether all may see what it offers."""
    uses_sector = True
    """Whether pieces that it sends `to` a sector take that sector's action."""

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        raise NotImplementedError

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        """Never gets `PASS`. A rule that needs a further choice asks for it with `state.ask`."""
        raise NotImplementedError

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        return self.refusal if verb_of(action) == self.verb else self.request

    def details(self, state: GameState, player: Player) -> Details:
        """What views show of the decision besides its kind and seats."""
        return {}


NO_QUESTION: Final = Question()


class GameState(State):
    """Everything here is public, except each player's `deal`."""

    def __init__(self) -> None:
        super().__init__()
        self.board = _UNSET
        self.payout: i64 = 0  # The cathedral's.
        self.seats: list[Player] = []
        self.phase: i64 = DRAFT
        self.lap: i64 = 0  # 0 for the first pick or play of a round, 1 for the second.
        self.start_seat: i64 = 0
        self.supply_coins: i64 = 0
        self.persons: i64 = 0  # Three for each round of the period, each plus one. 0 is a gap.
        self.messages: i64 = 0  # The set of markets that have one.
        self.message_kinds: i64 = 0  # Two bits for each market.
        self.messages_dealt = False
        # A game from a position has no draft to remember before this round of the period.
        self.first_draft: i64 = 0
        # What is being asked, and what the earlier steps of this turn have settled.
        self.question = NO_QUESTION
        self.origin: i64 = NONE
        self.target: i64 = NONE
        self.amount: i64 = 0
        self.with_friend = False

    def copy_to(self, twin: GameState) -> None:
        """Overwrites an earlier clone, which takes a fraction of the time of making one."""
        self.copy_public_to(twin)
        for seat in range(self.players):
            self.seats[seat].copy_to(twin.seats[seat])

    def copy_public_to(self, twin: GameState) -> None:
        """All but the seats."""
        twin.players = self.players
        twin.to_act = self.to_act
        twin.winners = self.winners
        twin.revision = self.revision
        twin.board = self.board
        twin.payout = self.payout
        twin.round = self.round
        twin.phase = self.phase
        twin.lap = self.lap
        twin.start_seat = self.start_seat
        twin.supply_coins = self.supply_coins
        twin.persons = self.persons
        twin.messages = self.messages
        twin.message_kinds = self.message_kinds
        twin.messages_dealt = self.messages_dealt
        twin.first_draft = self.first_draft
        twin.question = self.question
        twin.origin = self.origin
        twin.target = self.target
        twin.amount = self.amount
        twin.with_friend = self.with_friend

    def tell(self, event: Event, audience: i64 = EVERYONE) -> None:
        self.add_event(event, audience)

    def ask(self, question: Question, amount: i64 = 0) -> None:
        self.question = question
        self.amount = amount

    def answer(self, player: Player, action: i64) -> bool:
        """Returns whether that completes the player's turn."""
        question = self.question
        self.question = NO_QUESTION
        if action != PASS:
            question.answer(self, player, action)
        elif self.telling:
            self.tell({"type": "pass", "seat": player.seat, "decision": question.kind})
        return self.question is NO_QUESTION

    def forget_steps(self) -> None:
        self.origin = NONE
        self.target = NONE
        self.amount = 0
        self.with_friend = False

    def period(self) -> i64:
        """From 0."""
        return (self.round - 1) // 3

    def round_in_period(self) -> i64:
        """From 0."""
        return (self.round - 1) % 3

    def first_place(self) -> i64:
        """Where this round's three begin in a row of cards or persons."""
        return 3 * self.round_in_period()

    def on_show(self) -> i64:
        return self.persons_in(self.first_place(), self.first_place() + 3)

    def persons_in(self, start: i64, stop: i64) -> i64:
        """The set of those in these places of the period's row."""
        found: i64 = 0
        for place in range(start, stop):
            found |= bits.only(self.persons >> (_PERSON_BITS * place) & bits.first(_PERSON_BITS))
        return found >> 1

    def put_person(self, place: i64, person: i64) -> None:
        self.persons &= ~(bits.first(_PERSON_BITS) << (_PERSON_BITS * place))
        self.persons |= (person + 1) << (_PERSON_BITS * place)

    def seat_after(self, seat: i64, steps: i64 = 1) -> i64:
        seat += steps
        return seat if seat < self.players else seat - self.players

    def seat_before(self, seat: i64, steps: i64) -> i64:
        seat -= steps
        return seat if seat >= 0 else seat + self.players

    def everyone(self) -> i64:
        return bits.first(self.players)

    def message_at(self, market: i64) -> i64:
        return (self.message_kinds >> (2 * market)) & 3

    def lay_message(self, market: i64, kind: i64) -> None:
        self.messages |= bits.only(market)
        self.message_kinds |= kind << (2 * market)
