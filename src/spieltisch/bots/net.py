"""A small neural net in NumPy, and the files that hold its weights."""

from __future__ import annotations

import zipfile
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from spieltisch.engine.errors import N_, BadInput, system_cause
from spieltisch.registry import find_game

Array = NDArray[Any]
_MANY_ROWS = 24


class Net:
    """Dense `float32` layers with ReLU between them. It takes one input a row."""

    def __init__(self, parameters: Sequence[Array]) -> None:
        """Takes each layer's weights and then its biases."""
        self.parameters = [np.array(each, np.float32) for each in parameters]

    @classmethod
    def untrained(cls, sizes: Sequence[int], rng: np.random.Generator, opinion: float = 0.1) -> Net:
        """`opinion` scales the last layer. A net learns best if it starts with hardly any."""
        parameters = []
        for inputs, outputs in pairwise(sizes):
            parameters += [rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
        parameters[-2] *= opinion
        return cls(parameters)

    @property
    def shape(self) -> tuple[int, int]:
        """How many inputs and outputs it has."""
        return len(self.parameters[0]), len(self.parameters[-1])

    def is_whole(self) -> bool:
        """Whether its layers fit together, and hold only finite numbers."""
        sizes = [each.size for each in self.parameters[1::2]]
        sizes[:0] = self.parameters[0].shape[:1]
        shapes = [shape for pair in pairwise(sizes) for shape in (pair, pair[1:])]
        fits = shapes == [each.shape for each in self.parameters]
        return fits and all(np.isfinite(each).all() for each in self.parameters)

    def widened(self, place: int, inputs: int, outputs: int = 0) -> Net:
        """With more inputs at a place, which it ignores, and more outputs, which stay at zero."""
        wider = Net(self.parameters).parameters
        wider[0] = np.insert(wider[0], [place] * inputs, 0, axis=0)
        wider[-2:] = np.pad(wider[-2], [(0, 0), (0, outputs)]), np.pad(wider[-1], (0, outputs))
        return Net(wider)

    def __call__(self, inputs: Array) -> Array:
        return self.after_first_layer(self._first_layer(inputs))

    def after_first_layer(self, layer: Array) -> Array:
        """For a caller that knows a faster way to that layer. It is overwritten."""
        for weights, biases in zip(self.parameters[2::2], self.parameters[3::2], strict=True):
            layer = np.maximum(layer, 0, out=layer) @ weights
            layer += biases
        return layer

    def _first_layer(self, inputs: Array) -> Array:
        """The rows of a search agree in most inputs, which are then weighed only once."""
        weights, biases = self.parameters[:2]
        if len(inputs) >= _MANY_ROWS:
            varies = (inputs != inputs[0]).any(axis=0)
            if np.count_nonzero(varies) < len(varies) / 2:
                biases = biases + (inputs[0] * ~varies).astype(np.float32) @ weights
                inputs, weights = inputs[:, varies], weights[varies]
        layer: Array = inputs.astype(np.float32, copy=False) @ weights
        layer += biases
        return layer


Nets = dict[str, Net]


def one_thread() -> AbstractContextManager[object]:
    """Think inside this. On products so small, more threads only take the other bots' cores."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limit


def shipped_weights(game: str) -> Path:
    return find_game(game).folder / "bots" / "weights.npz"


def version_of(weights: Path | None) -> object:
    """A key for keeping what was read: it changes with the file, as it does during training."""
    try:
        status = weights and weights.stat()
    except OSError:  # Reading it will name the cause.
        return None
    return status and (status.st_ino, status.st_mtime_ns, status.st_size)


def load_nets(path: Path) -> Nets:
    arrays = read_arrays(path)
    try:
        nets = unpacked(arrays)
    except (KeyError, ValueError):
        sentence = N_("%(file)s holds no weights from `spieltisch train`.")
        raise BadInput(sentence, file=path) from None
    if not all(net.is_whole() for net in nets.values()):
        raise BadInput(N_("%(file)s is damaged, or not from `spieltisch train`."), file=path)
    return nets


def packed(nets: Nets) -> dict[str, Array]:
    return {
        f"{name}.{index}": parameter
        for name, net in nets.items()
        for index, parameter in enumerate(net.parameters)
    }


def unpacked(arrays: Mapping[str, Array]) -> Nets:
    names = [key.rpartition(".")[0] for key in arrays]
    return {
        name: Net([arrays[f"{name}.{index}"] for index in range(names.count(name))])
        for name in dict.fromkeys(names)
    }


def read_arrays(path: Path) -> dict[str, Array]:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
            return dict(arrays)
    except OSError as error:
        sentence = N_("Cannot read %(file)s: %(cause)s.")
        raise BadInput(sentence, file=path, cause=system_cause(error)) from None
    except (ValueError, EOFError, zipfile.BadZipFile):
        sentence = N_("%(file)s is damaged, or not from `spieltisch train`.")
        raise BadInput(sentence, file=path) from None


def write_arrays(path: Path, arrays: Mapping[str, Array]) -> None:
    """An interruption leaves the old file whole."""
    draft = path.with_name(f"{path.name}.part")
    try:
        with draft.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)
        draft.replace(path)
    except OSError as error:
        sentence = N_("Cannot write %(file)s: %(cause)s.")
        raise BadInput(sentence, file=path, cause=system_cause(error)) from None


@cache
def _thread_pools() -> Any:
    return ThreadpoolController()
