"""The learned net, checked by playing out the round wherever the choice is close."""

from pathlib import Path

from spieltisch.bots.net import one_thread
from spieltisch.engine.build import COMPILED
from spieltisch.engine.game import Seen
from spieltisch.engine.rng import seeded
from . import value
from .search import look_ahead, plans_for, sampled_state

SMALL_BUDGET = 9
BUDGET = 24 if COMPILED else SMALL_BUDGET
"""How many rounds are simulated for one move."""
MOST_PLANS = 3
CLOSE = 1.5
"""A turn that looks worse than the best by more prestige than this is not tried."""
WIN = 20
"""What winning is worth in points of lead. The lead keeps it playing well once all is decided."""


class StrongBot:
    def __init__(self, seed: int = 0, weights: Path | None = None, budget: int = BUDGET) -> None:
        self._rng = seeded(seed, "strong Notre Dame bot")
        self._net = value.load(weights)
        self._budget = budget

    def choose(self, seen: Seen) -> int:
        state = sampled_state(seen)
        with one_thread():
            best, *others = plans_for(self._net, state, seen.seat)[:MOST_PLANS]
            plans = [best, *(plan for plan in others if plan.worth > best.worth - CLOSE)]
            if len(plans) > 1:
                chances, leads, _ = look_ahead(
                    self._net, state, seen.seat, plans, self._budget, self._rng
                )
                best = plans[(WIN * chances + leads).argmax()]
        return best.actions[0]
