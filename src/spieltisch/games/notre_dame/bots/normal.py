"""The learned net at first sight: no search, and only a rough estimate."""

from itertools import takewhile

from spieltisch.bots.net import one_thread
from spieltisch.engine.game import Seen
from spieltisch.engine.rng import WORD, seeded
from ..rules.verbs import PASS, verb_of
from . import value
from .search import Plan, plans_for, sampled_state

ROUGHNESS = 5.0
"""The most prestige by which it overrates a card or a person, and so the most that a slip costs."""


class NormalBot:
    def __init__(self, seed: int = 0) -> None:
        self._rng = seeded(seed, "normal Notre Dame bot")
        self._net = value.load()

    def choose(self, seen: Seen) -> int:
        with one_thread():
            plans = plans_for(self._net, sampled_state(seen), seen.seat)
        worthwhile = takewhile(lambda plan: plan.actions[0] != PASS, plans)
        return max(worthwhile, key=self._estimate, default=plans[0]).actions[0]

    def _estimate(self, plan: Plan) -> float:
        """The steps within a turn are judged exactly: a slip there looks absurd."""
        if verb_of(plan.actions[0]) in ("keep", "play", "hire"):
            return plan.worth + ROUGHNESS * int(self._rng.word()) / WORD
        return plan.worth
