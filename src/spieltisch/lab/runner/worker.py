"""The process behind a `Room`: reads orders from standard input and answers game by game."""

import contextlib
import os
import pickle
import queue
import random
import sys
import threading
from functools import cache
from pathlib import Path
from typing import IO

import numpy as np

from spieltisch.bots import BUILT_IN, make_bot
from spieltisch.games.starting import new_game
from spieltisch.lab.runner.game_loop import Referee
from spieltisch.lab.runner.move_log import Journal
from spieltisch.lab.runner.outcome import BotFault, Outcome
from spieltisch.lab.runner.plan import Plan

Orders = queue.SimpleQueue[tuple[Plan, range]]


def main() -> None:
    path = Path(sys.argv[1])
    journal = Journal(path)
    with contextlib.suppress(OSError):  # Windows keeps a file that is in use.
        path.unlink()  # Both sides have it open, so even a killed arena leaves nothing behind.
    incoming, outgoing = _take_pipes()
    orders: Orders = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, orders), daemon=True).start()
    while True:
        plan, numbers = orders.get()
        for number in numbers:
            answer = _play(plan, number, journal)
            sys.stdout.flush()
            pickle.dump(answer, outgoing)
            outgoing.flush()
            if isinstance(answer, BotFault):
                break


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Keep the pipes from the bots: what they print goes to standard error."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _listen(incoming: IO[bytes], orders: Orders) -> None:
    try:
        while True:
            orders.put(pickle.load(incoming))
    finally:
        os._exit(0)  # The arena has gone, and a bot may still be thinking.


def _play(plan: Plan, number: int, journal: Journal) -> Outcome | BotFault:
    for name in BUILT_IN.keys() & plan.bots:
        _warm_up(plan.game, plan.players, name)
    # A bot that ignores its seed and uses the global generators repeats all the same.
    seed = plan.seed_for(f"game {number}")
    random.seed(seed)
    np.random.seed(seed % 2**32)
    try:
        return Referee(plan, number, journal).play()
    except BotFault as fault:
        return fault


@cache
def _warm_up(name: str, players: int, bot: str) -> None:
    """Our bots load their code and weights at their first real choice. That is no move's time."""
    game = new_game(name, players, seed=0)
    while len(actions := game.legal_actions(game.to_act[0])) == 1:
        game.apply(game.to_act[0], actions[0])
    make_bot(bot).choose(game.seen_by(game.to_act[0]))


if __name__ == "__main__":
    main()
