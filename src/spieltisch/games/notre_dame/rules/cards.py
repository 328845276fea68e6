"""The way of the action cards: drawn, kept, passed on and played.

The card in a hand's slot `k` comes from the deck of the seat `k` places before.
"""

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.history import Json
from spieltisch.games.notre_dame.rules import events, packed
from spieltisch.games.notre_dame.rules.box import ALL_CARDS
from spieltisch.games.notre_dame.rules.packed import NONE
from spieltisch.games.notre_dame.rules.player import Player
from spieltisch.games.notre_dame.rules.state import GameState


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
        state.tell(events.draw(player.seat, packet(state, player.seat, 0)), bits.only(player.seat))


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
        passed = packet(state, player.seat, slot) & ~bits.only(card)
        state.tell(events.keep(player.seat, card, owner.seat, passed), bits.only(player.seat))


def tell_received(state: GameState, seat: i64) -> None:
    colour = state.seat_before(seat, 1)
    state.tell(events.receive(seat, packet(state, seat, 1), colour), bits.only(seat))


def hand(state: GameState, player: Player) -> i64:
    cards: i64 = 0
    for slot in range(i64(3)):
        if bits.has(player.held, slot):
            cards |= bits.only(card_in(state, player.seat, slot))
    return cards


def play(state: GameState, player: Player, card: i64) -> None:
    """Of two cards of a kind, the one kept first. The third card goes with the second."""
    slot: i64 = 0
    while not bits.has(player.held, slot) or card_in(state, player.seat, slot) != card:
        slot += 1
    player.held &= ~bits.only(slot)
    player.plays = packed.put(player.plays, 2 * state.round_in_period() + state.lap, slot)
    if state.telling:
        state.tell(_card_event(state, "play", player.seat, slot))
    if state.lap == 1:
        if state.telling:
            discard = _card_event(state, "discard", player.seat, bits.lowest(player.held))
            state.tell(discard, bits.only(player.seat))
        player.held = 0


def played_slot(player: Player, round_in_period: i64, lap: i64) -> i64:
    """`NONE` if that card is still to be played."""
    return packed.get(player.plays, 2 * round_in_period + lap)


def _card_event(state: GameState, kind: str, seat: i64, slot: i64) -> Json:
    return events.card_laid(kind, seat, card_in(state, seat, slot), state.seat_before(seat, slot))
