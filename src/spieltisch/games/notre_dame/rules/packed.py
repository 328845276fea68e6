"""Rows of nine numbers from 0 to 15, held in one integer so that a copy needs no list."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits

NONE: Final = 15
BLANK: Final = 0xFFFFFFFFF
"""A row with `NONE` in every place."""


def get(row: i64, place: i64) -> i64:
    return (row >> (4 * place)) & 15


def add(row: i64, place: i64, amount: i64) -> i64:
    return row + amount * (1 << (4 * place))


def put(row: i64, place: i64, value: i64) -> i64:
    return row ^ ((get(row, place) ^ value) << (4 * place))


def members(row: i64, start: i64, stop: i64) -> i64:
    """The set of the values in these places."""
    found: i64 = 0
    for place in range(start, stop):
        found |= bits.only(get(row, place))
    return found & ~bits.only(NONE)


def listed(row: i64, start: i64, stop: i64) -> list[int]:
    """The values in these places, in order."""
    found: list[int] = []
    for place in range(start, stop):
        if get(row, place) != NONE:
            found.append(get(row, place))
    return found
