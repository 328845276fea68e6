"""Rules of thumb: rate each action by its looks, and stay hard to read where that matters."""

from typing import Final

from mypy_extensions import i64

from spieltisch.bots.base import choices
from spieltisch.engine.game import Seen, stand_in_of
from spieltisch.engine.rng import seeded
from ..rules.card_lists import ACTION_NAMES
from ..rules.player import CREATURE
from ..rules.state import GameState
from .creature import Creature
from .hunted import Hunted
from .side import Choice

# In hide-and-seek the best-looking place is only the likeliest. The higher the power, the more so.
_GUESSES: Final = {"lay": 2, "creature": 6, "target": 6, "artemia": 6}
_CHOICES: Final = [Choice(name) for name in ACTION_NAMES]


class EasyBot:
    def __init__(self, seed: int = 0) -> None:
        self._rng = seeded(seed, "easy not-alone bot")

    def choose(self, seen: Seen) -> int:
        actions = choices(seen)
        self._rng.shuffle(actions)  # Breaks ties.
        state = stand_in_of(seen, GameState)
        me = state.seats[seen.seat]
        side = Creature(state, me) if me.seat == CREATURE else Hunted(state, me)
        ratings = [side.rate(_CHOICES[action]) for action in actions]
        best: i64 = ratings.index(max(ratings))
        verb = _CHOICES[actions[best]].verb
        if verb not in _GUESSES or ratings[best] == 0:
            return actions[best]
        guesses = [index for index, action in enumerate(actions) if _CHOICES[action].verb == verb]
        weights = [ratings[index] ** _GUESSES[verb] for index in guesses]
        return actions[guesses[self._rng.by_weight(weights)]]
