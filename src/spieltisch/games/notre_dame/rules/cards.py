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
from spieltisch.games.notre_dame.rules.state import Table


def draw_three(table: Table, player: Player) -> None:
    """A position may have named some already."""
    first = table.first_place()
    deck = ALL_CARDS & ~packed.members(player.deal, 0, first + 3)
    for place in range(first, first + 3):
        if packed.get(player.deal, place) == NONE:
            card = table.draw(player.seat, deck)
            deck &= ~bits.only(card)
            player.deal = packed.put(player.deal, place, card)
    if table.telling:
        table.tell(events.draw(player.seat, packet(table, player.seat, 0)), bits.only(player.seat))


def packet(table: Table, seat: i64, slot: i64) -> i64:
    """The cards that a seat chooses from for this slot of its hand."""
    first = table.first_place()
    return packed.members(table.seats[table.seat_before(seat, slot)].deal, first + slot, first + 3)


def card_in(table: Table, seat: i64, slot: i64) -> i64:
    return packed.get(table.seats[table.seat_before(seat, slot)].deal, table.first_place() + slot)


def keep(table: Table, player: Player, slot: i64, card: i64) -> None:
    owner = table.seats[table.seat_before(player.seat, slot)]
    place = table.first_place() + slot
    old_place = place
    while packed.get(owner.deal, old_place) != card:
        old_place += 1
    swapped = packed.put(owner.deal, old_place, packed.get(owner.deal, place))
    owner.deal = packed.put(swapped, place, card)
    player.held |= bits.only(slot)
    if table.telling:
        passed = packet(table, player.seat, slot) & ~bits.only(card)
        table.tell(events.keep(player.seat, card, owner.seat, passed), bits.only(player.seat))


def tell_received(table: Table, seat: i64) -> None:
    colour = table.seat_before(seat, 1)
    table.tell(events.receive(seat, packet(table, seat, 1), colour), bits.only(seat))


def hand(table: Table, player: Player) -> i64:
    cards: i64 = 0
    for slot in range(i64(3)):
        if bits.has(player.held, slot):
            cards |= bits.only(card_in(table, player.seat, slot))
    return cards


def play(table: Table, player: Player, card: i64) -> None:
    """Of two cards of a kind, the one kept first. The third card goes with the second."""
    slot: i64 = 0
    while not bits.has(player.held, slot) or card_in(table, player.seat, slot) != card:
        slot += 1
    player.held &= ~bits.only(slot)
    player.plays = packed.put(player.plays, 2 * table.round_in_period() + table.lap, slot)
    if table.telling:
        table.tell(_card_event(table, "play", player.seat, slot))
    if table.lap == 1:
        if table.telling:
            discard = _card_event(table, "discard", player.seat, bits.lowest(player.held))
            table.tell(discard, bits.only(player.seat))
        player.held = 0


def played_slot(player: Player, round_in_period: i64, lap: i64) -> i64:
    """`NONE` if that card is still to be played."""
    return packed.get(player.plays, 2 * round_in_period + lap)


def _card_event(table: Table, kind: str, seat: i64, slot: i64) -> Json:
    return events.card_laid(kind, seat, card_in(table, seat, slot), table.seat_before(seat, slot))
