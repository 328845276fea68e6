"""Finds the choices after which a seat loses in this very round, by what that seat knows."""

import random

from spieltisch.engine.game import Game, Seen, state_of
from spieltisch.engine.state import State

TRIALS = 200
"""A certain loss is always found. One that has a way out may be taken for certain, if that way
is rarer than about 1 in 100."""


def is_fatal(seen: Seen, action: int) -> bool:
    """Where every choice loses, none is to blame."""
    others = (other for other in seen.legal_actions() if other != action)
    return not _can_survive(seen, action) and any(_can_survive(seen, other) for other in others)


def _can_survive(seen: Seen, action: int) -> bool:
    rng = random.Random(0)  # The same page for the same knowledge.
    for trial in range(TRIALS):
        game = seen.sample(trial)
        this_round = _round_of(game)
        game.apply(seen.seat, action)
        while not game.is_over and _round_of(game) == this_round:
            seat = game.to_act[0]
            game.apply(seat, rng.choice(game.legal_actions(seat)))
        if not game.is_over or seen.seat in game.winners:
            return True
    return False


def _round_of(game: Game) -> int:
    return state_of(game, State).round
