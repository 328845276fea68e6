"""Notre Dame's `strong` as the interpreted build plays it, for the arena at compiled speed."""

from spieltisch.bots.levels import LevelBot
from spieltisch.games.notre_dame.bots.strong import SMALL_BUDGET


class Bot(LevelBot):
    def __init__(self, seed: int = 0) -> None:
        super().__init__("strong", seed, budget=SMALL_BUDGET)
