"""Bots against each other, with seats rotated."""

import math
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from spieltisch.engine.history import Json
from spieltisch.lab.arena.standings import Standings
from spieltisch.lab.extras import require
from spieltisch.lab.runner.plan import Plan
from spieltisch.lab.runner.runners import Venue, local_venue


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
        raise ValueError('Give the bots as a list, such as ["easy", "random"].')
    timeout = math.inf if move_timeout is None else move_timeout
    plan = Plan(game, tuple(bots), games, seed, options, rotate, timeout)
    standings = Standings(plan)
    with closing(open_venue(plan, jobs, cluster)) as venue:
        for outcome in venue.outcomes(plan):
            standings.add(outcome)
    return standings.as_json()


def open_venue(plan: Plan, jobs: int | None, cluster: str | None) -> Venue:
    if cluster is not None:
        require("distributed", "cluster", "Playing on a cluster")
        from spieltisch.lab.runner.cluster import Cluster

        return Cluster(cluster, plan.bots)
    # A timeout takes a process that can be ended.
    return local_venue(1 if jobs == 0 and plan.move_timeout < math.inf else jobs)
