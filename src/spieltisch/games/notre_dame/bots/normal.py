"""The learned net at first sight: no search, and only a rough estimate."""

import math
from typing import Final

from mypy_extensions import i64

from spieltisch.bots.net import one_thread
from spieltisch.engine.game import Seen, stand_in_of
from spieltisch.engine.rng import WORD, seeded
from ..rules.persons import ACTION_NAMES
from ..rules.state import GameState
from ..rules.verbs import PASS, verb_of
from . import value
from .manner import TURN_OPENERS, Manner
from .search import plans_for_each
from .turns import Plan, Turns, first_action

ROUGHNESS: Final = 5.0
"""The most prestige by which it overrates a card or a person, and so the most that a slip costs."""
_IS_ROUGH: Final = [verb_of(action) in TURN_OPENERS for action in range(len(ACTION_NAMES))]


class NormalBot:
    def __init__(self, seed: int = 0, manner: Manner | None = None) -> None:
        self._seed, self._manner = seed, manner
        self._rng = seeded(seed, "normal Notre Dame bot")
        self._net = value.load()

    def choose(self, seen: Seen) -> int:
        return self.choose_together([self], [seen])[0]

    @staticmethod
    def choose_together(bots: list["NormalBot"], seens: list[Seen]) -> list[int]:
        questions = [Turns([stand_in_of(seen, GameState)], seen.seat) for seen in seens]
        with one_thread():
            plans = plans_for_each(bots[0]._net, questions)
        return [bot._pick(seen, own) for bot, seen, own in zip(bots, seens, plans, strict=True)]

    def _pick(self, seen: Seen, plans: list[Plan]) -> int:
        """Of the plans that are no worse than passing."""
        best, highest = PASS, -math.inf
        for plan in plans:
            action = first_action(plan.turn)
            estimate = plan.worth + self._error(seen, action)
            if estimate > highest:
                best, highest = action, estimate
            if action == PASS:
                break
        return best

    def _error(self, seen: Seen, action: i64) -> float:
        """A character's manner takes the place of the roughness."""
        if self._manner:
            period = stand_in_of(seen, GameState).period() + 1
            return self._manner.bias(ACTION_NAMES[action], period, self._seed)
        return ROUGHNESS * float(self._rng.word()) / WORD if _IS_ROUGH[action] else 0.0
