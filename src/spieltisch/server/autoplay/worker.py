"""The process in which bots think. It reads pickled questions and writes a JSON line for each.

A question holds a seat's `Seen` and never the game, so not even a bot that digs finds a secret.
The coach thinks here too, and gets a record only once its game is over.
"""

import ctypes
import json
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from functools import lru_cache
from typing import Any, BinaryIO

from spieltisch.bots import make_bot
from spieltisch.bots.base import Bot
from spieltisch.engine.game import Seen

_PR_SET_PDEATHSIG = 1


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends us.
    if sys.platform == "linux":
        # The end of the pipe is not enough: a bot stuck in compiled code lets no thread run.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if sys.platform != "win32":
        os.nice(5)
    # Private copies of the pipes, so that a bot may print.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    waiting: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_read, args=[questions, waiting], daemon=True).start()
    print("{}", file=answers, flush=True)
    while True:
        print(json.dumps(_answer(*waiting.get())), file=answers, flush=True)


def _read(questions: BinaryIO, waiting: "queue.SimpleQueue[Any]") -> None:
    try:
        while True:
            waiting.put(pickle.load(questions))
    finally:
        os._exit(0)


@lru_cache(maxsize=2_000)
def _bot(_chair: object, name: str, seed: int) -> Bot:
    return make_bot(name, seed)


def _think(chair: object, name: str, seed: int, seen: Seen) -> dict[str, str | None]:
    bot = _bot(chair, name, seed)
    phrase = bot.say(seen) if hasattr(bot, "say") else None
    choice: object = bot.choose(seen)
    action = choice if isinstance(choice, str) else seen.action_name(choice)
    if seen.why_not(action) is not None:
        return {"failure": "It chose an illegal action."}
    return {"action": action, "phrase": phrase[:100] if isinstance(phrase, str) else None}


def _answer(work: Callable[..., object] | None, arguments: tuple[Any, ...]) -> object:
    try:
        return _think(*arguments) if work is None else {"result": work(*arguments)}
    except Exception as error:
        # The message could quote the bot's cards.
        frames = traceback.format_tb(error.__traceback__, limit=-20)
        return {"failure": "".join(frames) + type(error).__name__}


if __name__ == "__main__":
    main()
