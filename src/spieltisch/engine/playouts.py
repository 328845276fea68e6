"""Random play inside the engine, with no events and no Python call per move."""

from __future__ import annotations

from typing import Any, Final, NamedTuple

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.draws import fresh_draws
from spieltisch.engine.errors import brief
from spieltisch.engine.game import Game, state_of
from spieltisch.engine.interrupts import check_signals
from spieltisch.engine.rng import Rng, seeded
from spieltisch.engine.state import State

_BETWEEN_SIGNALS: Final = 64


class Playouts(NamedTuple):
    decisions: int
    wins: list[int]


def play_out(state: State, rng: Rng) -> i64:
    """Play to the end with uniform choices. Returns how many were made."""
    actions = ActionSet()
    decisions: i64 = 0
    while state.to_act != 0:
        seat = bits.lowest(state.to_act)
        actions.clear()
        state.offer(seat, actions)
        state.act(seat, actions.pick(rng))
        decisions += 1
    return decisions


def random_playouts(game: Game, n: Any, seed: object = 0) -> Playouts:
    """Play `n` copies of a game to the end, with uniform choices and fresh draws."""
    if not hasattr(n, "__index__") or n < 0:
        raise ValueError(f"The number of playouts is a whole number from 0 up, not {brief(n)}.")
    rng = seeded(seed, "playouts")
    decisions: i64 = 0
    start = state_of(game, State)
    wins = [0] * game.players
    for playout in range(int(n)):
        if playout % _BETWEEN_SIGNALS == 0:
            check_signals()
        state = start.clone()
        state.draws = fresh_draws(rng)
        decisions += play_out(state, rng)
        for seat in bits.listed(state.winners):
            wins[seat] += 1
    return Playouts(decisions, wins)
