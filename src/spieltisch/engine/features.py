"""Writes a seat's knowledge into a vector, field after field."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from mypy_extensions import i64, mypyc_attr

from spieltisch.engine import bits

LARGEST: Final = 255
_IDLE_WRITERS: Final[dict[int, list["VectorWriter"]]] = {}


@mypyc_attr(free_list_len=1)
class Features:
    """Values are whole numbers from 0 to 255. They start at zero, and most stay so."""

    def __init__(self, size: i64) -> None:
        self.values: Final = bytearray(size)
        self.filled: i64 = 0

    def number(self, value: i64) -> None:
        if value > LARGEST:
            value = LARGEST
        _write(self.values, self.filled, value)
        self.filled += 1

    def numbers(self, row: i64, size: i64) -> None:
        """From a row with four bits for each, the first in the lowest."""
        values, start = self.values, self.filled
        for index in range(size):
            _write(values, start + index, (row >> (4 * index)) & 15)
        self.filled = start + size

    def flag(self, value: bool) -> None:
        if value:
            _write(self.values, self.filled, 1)
        self.filled += 1

    def members(self, members: i64, size: i64) -> None:
        if members != 0:
            _write_ones(self.values, self.filled, members)
        self.filled += size

    def one_of(self, index: i64, size: i64) -> None:
        """A negative index leaves the whole field at zero."""
        if index >= 0:
            self.put(index, 1)
        self.filled += size

    def put(self, index: i64, value: i64) -> None:
        """Into the field that is being written."""
        _write(self.values, self.filled + index, value)


def _write_ones(values: bytearray, start: i64, members: i64) -> None:
    while members != 0:
        _write(values, start + bits.lowest(members), 1)
        members &= members - 1


def _write(values: bytearray, index: i64, value: i64) -> None:
    # The masks show the C compiler that no big integer is needed, so it can inline this.
    values[index & 0xFFFFFFF] = value & LARGEST


class VectorWriter:
    """Makes NumPy vectors of one size, one at a time, through one view of the same bytes."""

    def __init__(self, size: i64) -> None:
        import numpy as np  # On first use, since pages need none and a browser is slow to load it.

        self.features = Features(size)
        self._blank = bytearray(size)
        view = np.frombuffer(self.features.values, np.uint8)
        self._widened: Callable[[], Any] = partial(view.astype, np.dtype(np.float32))

    def take(self) -> Any:
        """A new vector with what was written. The features start anew."""
        vector = self._widened()
        self.features.values[:] = self._blank
        self.features.filled = 0
        return vector


def idle_writers(size: int) -> list[VectorWriter]:
    """The same list for each size. Take a writer out to use it, so that no two threads share it."""
    return _IDLE_WRITERS.setdefault(size, [])
