"""Many games between bots: the arena and the balance report."""

from spieltisch.lab.arena.run import run_arena
from spieltisch.lab.runner.outcome import BotFault

__all__ = ["BotFault", "run_arena"]
