"""What a viewer knows of the secrets, and a guess at them that uses nothing else.

Of another seat's secrets, the code here reads only what is public: how many cards are where.
"""

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.rng import Rng
from spieltisch.games.not_alone.rules import steps, trail
from spieltisch.games.not_alone.rules.deck import Deck
from spieltisch.games.not_alone.rules.state import CREATURE, Player, Table
from spieltisch.games.not_alone.rules.trail import Tracker


def is_revealed(table: Table) -> bool:
    return table.seats[1].revealed != 0


def whereabouts(table: Table, player: Player, viewer: i64) -> tuple[i64, i64]:
    """Where a Hunted can be, and which Places surely are among their discards."""
    has_laid = bits.count(player.laid) == player.lays()
    if player.seat == viewer and has_laid:
        could_be, discarded = player.laid, player.discards
    elif player.seat == viewer or player.trail is None:
        could_be, discarded = player.owned & ~player.discards & ~table.barred, player.discards
    else:
        could_be, discarded = 0, player.owned
        for layout in _tracker(table, player, viewer).layouts(player.trail):
            could_be |= trail.zone(layout, trail.LAID)
            if not has_laid:
                could_be |= trail.zone(layout, trail.HAND) & ~table.barred
            discarded &= trail.zone(layout, trail.PILE)
    return (player.locations() if is_revealed(table) else could_be), discarded


def deal_afresh(table: Table, viewer: i64, rng: Rng, twin: Table) -> None:
    """Fill an empty table with what the viewer knows, and with guesses at the rest."""
    table.copy_public_to(twin)
    for player in table.seats:
        if player.seat == viewer:
            twin.seats.append(player.copy())
        else:
            twin.seats.append(_guess_places(table, player, viewer, rng))
    creature = bits.only(CREATURE)
    twin.hunt_deck.stock = _guess_cards(table, table.hunt_deck, creature, viewer, rng, twin)
    hunted = table.hunted_seats()
    twin.survival_deck.stock = _guess_cards(table, table.survival_deck, hunted, viewer, rng, twin)


def _tracker(table: Table, player: Player, viewer: i64) -> Tracker:
    # After the reveal, `lays` speaks of the next round, and the trail shows all that was laid.
    return Tracker(viewer, table.barred, 1 if is_revealed(table) else player.lays())


def _guess_places(table: Table, player: Player, viewer: i64, rng: Rng) -> Player:
    guess = player.copy_public()
    if player.trail is not None:
        guess.trail, layout = _tracker(table, player, viewer).invent(player.trail, rng)
        guess.discards = trail.zone(layout, trail.PILE)
        guess.laid = trail.zone(layout, trail.LAID)
    elif is_revealed(table):
        guess.discards = player.discards
        guess.laid = player.laid
    else:
        guess.discards = player.discards
        layable = player.owned & ~player.discards & ~table.barred
        guess.laid = rng.pick_many(layable, bits.count(player.laid))
    guess.hand = guess.owned & ~guess.discards & ~guess.laid
    # Hunt cards have Places sealed from the hand. Later, Vortex and the River seal a laid one.
    sealable = guess.hand if table.step == steps.HUNT else guess.laid
    guess.sealed = rng.pick_many(sealable, bits.count(player.sealed))
    return guess


def _guess_cards(table: Table, deck: Deck, holders: i64, viewer: i64, rng: Rng, twin: Table) -> i64:
    """Deal the other holders' hands, and return the stock."""
    unseen = deck.face_down
    if bits.has(holders, viewer):
        unseen &= ~(table.seats[viewer].cards | table.seats[viewer].drawn)
    others = holders & ~bits.only(viewer)
    for held_over in deck.held_over:
        _deal(table, unseen & held_over, others, rng, twin)
        unseen &= ~held_over
    return _deal(table, unseen, others, rng, twin)


def _deal(table: Table, cards: i64, seats: i64, rng: Rng, twin: Table) -> i64:
    """Give each seat as many of these cards as it really has, and return the rest."""
    rest = cards
    for player in table.seats:
        if bits.has(seats, player.seat):
            held = rng.pick_many(rest, bits.count(player.cards & cards))
            drawn = rng.pick_many(rest & ~held, bits.count(player.drawn & cards))
            rest &= ~(held | drawn)
            twin.seats[player.seat].cards |= held
            twin.seats[player.seat].drawn |= drawn
    return rest
