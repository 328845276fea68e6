"""The set of actions that a seat is offered, without a list to allocate."""

from typing import Any, Final

from mypy_extensions import i64, mypyc_attr

from spieltisch.engine import bits
from spieltisch.engine.features import Features
from spieltisch.engine.rng import Rng

_WIDTH: Final = 62
MAX_ACTIONS: Final = 4 * _WIDTH
_ACTIONS: Final[list[Any]] = list(range(MAX_ACTIONS))
"""As `Any`, so that compiled code hands the objects on without unpacking them."""


@mypyc_attr(free_list_len=1)
class ActionSet:
    def __init__(self) -> None:
        self.low: i64 = 0
        self.middle: i64 = 0
        self.high: i64 = 0
        self.extra: i64 = 0  # Room for later cards.

    def clear(self) -> None:
        self.low = 0
        self.middle = 0
        self.high = 0
        self.extra = 0

    def add(self, action: i64) -> None:
        if action < _WIDTH:
            self.low |= bits.only(action)
        elif action < 2 * _WIDTH:
            self.middle |= bits.only(action - _WIDTH)
        elif action < 3 * _WIDTH:
            self.high |= bits.only(action - 2 * _WIDTH)
        else:
            self.extra |= bits.only(action - 3 * _WIDTH)

    def add_each(self, verb: i64, arguments: i64) -> None:
        """Add `verb + argument` for each member of a set."""
        if verb < _WIDTH:
            room = _WIDTH - verb
            self.low |= (arguments & bits.first(room)) << verb
            self.middle |= arguments >> room
        elif verb < 2 * _WIDTH:
            room = 2 * _WIDTH - verb
            self.middle |= (arguments & bits.first(room)) << (verb - _WIDTH)
            self.high |= arguments >> room
        elif verb < 3 * _WIDTH:
            room = 3 * _WIDTH - verb
            self.high |= (arguments & bits.first(room)) << (verb - 2 * _WIDTH)
            self.extra |= arguments >> room
        else:
            self.extra |= arguments << (verb - 3 * _WIDTH)

    def has(self, action: i64) -> bool:
        if action < _WIDTH:
            return bits.has(self.low, action)
        if action < 2 * _WIDTH:
            return bits.has(self.middle, action - _WIDTH)
        if action < 3 * _WIDTH:
            return bits.has(self.high, action - 2 * _WIDTH)
        return bits.has(self.extra, action - 3 * _WIDTH)

    def size(self) -> i64:
        first = bits.count(self.low) + bits.count(self.middle)
        return first + bits.count(self.high) + bits.count(self.extra)

    def pick(self, rng: Rng) -> i64:
        low = bits.count(self.low)
        middle = low + bits.count(self.middle)
        high = middle + bits.count(self.high)
        size = high
        if self.extra != 0:  # It is mostly empty, and this is the hottest spot of a playout.
            size += bits.count(self.extra)
        index = rng.below(size)
        if index < low:
            return bits.nth(self.low, index)
        if index < middle:
            return _WIDTH + bits.nth(self.middle, index - low)
        if index < high:
            return 2 * _WIDTH + bits.nth(self.high, index - middle)
        return 3 * _WIDTH + bits.nth(self.extra, index - high)

    def write(self, mask: Features, size: i64) -> None:
        end = mask.filled + size
        mask.members(self.low, _WIDTH)
        mask.members(self.middle, _WIDTH)
        mask.members(self.high, _WIDTH)
        mask.members(self.extra, _WIDTH)
        mask.filled = end

    def listed(self) -> list[int]:
        found = _ACTIONS[: self.size()]  # At its full length, since a growing list is moved.
        filled = _fill(found, 0, 0, self.low)
        filled = _fill(found, filled, _WIDTH, self.middle)
        filled = _fill(found, filled, 2 * _WIDTH, self.high)
        _fill(found, filled, 3 * _WIDTH, self.extra)
        return found


def _fill(found: list[Any], filled: i64, offset: i64, members: i64) -> i64:
    while members != 0:
        found[filled] = _ACTIONS[offset + bits.lowest(members)]
        members = bits.without_lowest(members)
        filled += 1
    return filled
