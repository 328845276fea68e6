"""Games played for learning: what each side could have done, and what would have come of it.

The critic rates the state after each likely action, not only after the one taken. So the luck of
a guess can be taken out of what follows it, and most of the noise in this game is that luck.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from spieltisch.bots.net import Array, Net, Nets
from spieltisch.bots.training.course import Experience
from . import critic, overview
from .batch import Batch, Rows
from .features import ACTIONS, LEGAL
from .policy import SIDES, Evaluation, stacked

TRACE = 0.5
"""How much of a decision's credit comes from more than a round later (lambda)."""
LIKELY = 0.03
SELDOM = 0.12
"""An action with a share below `LIKELY` is rated only now and then, but at least this often."""
CURIOSITY = 0.02
"""Is added to the share of each rated action, so that the critic comes to know them all."""
_NEVER = -30
_RAREST = 0.1
_PLAIN_ROWS = 0.3

Partner = Callable[[Batch, Rows], list[int]]
"""Plays a side without learning: it gives an action for each row."""


class Decisions(NamedTuple):
    """What one side decided in all games at once. A forecast is the Creature's chance and lead."""

    side: str
    cells: Array
    """With only the rated actions as legal."""
    games: Array
    forecasts: Array
    """After each rated action, end to end."""
    expected: Array
    """Their mean by the net's shares."""
    chosen: Array
    """An index into the forecasts."""
    shares: Array
    odds: Array
    """With which the chosen action was drawn."""
    after: Array
    """The critic's row for it."""


def play_batch(
    players: Mapping[str, Net | Partner],
    critics: Nets,
    batch: Batch,
    lead_worth: float,
    rng: Generator,
) -> Experience:
    """Lessons for the critic and for each side that a net plays. The largest tables come first."""
    history = []
    while batch.running:
        for side, rows in zip(SIDES, batch.questions(), strict=True):
            player = players[side]
            if rows.games and isinstance(player, Net):
                history.append(_decide(side, player, critics, batch, rows, rng))
            elif rows.games and not isinstance(player, Net):
                batch.answer(rows, player(batch, rows))
    count = len(batch.states)
    ends = critic.after(batch.states, [0] * count, [overview.STAY] * count)
    later = critic.results(ends)
    parts: dict[str, list[Array]] = {"wins": [later[:, 0].copy()]}
    # A round takes about three decisions of each seat.
    traces = TRACE ** (1 / (3 * (ends[:, overview.HUNTED_COUNT] + 1.0)))
    for made in reversed(history):
        came = later[made.games]
        surprise = came - made.forecasts[made.chosen]
        kept = traces[made.games] * np.minimum(made.shares / made.odds, 1)
        later[made.games] = made.expected + kept[:, None] * surprise
        goes_on = made.after[:, overview.IS_OVER] == 0
        columns = {"critic cells": made.after[goes_on], "critic targets": came[goes_on]}
        columns |= _lesson(made, surprise, later[made.games], lead_worth, rng)
        for name, column in columns.items():
            parts.setdefault(name, []).append(column)
    return {name: np.concatenate(columns) for name, columns in parts.items()}


def _decide(
    side: str, net: Net, critics: Nets, batch: Batch, rows: Rows, rng: Generator
) -> Decisions:
    cells, games = stacked(rows.cells).copy(), np.array(rows.games)
    evaluation = Evaluation(net, cells)
    shares = np.exp(evaluation.log_shares().clip(_NEVER))
    is_rated = rng.random(len(shares)) < np.maximum(shares / LIKELY, SELDOM)
    cells[evaluation.rows, LEGAL + evaluation.actions] = is_rated
    owners, actions = evaluation.rows[is_rated], evaluation.actions[is_rated]
    starts = np.searchsorted(owners, np.arange(len(cells)))
    after = critic.after(
        [batch.states[game] for game in games[owners].tolist()],
        np.array(rows.seats)[owners].tolist(),
        np.where(np.array(rows.deciding)[owners], actions, overview.STAY).tolist(),
    )
    forecasts = critic.Verdict(critics, after).forecasts
    shares, odds = (
        each / np.add.reduceat(each, starts)[owners]
        for each in (shares[is_rated], shares[is_rated] + CURIOSITY)
    )
    chosen = np.lexsort((rng.exponential(size=len(odds)) / odds, owners))[starts]
    batch.answer(rows, actions[chosen].tolist())
    expected = np.add.reduceat(shares[:, None] * forecasts, starts)
    return Decisions(
        side, cells, games, forecasts, expected, chosen, shares[chosen], odds[chosen], after[chosen]
    )


def _lesson(
    made: Decisions, surprise: Array, targets: Array, lead_worth: float, rng: Generator
) -> Experience:
    """What each rated action was worth to the side, and what its forecast should have been."""
    forecasts = made.forecasts.copy()
    # What really followed corrects the critic's mistakes, on average.
    forecasts[made.chosen] += surprise / np.maximum(made.odds, _RAREST)[:, None]
    team = np.ones(len(targets))
    if made.side != SIDES[0]:
        forecasts, targets = (1, 0) - forecasts, (1, 0) - targets
        team *= made.after[:, overview.HUNTED_COUNT]
    is_rated = made.cells[:, LEGAL:] != 0
    worths = np.zeros((len(made.cells), ACTIONS), np.float32)
    worths[is_rated] = forecasts @ (1, lead_worth)
    # A row with one rated action teaches only the forecast, so few of those are kept.
    kept = (made.shares < 1) | (rng.random(len(worths)) < _PLAIN_ROWS)
    columns = {
        "cells": made.cells,
        "worths": worths,
        "targets": targets,
        "sizes": team,
    }
    return {f"{made.side} {name}": column[kept] for name, column in columns.items()}
