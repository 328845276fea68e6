"""A small seeded generator that gives the same numbers compiled and interpreted."""

from __future__ import annotations

import hashlib
import operator
from typing import Any, Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.errors import N_, BadInput, brief

WORD: Final = 0xFFFFFFFF
STEP: Final = 0x9E3779B9


def scramble(word: i64) -> i64:
    # Both factors are below 2**31, so no product overflows 64 bits.
    word &= WORD
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & WORD
    word = ((word ^ (word >> 15)) * 0x735A2D97) & WORD
    return word ^ (word >> 15)


class Rng:
    def __init__(self, key: i64 = 0, counter: i64 = 0) -> None:
        self.key = key
        self.counter = counter

    def word(self) -> i64:
        self.counter = (self.counter + STEP) & WORD
        return scramble(scramble(self.counter) ^ self.key)

    def below(self, limit: i64) -> i64:
        return (self.word() * limit) >> 32

    def pick(self, members: i64) -> i64:
        """One member of a set that is not empty."""
        return bits.nth(members, self.below(bits.count(members)))

    def pick_many(self, members: i64, size: i64) -> i64:
        """A subset of this size, or the whole set if it is smaller."""
        picked: i64 = 0
        while size > 0 and picked != members:
            picked |= bits.only(self.pick(members & ~picked))
            size -= 1
        return picked

    def shuffle(self, items: list[Any]) -> None:
        for last in range(i64(1), i64(len(items))):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]

    def by_weight(self, weights: list[float]) -> i64:
        """An index, each as often as its share of the weights. At least one is above zero."""
        left = sum(weights) * float(self.word()) / (WORD + 1)
        index: i64 = 0
        while left >= weights[index]:
            left -= weights[index]
            index += 1
        return index


def seeded(seed: Any, purpose: str) -> Rng:
    """A generator for any whole number.

    The purpose keeps equal seeds apart: a bot seeded like its game must not foresee the deal.
    """
    try:
        number = operator.index(seed)
    except TypeError:
        raise BadInput(N_("A seed is a whole number, not %(given)s."), given=brief(seed)) from None
    digest = hashlib.blake2b(f"{purpose}:{hex(number)}".encode(), digest_size=8).digest()
    return Rng(int.from_bytes(digest[:4], "big"), int.from_bytes(digest[4:], "big"))
