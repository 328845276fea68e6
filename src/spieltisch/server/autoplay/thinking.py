"""What runs in a worker for a bot's move.

It gets a seat's `Seen` and never the game, so not even a bot that digs finds a secret.
"""

from functools import lru_cache
from time import perf_counter  # noqa: TID251 - A worker cannot reach the server's clock.
from typing import NamedTuple

from spieltisch.bots import make_bot
from spieltisch.bots.base import Bot
from spieltisch.engine.errors import IllegalAction
from spieltisch.engine.game import Seen


class Thought(NamedTuple):
    action: str
    phrase: str | None
    seconds: float


def think(course: str, name: str, seed: int, seen: Seen) -> Thought:
    started, bot = perf_counter(), _bot(course, seen.seat, name, seed)
    phrase = bot.say(seen) if hasattr(bot, "say") else None
    choice: object = bot.choose(seen)
    action = seen.action_name(seen.parse_action(choice) if isinstance(choice, str) else choice)
    if (reason := seen.why_not(action)) is not None:
        raise IllegalAction(reason)
    phrase = phrase[:100] if isinstance(phrase, str) else None
    return Thought(action, phrase, perf_counter() - started)


@lru_cache(maxsize=2_000)
def _bot(_course: str, _seat: int, name: str, seed: int) -> Bot:
    return make_bot(name, seed)
