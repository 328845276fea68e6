"""Games played for learning: what each side decided, and what came of it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from spieltisch.bots.net import Array, Net
from spieltisch.bots.training.course import Experience
from spieltisch.games.not_alone.bots.batch import Batch, Rows
from spieltisch.games.not_alone.bots.features import SEATS
from spieltisch.games.not_alone.bots.policy import SIDES, Opinion, stacked
from spieltisch.games.not_alone.rules.state import CREATURE, Table

TRACE = 0.7
"""How much of a decision's credit comes from beyond the seat's next one (lambda)."""

Partner = Callable[[Batch, Rows], list[int]]
"""Plays a side without learning: it gives an action for each row."""


class Tick(NamedTuple):
    """What one side decided in all games at once. A forecast is a chance and a lead."""

    cells: Array
    games: Array
    seats: Array
    picks: Array
    log_shares: Array
    forecasts: Array


def rehearse(players: Mapping[str, Net | Partner], batch: Batch, rng: Generator) -> Experience:
    """For each side that a net plays: the columns of its ticks, its targets and its sizes."""
    ticks = _played(players, batch, rng)
    results = np.array([_result(table) for table in batch.tables], np.float32)
    hunted = np.array([table.players - 1 for table in batch.tables])
    experience: Experience = {}
    for side, outcomes in zip(SIDES, (results, (1, 0) - results), strict=True):
        if ticks[side]:
            whole = Tick(*map(np.concatenate, zip(*ticks[side], strict=True)))
            columns = whole._asdict() | {
                "targets": _targets(ticks[side], outcomes),
                "sizes": np.where(whole.seats == CREATURE, 1, hunted[whole.games]),
                "wins": outcomes[:, 0],
            }
            experience |= {f"{side} {name}": column for name, column in columns.items()}
    return experience


def _played(
    players: Mapping[str, Net | Partner], batch: Batch, rng: Generator
) -> dict[str, list[Tick]]:
    ticks: dict[str, list[Tick]] = {side: [] for side in SIDES}
    while batch.running:
        for side, rows in zip(SIDES, batch.questions(), strict=True):
            player = players[side]
            if not rows.games:
                continue
            if not isinstance(player, Net):
                batch.answer(rows, player(batch, rows))
                continue
            cells = stacked(rows.cells)
            opinion = Opinion(player, cells)
            options = opinion.draw(rng.gumbel(size=len(opinion.scores)))
            batch.answer(rows, opinion.actions[options].tolist())
            games, seats = np.array(rows.games), np.array(rows.seats)
            forecasts = np.column_stack([opinion.chances, opinion.leads])
            picks, log_shares = options - opinion.starts, opinion.log_shares()[options]
            ticks[side].append(Tick(cells, games, seats, picks, log_shares, forecasts))
    return ticks


def _result(table: Table) -> tuple[float, float]:
    """The Creature's win and lead. The Rescue counter moves nearly twice as fast as its own."""
    won = table.winners == table.seats[CREATURE].alone()
    return won, (0.6 * int(table.rescue_left) - int(table.assimilation_left)) / 4


def _targets(ticks: list[Tick], outcomes: Array) -> Array:
    """What each forecast should have been, by the seat's later ones and the end of the game."""
    later = np.repeat(outcomes[:, None].astype(np.float32), 1 + SEATS, axis=1)
    targets = []
    for tick in reversed(ticks):
        targets.append(later[tick.games, tick.seats])
        later[tick.games, tick.seats] = TRACE * targets[-1] + (1 - TRACE) * tick.forecasts
    return np.concatenate(targets[::-1])
