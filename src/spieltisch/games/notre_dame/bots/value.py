"""What the net expects: each seat's prestige at the end, and from that its chance to win."""

from pathlib import Path

import numpy as np

from spieltisch.bots.net import Array, Net, load_nets, shipped_weights
from spieltisch.engine.errors import N_, BadInput
from .features import INPUTS, ROW_BYTES, FeatureRows

NET = "prestige"
UNIT = 10
"""The net gives the prestige that is still to come, in tens."""
_ROWS_IN_CACHE = 512


def load(weights: Path | None = None) -> Net:
    path = weights or shipped_weights("notre-dame")
    net = load_nets(path).get(NET)
    if net is None or (len(net.parameters[0]), len(net.parameters[-1])) != (INPUTS, 1):
        raise BadInput(N_("%(file)s holds no weights for this version's notre-dame."), file=path)
    return net


def rows_of(features: FeatureRows) -> Array:
    return np.frombuffer(features.data, np.uint8).reshape(features.rows, ROW_BYTES)


def inputs_of(rows: Array) -> Array:
    return np.unpackbits(rows[:, 1:], axis=1, bitorder="little")


def final_prestige(net: Net, rows: Array) -> Array:
    starts = range(0, len(rows), _ROWS_IN_CACHE)
    to_come = [net(inputs_of(rows[start : start + _ROWS_IN_CACHE])) for start in starts]
    expected: Array = rows[:, 0] + UNIT * np.concatenate(to_come)[:, 0]
    return expected
