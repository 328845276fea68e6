"""Draws each move from the learned mixed strategy, and takes part in the table talk."""

import zlib
from pathlib import Path

import numpy as np
from numpy.random import Generator

from spieltisch.engine.game import Seen
from spieltisch.engine.rng import seeded
from . import policy, strategy, talk
from .strategy import Mix


class StrongBot:
    def __init__(self, seed: int = 0, weights: Path | None = None) -> None:
        self._rng = seeded(seed, "learned Not Alone bot")
        self._nets = policy.load(weights)
        self._asked: Seen | None = None
        self._plan: tuple[int, str | None] = (0, None)

    def say(self, seen: Seen) -> str | None:
        if len(seen.legal_actions()) < 2:
            return None
        self._asked, self._plan = seen, self._decide(seen)
        return self._plan[1]

    def choose(self, seen: Seen) -> int:
        action, _ = self._plan if seen is self._asked else self._decide(seen)
        self._asked = None
        return action

    def _mix(self, seen: Seen, rng: Generator) -> Mix:
        return strategy.mix_for(self._nets, seen)

    def _decide(self, seen: Seen) -> tuple[int, str | None]:
        # A table may make its bot anew for each move, and the draws must not repeat then.
        rng = np.random.default_rng([self._rng.word(), zlib.crc32(seen.observation())])
        mix = self._mix(seen, rng)
        action, decoy = mix.draw(rng), mix.draw(rng)
        if not (strategy.is_lay(action) and strategy.is_lay(decoy)):
            return action, None
        plan, bluff = seen.action_name(action), seen.action_name(decoy)
        return action, talk.announcement(seen, plan, bluff, rng)
