"""Rules of thumb. Each game has its own, as `EasyBot` in `spieltisch.bots.<game>.easy`."""

from spieltisch.bots.base import Bot, choices
from spieltisch.engine.game import Seen
from spieltisch.engine.rng import seeded
from spieltisch.games import module_for


class EasyBot:
    def __init__(self, seed: int = 0) -> None:
        self._seed = seeded(seed, "easy bot").word()
        self._by_game: dict[str, Bot] = {}

    def choose(self, seen: Seen) -> int:
        actions = choices(seen)
        if len(actions) == 1:
            return actions[0]
        if seen.name not in self._by_game:
            module = module_for(seen.name, "spieltisch.bots", "easy")
            self._by_game[seen.name] = module.EasyBot(self._seed)
        return self._by_game[seen.name].choose(seen)
