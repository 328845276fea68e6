"""A training run: its steps, its workers and its checkpoint."""

import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from copy import copy
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

from spieltisch.bots.net import Array, Nets, one_thread, packed, read_arrays, write_arrays
from spieltisch.bots.training.adam import Adam
from spieltisch.bots.training.course import Course, Experience
from spieltisch.engine.errors import N_, BadInput
from spieltisch.engine.rng import seeded

WORKERS = 2


class Run:
    """Goes on from the checkpoint in its folder, if there is one."""

    def __init__(self, course: Course, folder: Path, steps: int, seed: int = 0) -> None:
        self.course = copy(course)
        self.steps = self.course.steps = steps
        self.checkpoint = folder / "checkpoint.npz"
        self.weights = folder / "weights.npz"
        self._key = seeded(seed, "training").word()
        self.nets = course.untrained(np.random.default_rng(self._key))
        self._learners = {name: Adam(net) for name, net in self.nets.items()}
        self.done = 0
        folder.mkdir(parents=True, exist_ok=True)
        if self.checkpoint.exists():
            self._resume(read_arrays(self.checkpoint))

    def train(self, jobs: int = WORKERS) -> Iterator[dict[str, float]]:
        """Yields each step's figures, once its checkpoint and weights are written."""
        with one_thread(), _workers(jobs) as spread:
            while self.done < self.steps:
                progress = self.done / self.steps
                *playing, learning = np.random.default_rng([self._key, self.done]).spawn(
                    WORKERS + 1
                )
                parts = list(spread(partial(_play, self.course, self.nets, progress), playing))
                experience = {
                    key: np.concatenate([part[key] for part in parts]) for key in parts[0]
                }
                figures = self.course.learn(self._learners, experience, progress, learning)
                self.done += 1
                write_arrays(self.weights, packed(self.nets))
                write_arrays(self.checkpoint, self._arrays())
                yield figures

    def _arrays(self) -> dict[str, Array]:
        arrays = {"plan": np.array([self._key, self.steps]), "done": np.array(self.done)}
        for name, learner in self._learners.items():
            arrays |= {f"{name}.{index}": each for index, each in enumerate(learner.arrays())}
        return arrays

    def _resume(self, saved: dict[str, Array]) -> None:
        own = self._arrays()
        if _shapes(saved) != _shapes(own) or (saved["plan"] != own["plan"]).any():
            raise BadInput(
                N_(
                    "%(file)s is from a run with another game, seed or number of steps. "
                    "Repeat those, or choose another folder."
                ),
                file=self.checkpoint,
            )
        for key, array in own.items():
            array[...] = saved[key]
        self.done = int(saved["done"])


def _shapes(arrays: dict[str, Array]) -> dict[str, tuple[int, ...]]:
    return {key: array.shape for key, array in arrays.items()}


def _play(course: Course, nets: Nets, progress: float, rng: np.random.Generator) -> Experience:
    with one_thread():
        return course.play(nets, progress, rng)


@contextmanager
def _workers(jobs: int) -> Iterator[Callable[..., Iterator[Any]]]:
    if jobs == 1:
        yield map
        return
    # Ctrl-C reaches every process of the terminal, and only this one should answer it.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(jobs, get_context("spawn"), signal.signal, deaf) as pool:
        yield pool.map
