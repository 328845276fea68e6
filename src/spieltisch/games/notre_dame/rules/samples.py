"""What a seat knows of the action cards, and deals that agree with it.

Only `seen_among`, `seen_earlier` and `ruled_out` read the real deal, where the seat has seen it.
"""

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.rng import Rng
from . import packed
from .box import ALL_CARDS, DRAFT
from .cards import played_slot
from .packed import BLANK, NONE
from .player import Player
from .state import GameState


def seen_among(state: GameState, seat: i64, owner: Player, round_: i64, slot: i64) -> i64:
    """The fewest cards that the seat has seen this card of a deal to be one of; or none."""
    first = 3 * round_
    if round_ < state.first_draft:
        own = owner.seat == seat
        return packed.members(owner.deal, 0, 3 * state.first_draft) if own else 0
    holder = state.seats[state.seat_after(owner.seat, slot)]
    if played_slot(holder, round_, 0) == slot or played_slot(holder, round_, 1) == slot:
        return bits.only(packed.get(owner.deal, first + slot))
    drafting = state.phase == DRAFT and round_ == state.round_in_period()
    # The pick at which this colour came by. With two players, the last card comes back.
    pick = slot if holder.seat == seat and not drafting else state.seat_before(seat, owner.seat)
    if pick > slot or (drafting and pick > state.lap):
        return 0
    if drafting and not bits.has(state.seats[seat].held, pick):
        return packed.members(owner.deal, first + pick, first + 3)
    if pick == slot:
        return bits.only(packed.get(owner.deal, first + slot))
    return packed.members(owner.deal, first + pick + 1, first + 3)


def seen_earlier(state: GameState, seat: i64, owner: Player) -> i64:
    """All of `seen_among` for the period's past rounds: what came by the seat, or was played."""
    seen: i64 = 0
    if state.first_draft > 0 and owner.seat == seat:
        seen = packed.members(owner.deal, 0, 3 * state.first_draft)
    pick = state.seat_before(seat, owner.seat)
    for slot in range(i64(3)):
        holder = state.seats[state.seat_after(owner.seat, slot)]
        for round_ in range(state.first_draft, state.round_in_period()):
            first, second = played_slot(holder, round_, 0), played_slot(holder, round_, 1)
            is_seen = i64(slot >= pick) | i64(first == slot) | i64(second == slot)
            seen |= is_seen << packed.get(owner.deal, 3 * round_ + slot)
    return seen


def ruled_out(state: GameState, owner: Player, round_: i64, slot: i64) -> i64:
    """Of two cards of a kind the one kept first is played, so this card differs from any that
    its holder played from a later slot while still holding it.
    """
    holder = state.seats[state.seat_after(owner.seat, slot)]
    cards: i64 = 0
    for lap in range(i64(2)):
        played = played_slot(holder, round_, lap)
        if played == slot or played == NONE:  # noqa: SIM109 (a tuple is slow when compiled)
            break
        if played > slot:
            deal = state.seats[state.seat_before(holder.seat, played)].deal
            cards |= bits.only(packed.get(deal, 3 * round_ + played))
    return cards


def imagine_deal(state: GameState, seat: i64, owner: Player, rng: Rng) -> i64:
    """A deal of one colour, uniform among those that agree with all the seat has seen."""
    certain: i64 = BLANK
    open_places: i64 = 0
    seen: i64 = 0
    for place in range(state.first_place() + 3):
        if packed.get(owner.deal, place) == NONE:
            continue  # A position named fewer used cards. All can count them.
        cards = seen_among(state, seat, owner, place // 3, place % 3)
        seen |= cards
        if bits.count(cards) == 1:
            certain = packed.put(certain, place, bits.lowest(cards))
        else:
            open_places |= bits.only(place)
    # The real deal is one that agrees, so this ends. Few tries are needed.
    while True:
        deal = certain
        left = ALL_CARDS & ~packed.members(certain, 0, state.first_place() + 3)
        places = open_places
        while places != 0:
            place = bits.lowest(places)
            cards = seen_among(state, seat, owner, place // 3, place % 3)
            card = rng.pick(left & (cards if cards != 0 else ~seen))
            if bits.has(ruled_out(state, owner, place // 3, place % 3), card):
                break
            deal = packed.put(deal, place, card)
            left &= ~bits.only(card)
            places = bits.without_lowest(places)
        if places == 0:
            return deal
