"""The printed values that a game is played with: the persons' rats and the streets."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from . import packed
from .box import BOROUGH_SIZE, FIRST_PERSONS

_DISTANCES: Final = 16  # A coach house holds 14 cubes and the friend at most.


class GameBoard:
    """Never changes, so all copies of a game share it."""

    def __init__(self) -> None:
        self.boroughs: i64 = 0
        self.streets: list[list[str]] = []
        self.stand_in_rats = True
        self.stand_in_streets = True
        self.persons: i64 = 0  # The set of those that this revision of the rules plays with.
        self.person_rats: list[int] = []
        self.first_rats: i64 = 0  # Those of the first revision's persons again, as a row.
        self._reach: list[int] = []

    def put_rats(self, rats: list[int]) -> None:
        self.person_rats = rats
        for person in range(FIRST_PERSONS):
            self.first_rats = packed.add(self.first_rats, person, rats[person])

    def rats_on(self, persons: i64) -> i64:
        rats: i64 = 0
        while persons != 0:
            rats += self.person_rats[bits.lowest(persons)]
            persons = bits.without_lowest(persons)
        return rats

    def within(self, market: i64, streets: i64) -> i64:
        """The markets at most this many streets away."""
        return self._reach[market * _DISTANCES + streets]

    def lay_out(self, neighbours: list[int]) -> None:
        """Takes the set of neighbours of each market."""
        self.boroughs = len(neighbours) // BOROUGH_SIZE
        for market in range(len(neighbours)):
            reached = 1 << market
            for _ in range(_DISTANCES):
                self._reach.append(reached)
                for near in bits.listed(reached):
                    reached |= neighbours[near]
