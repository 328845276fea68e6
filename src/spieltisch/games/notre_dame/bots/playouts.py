"""Plays on from what a seat knows, with the net in all seats, and sees what comes of a move."""

import numpy as np

from spieltisch.bots.advice import Measure
from spieltisch.bots.net import Array, one_thread
from spieltisch.engine.build import COMPILED
from spieltisch.engine.game import Seen
from spieltisch.engine.rng import seeded
from ..rules.box import ROUNDS
from . import search, value

DEALS, ROUNDS_AHEAD = (32, 3) if COMPILED else (4, 1)
_WORTH = {"prestige": 1.0, "coins": 1.0, "cubes": 0.8, "rats": -0.6}
_OUTBREAK_WORTH = -6.0


def play_out(seen: Seen, turns: list[list[int]]) -> list[Measure]:
    net, start, rng = value.load(), search.sampled_state(seen), seeded(0, "playouts")
    deals = [search.deal(start, seen.seat, rng) for _ in range(DEALS)]
    states = [search.after(deal, seen.seat, turn) for turn in turns for deal in deals]

    def own(name: str) -> Array:
        return np.reshape([getattr(s.seats[seen.seat], name) for s in states], (len(turns), -1))

    measures, lost = [], np.array(start.seats[seen.seat].lost_to_plague)
    for number in range(start.round, min(start.round + ROUNDS_AHEAD, ROUNDS + 1)):
        with one_thread():
            search.finish_round(net, states, number)
        before, lost = lost, own("lost_to_plague")
        measures.append(Measure("outbreak", number, lost > before, _OUTBREAK_WORTH))
        counted = _WORTH if number < ROUNDS else ["prestige"]
        measures += [Measure(name, number, own(name), _WORTH[name]) for name in counted]
    return measures
