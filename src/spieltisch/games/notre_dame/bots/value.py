"""What the net expects: a seat's prestige at the end, and what its turn does to the rivals."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np

from spieltisch.bots.net import Array, Net, load_nets, shipped_weights, version_of
from spieltisch.engine.errors import N_, BadInput
from .features import FIRST_INPUTS, INPUTS, ROW_BYTES, FeatureRows
from .turns import Turns

NET = "prestige"
OUTPUTS = 2
UNIT = 10
"""The net gives the prestige that is still to come, in tens."""
_ROWS_IN_CACHE = 512
_STATES_IN_CACHE = 64

Foresight = Callable[[Array], Array]
"""The net, in NumPy or as training runs it."""


def load(weights: Path | None = None) -> Net:
    """Read once and then shared, so do not change it."""
    return _load(weights, version_of(weights))


@lru_cache(maxsize=64)
def _load(weights: Path | None, version: object) -> Net:
    path = weights or shipped_weights("notre-dame")
    net = load_nets(path).get(NET)
    if net is not None and net.shape == (FIRST_INPUTS, 1):
        return net.widened(FIRST_INPUTS, INPUTS - FIRST_INPUTS, OUTPUTS - 1)
    if net is None or net.shape != (INPUTS, OUTPUTS):
        raise BadInput(N_("%(file)s holds no weights for this version's notre-dame."), file=path)
    return net


def rows_of(*features: FeatureRows) -> Array:
    data = bytearray().join(each.data for each in features)
    return np.frombuffer(data, np.uint8).reshape(-1, ROW_BYTES)


def inputs_of(rows: Array) -> Array:
    return np.unpackbits(rows[:, 1:], axis=1, bitorder="little")


def forecasts(net: Foresight, rows: Array) -> Array:
    """For each row: the seat's final prestige, and by how much its rivals' prospects will rise."""
    starts = range(0, len(rows), _ROWS_IN_CACHE)
    to_come = [net(inputs_of(rows[start : start + _ROWS_IN_CACHE])) for start in starts]
    return _with_prestige_so_far(to_come, rows)


def forecasts_of_turns(net: Net, *questions: Turns) -> Array:
    """As `forecasts`, and faster."""
    rows = rows_of(*(each.features for each in questions))
    edges = np.array([0, *accumulate(count for each in questions for count in each.counts)])
    to_come = []
    for start in range(0, len(edges) - 1, _STATES_IN_CACHE):
        own = edges[start : start + _STATES_IN_CACHE + 1]
        layer = _first_layer(net, rows[own[0] : own[-1]], own - own[0])
        to_come.append(net.after_first_layer(layer))
    return _with_prestige_so_far(to_come, rows)


def _first_layer(net: Net, rows: Array, edges: Array) -> Array:
    """The turns of a state agree in nine inputs of ten, which are weighed only once."""
    weights, biases = net.parameters[:2]
    firsts, counts = rows[edges[:-1]], np.diff(edges)
    varies = np.bitwise_or.reduceat(rows ^ firsts.repeat(counts, axis=0), edges[:-1])
    shared = inputs_of(firsts & ~varies).astype(np.float32) @ weights + biases
    inputs, layer = inputs_of(rows), np.empty((len(rows), len(biases)), np.float32)
    for own, (start, end) in zip(inputs_of(varies), pairwise(edges.tolist()), strict=True):
        columns = own.view(np.bool_).nonzero()[0]
        varying = inputs[start:end].take(columns, 1).astype(np.float32)
        varying.dot(weights.take(columns, 0), layer[start:end])
    layer += shared.repeat(counts, axis=0)
    return layer


def _with_prestige_so_far(to_come: list[Array], rows: Array) -> Array:
    expected: Array = UNIT * np.concatenate(to_come)
    expected[:, 0] += rows[:, 0]
    return expected


def final_prestige(net: Foresight, rows: Array) -> Array:
    return forecasts(net, rows)[:, 0]


def worth(forecasts: Array) -> Array:
    """A point that the rivals miss counts like one's own."""
    worth: Array = forecasts[:, 0] - forecasts[:, 1]
    return worth
