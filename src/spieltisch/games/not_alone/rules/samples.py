"""What a viewer knows of the secrets, and a guess at them that uses nothing else.

Of another seat's secrets, the code here reads only what is public: how many cards are where.
"""

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.rng import Rng
from . import steps, trail
from .deck import Deck
from .player import CREATURE, Player
from .state import GameState
from .trail import Tracker


def is_revealed(state: GameState) -> bool:
    return state.seats[1].revealed != 0


def whereabouts(state: GameState, player: Player, viewer: i64) -> tuple[i64, i64]:
    """Where a Hunted can be, and which Places surely are among their discards."""
    has_laid = bits.count(player.laid) == player.lays()
    if player.seat == viewer and has_laid:
        could_be, discarded = player.laid, player.discards
    elif player.seat == viewer or player.trail is None:
        could_be, discarded = player.owned & ~player.discards & ~state.barred, player.discards
    else:
        could_be, discarded = 0, player.owned
        for layout in _tracker(state, player, viewer).layouts(player.trail):
            could_be |= trail.zone(layout, trail.LAID)
            if not has_laid:
                could_be |= trail.zone(layout, trail.HAND) & ~state.barred
            discarded &= trail.zone(layout, trail.PILE)
    return (player.locations() if is_revealed(state) else could_be), discarded


def deal_afresh(state: GameState, viewer: i64, rng: Rng, twin: GameState) -> None:
    """Fill an empty state with what the viewer knows, and with guesses at the rest."""
    state.copy_public_to(twin)
    for player in state.seats:
        if player.seat == viewer:
            twin.seats.append(player.copy())
        else:
            twin.seats.append(_guess_places(state, player, viewer, rng))
    creature = bits.only(CREATURE)
    twin.hunt_deck.stock = _guess_cards(state, state.hunt_deck, creature, viewer, rng, twin)
    hunted = state.hunted_seats()
    twin.survival_deck.stock = _guess_cards(state, state.survival_deck, hunted, viewer, rng, twin)


def _tracker(state: GameState, player: Player, viewer: i64) -> Tracker:
    # After the reveal, `lays` speaks of the next round, and the trail shows all that was laid.
    return Tracker(viewer, state.barred, 1 if is_revealed(state) else player.lays())


def _guess_places(state: GameState, player: Player, viewer: i64, rng: Rng) -> Player:
    guess = Player(player.seat)
    player.copy_public_to(guess)
    if player.trail is not None:
        guess.trail, layout = _tracker(state, player, viewer).invent(player.trail, rng)
        guess.discards = trail.zone(layout, trail.PILE)
        guess.laid = trail.zone(layout, trail.LAID)
    elif is_revealed(state):
        guess.discards = player.discards
        guess.laid = player.laid
    else:
        guess.discards = player.discards
        layable = player.owned & ~player.discards & ~state.barred
        guess.laid = rng.pick_many(layable, bits.count(player.laid))
    guess.hand = guess.owned & ~guess.discards & ~guess.laid
    # Vortex and the River seal a laid Place. Hunt cards have theirs sealed from the hand.
    is_swapping = bits.has(state.to_act, player.seat) and player.question.kind == "vortex-take"
    sealable = guess.laid if is_swapping or state.step == steps.RIVER else guess.hand
    guess.sealed = rng.pick_many(sealable, bits.count(player.sealed))
    return guess


def _guess_cards(
    state: GameState, deck: Deck, holders: i64, viewer: i64, rng: Rng, twin: GameState
) -> i64:
    """Deal the other holders' hands, and return the stock."""
    unseen = deck.face_down
    if bits.has(holders, viewer):
        unseen &= ~(state.seats[viewer].cards | state.seats[viewer].drawn)
    others = holders & ~bits.only(viewer)
    for held_over in deck.held_over:
        _deal(state, unseen & held_over, others, rng, twin)
        unseen &= ~held_over
    return _deal(state, unseen, others, rng, twin)


def _deal(state: GameState, cards: i64, seats: i64, rng: Rng, twin: GameState) -> i64:
    """Give each seat as many of these cards as it really has, and return the rest."""
    rest = cards
    for player in state.seats:
        if bits.has(seats, player.seat):
            held = rng.pick_many(rest, bits.count(player.cards & cards))
            drawn = rng.pick_many(rest & ~held, bits.count(player.drawn & cards))
            rest &= ~(held | drawn)
            twin.seats[player.seat].cards |= held
            twin.seats[player.seat].drawn |= drawn
    return rest
