"""Games played for learning: what each side decided, and what came of it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from spieltisch.bots.net import Array, Net
from spieltisch.bots.training.course import Experience
from ..rules.player import CREATURE
from ..rules.state import GameState
from .batch import Batch, Rows
from .features import SEATS
from .policy import SIDES, Evaluation, stacked

TRACE = 0.7
"""How much of a decision's credit comes from beyond the seat's next one (lambda)."""

Partner = Callable[[Batch, Rows], list[int]]
"""Plays a side without learning: it gives an action for each row."""


class Decisions(NamedTuple):
    """What one side decided in all games at once. A forecast is a chance and a lead."""

    cells: Array
    games: Array
    seats: Array
    picks: Array
    log_shares: Array
    forecasts: Array


def play_batch(players: Mapping[str, Net | Partner], batch: Batch, rng: Generator) -> Experience:
    """For each side that a net plays: the columns of its decisions, its targets and its sizes."""
    history = _played(players, batch, rng)
    results = np.array([_result(state) for state in batch.states], np.float32)
    hunted = np.array([state.players - 1 for state in batch.states])
    experience: Experience = {}
    for side, outcomes in zip(SIDES, (results, (1, 0) - results), strict=True):
        if history[side]:
            whole = Decisions(*map(np.concatenate, zip(*history[side], strict=True)))
            columns = whole._asdict() | {
                "targets": _targets(history[side], outcomes),
                "sizes": np.where(whole.seats == CREATURE, 1, hunted[whole.games]),
                "wins": outcomes[:, 0],
            }
            experience |= {f"{side} {name}": column for name, column in columns.items()}
    return experience


def _played(
    players: Mapping[str, Net | Partner], batch: Batch, rng: Generator
) -> dict[str, list[Decisions]]:
    history: dict[str, list[Decisions]] = {side: [] for side in SIDES}
    while batch.running:
        for side, rows in zip(SIDES, batch.questions(), strict=True):
            player = players[side]
            if not rows.games:
                continue
            if not isinstance(player, Net):
                batch.answer(rows, player(batch, rows))
                continue
            cells = stacked(rows.cells)
            evaluation = Evaluation(player, cells)
            options = evaluation.draw(rng.gumbel(size=len(evaluation.scores)))
            batch.answer(rows, evaluation.actions[options].tolist())
            games, seats = np.array(rows.games), np.array(rows.seats)
            forecasts = np.column_stack([evaluation.chances, evaluation.leads])
            picks, log_shares = options - evaluation.starts, evaluation.log_shares()[options]
            history[side].append(Decisions(cells, games, seats, picks, log_shares, forecasts))
    return history


def _result(state: GameState) -> tuple[float, float]:
    """The Creature's win and lead. The Rescue counter moves nearly twice as fast as its own."""
    won = state.winners == state.seats[CREATURE].alone()
    return won, (0.6 * int(state.rescue_left) - int(state.assimilation_left)) / 4


def _targets(history: list[Decisions], outcomes: Array) -> Array:
    """What each forecast should have been, by the seat's later ones and the end of the game."""
    later = np.repeat(outcomes[:, None].astype(np.float32), 1 + SEATS, axis=1)
    targets = []
    for decisions in reversed(history):
        targets.append(later[decisions.games, decisions.seats])
        later[decisions.games, decisions.seats] = (
            TRACE * targets[-1] + (1 - TRACE) * decisions.forecasts
        )
    return np.concatenate(targets[::-1])
