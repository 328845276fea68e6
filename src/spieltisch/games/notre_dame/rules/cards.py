"""The way of the action cards: drawn, kept, passed on and played.

The card in a hand's slot `k` comes from the deck of the seat `k` places before.
"""

from typing import Final, Literal

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.errors import N_
from . import packed, sectors
from .box import ALL_CARDS, CARDS, named
from .event_types import Laid
from .packed import NONE
from .player import Player
from .state import GameState, Question
from .verbs import KEEP, PASS, PLAY
from .view_types import Details

# Events can share these, since the engine hands out only copies.
_NAMED: Final = [named(CARDS, cards) for cards in range(ALL_CARDS + 1)]


def draw_three(state: GameState, player: Player) -> None:
    """A position may have named some already."""
    first = state.first_place()
    deck = ALL_CARDS & ~packed.members(player.deal, 0, first + 3)
    for place in range(first, first + 3):
        if packed.get(player.deal, place) == NONE:
            card = state.draw(player.seat, deck)
            deck &= ~bits.only(card)
            player.deal = packed.put(player.deal, place, card)
    if state.telling:
        cards = _NAMED[packet(state, player.seat, 0)]
        state.tell({"type": "draw", "seat": player.seat, "cards": cards}, bits.only(player.seat))


def packet(state: GameState, seat: i64, slot: i64) -> i64:
    """The cards that a seat chooses from for this slot of its hand."""
    first = state.first_place()
    return packed.members(state.seats[state.seat_before(seat, slot)].deal, first + slot, first + 3)


def card_in(state: GameState, seat: i64, slot: i64) -> i64:
    return packed.get(state.seats[state.seat_before(seat, slot)].deal, state.first_place() + slot)


def keep(state: GameState, player: Player, slot: i64, card: i64) -> None:
    owner = state.seats[state.seat_before(player.seat, slot)]
    place = state.first_place() + slot
    old_place = place
    while packed.get(owner.deal, old_place) != card:
        old_place += 1
    swapped = packed.put(owner.deal, old_place, packed.get(owner.deal, place))
    owner.deal = packed.put(swapped, place, card)
    player.held |= bits.only(slot)
    if state.telling:
        seat, kept = player.seat, CARDS[card]
        passed = _NAMED[packet(state, seat, slot) & ~bits.only(card)]
        state.tell(
            {"type": "keep", "seat": seat, "card": kept, "colour": owner.seat, "passed": passed},
            bits.only(seat),
        )


def tell_received(state: GameState, seat: i64) -> None:
    cards, colour = _NAMED[packet(state, seat, 1)], state.seat_before(seat, 1)
    state.tell({"type": "receive", "seat": seat, "cards": cards, "colour": colour}, bits.only(seat))


def _hand(state: GameState, player: Player) -> i64:
    cards: i64 = 0
    for slot in range(i64(3)):
        if bits.has(player.held, slot):
            cards |= bits.only(card_in(state, player.seat, slot))
    return cards


def _play(state: GameState, player: Player, card: i64) -> None:
    """Of two cards of a kind, the one kept first. The third card goes with the second."""
    slot: i64 = 0
    while not bits.has(player.held, slot) or card_in(state, player.seat, slot) != card:
        slot += 1
    player.held &= ~bits.only(slot)
    player.plays = packed.put(player.plays, 2 * state.round_in_period() + state.lap, slot)
    if state.telling:
        state.tell(_laid(state, "play", player.seat, slot))
    if state.lap == 1:
        if state.telling:
            discard = _laid(state, "discard", player.seat, bits.lowest(player.held))
            state.tell(discard, bits.only(player.seat))
        player.held = 0


def played_slot(player: Player, round_in_period: i64, lap: i64) -> i64:
    """`NONE` if that card is still to be played."""
    return packed.get(player.plays, 2 * round_in_period + lap)


def _laid(state: GameState, kind: Literal["play", "discard"], seat: i64, slot: i64) -> Laid:
    card = CARDS[card_in(state, seat, slot)]
    return {"type": kind, "seat": seat, "card": card, "colour": state.seat_before(seat, slot)}


class Keep(Question):
    kind = "keep"
    verb = "keep"
    opens_turn = True
    is_public = False
    request = N_("Choose a card to keep.")
    refusal = N_("That card is not among those you are choosing from.")

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(KEEP, packet(state, player.seat, state.lap))

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        keep(state, player, state.lap, action - KEEP)

    def details(self, state: GameState, player: Player) -> Details:
        return {"pick": state.lap + 1}


class Play(Question):
    kind = "play"
    verb = "play"
    opens_turn = True
    is_public = False
    request = N_("Choose a card to play.")
    refusal = N_("That card is not in your hand.")

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(PLAY, _hand(state, player))

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        _play(state, player, action - PLAY)
        sectors.carry_out(state, player, action - PLAY)

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        if action == PASS:
            return N_("You must play a card.")
        return super().why_not(state, player, action)

    def details(self, state: GameState, player: Player) -> Details:
        return {"turn": state.lap + 1}


KEEP_CARD: Final = Keep()
PLAY_CARD: Final = Play()
