"""The critic: how a game stands for the Creature, with every card open.

One small layer reads each Hunted. Its answers are added up, so it serves any number of players.
"""

import numpy as np
from numpy.random import Generator

from spieltisch.bots.net import Array, Net, Nets
from ..rules.state import GameState
from . import overview
from .features import SEATS
from .overview import HUNTED, HUNTED_WIDTH, TABLE

NETS = ("critic of a hunted", "critic of the table", "critic")
_PER_HUNTED, _PER_TABLE, _HIDDEN = 64, 96, (96, 32)


def untrained(rng: Generator) -> Nets:
    joined = _PER_HUNTED + _PER_TABLE
    sizes = [(HUNTED_WIDTH, _PER_HUNTED), (HUNTED - TABLE, joined), (joined, *_HIDDEN, 2)]
    return {
        name: Net.untrained(layers, rng, opinion=0.1 if name == NETS[-1] else 1)
        for name, layers in zip(NETS, sizes, strict=True)
    }


def after(states: list[GameState], seats: list[int], actions: list[int]) -> Array:
    rows = overview.rows_after(states, seats, actions)
    return np.frombuffer(rows, np.uint8).reshape(-1, overview.WIDTH)


def results(cells: Array) -> Array:
    """The Creature's win and lead so far. The Rescue counter moves nearly twice as fast."""
    rescue, assimilation = cells[:, overview.RESCUE_LEFT], cells[:, overview.ASSIMILATION_LEFT]
    lead = (0.6 * rescue - assimilation) / 4
    return np.column_stack([cells[:, overview.CREATURE_WON], lead]).astype(np.float32)


class Verdict:
    """The Creature's chance and final lead for each row. The largest tables must come first."""

    def __init__(self, nets: Nets, cells: Array) -> None:
        self._nets = of_hunted, of_table, head = [nets[name] for name in NETS]
        seated = cells[:, overview.HUNTED_COUNT]
        hunted = cells[:, HUNTED:].reshape(len(cells), SEATS, HUNTED_WIDTH)
        counts = [np.count_nonzero(seated > seat) for seat in range(seated[0])]
        self._by_seat = np.cumsum(counts[:-1], dtype=int)
        rows = [hunted[:count, seat] for seat, count in enumerate(counts)]
        self._hunted = of_hunted.trace(np.concatenate(rows, dtype=np.float32))
        self._table = of_table.trace(cells[:, TABLE:HUNTED])
        joined = np.maximum(self._table[-1], 0)
        joined[:, :_PER_HUNTED] = 0
        for each in np.split(self._hunted[-1], self._by_seat):
            each += self._table[-1][: len(each), :_PER_HUNTED]
            joined[: len(each), :_PER_HUNTED] += np.maximum(each, 0, out=each)
        self._head = head.trace(joined)
        so_far, (log_odds, to_come) = results(cells), self._head[-1].T
        foreseen = np.column_stack([0.5 + 0.5 * np.tanh(log_odds / 2), so_far[:, 1] + to_come])
        self.forecasts: Array = np.where(cells[:, overview.IS_OVER, None], so_far, foreseen)

    def gradients(self, slope: Array) -> list[list[Array]]:
        """For each of `NETS`. The slope of the chance is by its logit."""
        of_hunted, of_table, head = self._nets
        slopes = head.slopes(self._head, slope)
        by_joined = slopes[0] @ head.parameters[0].T
        by_table = by_joined * (self._table[-1] > 0)
        by_table[:, :_PER_HUNTED] = 0
        by_hunted = (self._hunted[-1] > 0).astype(np.float32)
        for each in np.split(by_hunted, self._by_seat):
            each *= by_joined[: len(each), :_PER_HUNTED]
            by_table[: len(each), :_PER_HUNTED] += each
        return [
            of_hunted.gradients(self._hunted, by_hunted),
            of_table.gradients(self._table, by_table),
            head.gradients(self._head, slope),
        ]
