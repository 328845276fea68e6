"""Many games that move in step, with arrays going in and out. See docs/batches.md."""

import copy
import operator
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spieltisch.engine import slots
from spieltisch.engine.errors import BadInput, IllegalAction, brief
from spieltisch.engine.features import Features
from spieltisch.engine.game import Game
from spieltisch.engine.rng import seeded
from spieltisch.engine.setting import Setting
from spieltisch.engine.slots import Rows, Slot

MAX_SIZE = 100_000
_BLOCK = 128
"""Games that are observed in one go. Their bytes stay in the processor's cache until widened."""


def checked_size(size: Any) -> int:
    if isinstance(size, bool) or not hasattr(size, "__index__") or not 1 <= size <= MAX_SIZE:
        raise BadInput(f"A batch holds 1 to {MAX_SIZE:,} games, not {brief(size)}.")
    return operator.index(size)


class Batch:
    """Made by `spieltisch.new_batch`. Each step overwrites its three arrays."""

    def __init__(self, setting: Setting, empty_slots: list[Slot], seed: int) -> None:
        self._setting, self._slots = setting, empty_slots
        self.size, self.players = len(empty_slots), setting.players
        self.num_actions: int = setting.num_actions
        self.seats = np.zeros(self.size, np.int64)
        self.observations = np.zeros((self.size, setting.observation_size), np.float32)
        self.masks = np.zeros((self.size, self.num_actions), np.bool_)
        self.ended: dict[int, Game] = {}
        """The games that the last step finished, by their index."""
        for index, slot in enumerate(empty_slots):
            slot.rng = seeded(seed, f"batch {index}")
        for block, rows in self._blocks():
            slots.start(empty_slots[block], rows)

    def step(self, actions: Any) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """One action for each game. Returns each seat's reward, and which games ended."""
        checked, self.ended = self._checked(actions), {}
        for block, rows in self._blocks():
            for index, game in slots.play(self._slots[block], checked[block], rows).items():
                self.ended[block.start + index] = game
        rewards = np.zeros((self.size, self.players), np.float32)
        done = np.zeros(self.size, np.bool_)
        for index, game in self.ended.items():
            rewards[index] = self._setting.title.shares(game.winners, self.players)
            done[index] = True
        return rewards, done

    def game(self, index: int) -> Game:
        """A copy, which will draw the same cards. It has no record."""
        if not -self.size <= index < self.size:
            raise IndexError(f"The games are 0 to {self.size - 1}, not {brief(index)}.")
        return self._slots[index].game.copy()

    def __copy__(self) -> "Batch":
        """A shallow one would share its games."""
        return copy.deepcopy(self)

    def __len__(self) -> int:
        return self.size

    def __repr__(self) -> str:
        return f"<Batch of {self.size} {self._setting.title.name}, {self.players} players>"

    def _checked(self, actions: Any) -> list[int]:
        try:
            given = np.asarray(actions)
        except ValueError:  # Lists of unequal lengths.
            given = np.asarray(actions, object)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise IllegalAction(
                f"A step takes one whole number for each game, in the shape ({self.size},), "
                f"not {given.dtype} in the shape {given.shape}."
            )
        listed: list[int] = given.tolist()
        if (index := slots.first_illegal(self._slots, listed, self.num_actions)) >= 0:
            try:
                self.game(index).apply(self._slots[index].seat, listed[index])
            except IllegalAction as error:
                raise IllegalAction(f"Game {index}: {error}", error.reason) from None
        return listed

    def _blocks(self) -> Iterator[tuple[slice, Rows]]:
        """The caller fills each block's rows, which then go into the arrays."""
        for start in range(0, self.size, _BLOCK):
            block = slice(start, min(start + _BLOCK, self.size))
            rows = Rows(self._setting, block.stop - start)
            yield block, rows
            _widen(rows.seats, self.seats[block])
            _widen(rows.observations, self.observations[block])
            _widen(rows.masks, self.masks[block])


def _widen(written: Features, array: NDArray[Any]) -> None:
    array[...] = np.frombuffer(written.values, np.uint8).reshape(array.shape)
