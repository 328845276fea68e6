"""Many games between bots: the arena and the balance report."""

from spieltisch.lab.arena import run_arena
from spieltisch.lab.outcome import BotFault

__all__ = ["BotFault", "run_arena"]
