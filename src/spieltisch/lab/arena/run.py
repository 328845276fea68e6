"""The arena from Python."""

import math
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from spieltisch.engine.errors import N_, BadInput
from spieltisch.engine.history import Json
from spieltisch.lab.arena.standings import Standings
from spieltisch.lab.runner.plan import Plan
from spieltisch.lab.runner.runners import open_runner


def run_arena(
    game: str,
    bots: Sequence[str],
    games: int,
    *,
    seed: int = 0,
    jobs: int | None = 0,
    cluster: str | None = None,
    rotate: bool = True,
    move_timeout: float | None = None,
    **options: Any,
) -> Json:
    """What `spieltisch arena --json` prints. Raises `BotFault`.

    With `jobs=0` the games are played in this process, and with `None` on every core.
    """
    if isinstance(bots, str):
        raise BadInput(N_('Give the bots as a list, such as ["easy", "random"].'))
    timeout = math.inf if move_timeout is None else move_timeout
    plan = Plan(game, tuple(bots), games, seed, options, rotate, timeout)
    standings = Standings(plan)
    with closing(open_runner(plan, jobs, cluster)) as runner:
        for outcome in runner.outcomes(plan):
            standings.add(outcome)
    return standings.as_json()
