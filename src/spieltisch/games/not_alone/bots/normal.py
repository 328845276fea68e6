"""Hides and seeks like `strong`, but notices no habits and handles its cards by rules of thumb."""

import numpy as np
from numpy.random import Generator

from spieltisch.engine.game import Seen
from ..rules.verbs import verb_of
from . import strategy
from .easy import EasyBot
from .strategy import Mix
from .strong import StrongBot

_LEARNED = ("lay", "creature", "target", "artemia", "heal")


class NormalBot(StrongBot):
    def _mix(self, seen: Seen, rng: Generator) -> Mix:
        habit = EasyBot(int(rng.integers(1 << 32))).choose(seen)
        if verb_of(habit) not in _LEARNED and habit in strategy.sound_actions(seen):
            return Mix([habit], np.ones(1))
        return strategy.mix_for(self._nets, seen, reads_habits=False)
