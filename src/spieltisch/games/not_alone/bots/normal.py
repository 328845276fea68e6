"""Hides and seeks like `strong`, but notices no habits and handles its cards by rules of thumb."""

import numpy as np
from numpy.random import Generator

from spieltisch.engine.game import Seen
from spieltisch.games.not_alone.bots import strategy
from spieltisch.games.not_alone.bots.easy import EasyBot
from spieltisch.games.not_alone.bots.strategy import Mix
from spieltisch.games.not_alone.bots.strong import StrongBot
from spieltisch.games.not_alone.rules.verbs import verb_of

_LEARNED = ("lay", "creature", "target", "artemia", "heal")


class NormalBot(StrongBot):
    def _mix(self, seen: Seen, rng: Generator) -> Mix:
        habit = EasyBot(int(rng.integers(1 << 32))).choose(seen)
        if verb_of(habit) not in _LEARNED:
            return Mix([habit], np.ones(1))
        return strategy.mix_for(self._nets, seen, reads_habits=False)
