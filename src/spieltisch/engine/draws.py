"""Where drawn cards come from. A draw is always uniform over the cards that are left."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.rng import STEP, Rng, scramble

MAX_DECKS: Final = 8
_TALLY_BITS: Final = 15
_TALLY: Final = (1 << _TALLY_BITS) - 1
_DECKS_PER_WORD: Final = 4


class Draws:
    def draw(self, deck: i64, cards: i64) -> i64:
        raise NotImplementedError

    def unveil(self) -> None:
        """The game is about to show a seat something that was hidden from it."""

    def copy(self) -> Draws:
        return self


class SeededDraws(Draws):
    """One stream per deck, so that a deal does not depend on draws from other decks."""

    def __init__(self, key: i64 = 0, offset: i64 = 0) -> None:
        self.key = key
        self.offset = offset
        # How often each deck was drawn from, packed so that a copy needs no list.
        self.low_tallies: i64 = 0
        self.high_tallies: i64 = 0

    def draw(self, deck: i64, cards: i64) -> i64:
        shift = (deck % _DECKS_PER_WORD) * _TALLY_BITS
        tallies = self.low_tallies if deck < _DECKS_PER_WORD else self.high_tallies
        tally = (tallies >> shift) & _TALLY
        tallies ^= (tally ^ ((tally + 1) & _TALLY)) << shift
        if deck < _DECKS_PER_WORD:
            self.low_tallies = tallies
        else:
            self.high_tallies = tallies
        word = scramble(scramble(self.offset + (tally * MAX_DECKS + deck) * STEP) ^ self.key)
        return bits.nth(cards, (word * bits.count(cards)) >> 32)

    def copy(self) -> Draws:
        twin = SeededDraws(self.key, self.offset)
        twin.low_tallies = self.low_tallies
        twin.high_tallies = self.high_tallies
        return twin


def fresh_draws(rng: Rng) -> Draws:
    return SeededDraws(rng.word(), rng.word())


class SecretDraws(Draws):
    """The operating system's randomness: there is no seed that could leak."""

    def draw(self, deck: i64, cards: i64) -> i64:
        return bits.nth(cards, secrets.randbelow(bits.count(cards)))


class Undecided(Exception):
    """Play cannot go on from what is known: a card must be drawn, or a secret shown.

    For a draw, the arguments are the deck and the list of possible cards.
    """


class ScriptedDraws(Draws):
    """Hands out the given cards in order, then stops the move with `Undecided`."""

    def __init__(self, cards: tuple[int, ...] = ()) -> None:
        self.cards = cards
        self.used: i64 = 0

    def draw(self, deck: i64, cards: i64) -> i64:
        if self.used == len(self.cards):
            raise Undecided(deck, bits.listed(cards))
        self.used += 1
        return self.cards[self.used - 1]

    def copy(self) -> Draws:
        return ScriptedDraws(self.cards[self.used :])


class NoDraws(Draws):
    """Stops a move at the first thing that its player could not foresee."""

    def draw(self, deck: i64, cards: i64) -> i64:
        raise Undecided(deck, bits.listed(cards))

    def unveil(self) -> None:
        raise Undecided


class RecordedDraws(Draws):
    """Asks a reader for each card, as `reader(deck, possible cards)`."""

    def __init__(self, reader: Callable[[int, list[int]], int]) -> None:
        self.reader = reader

    def draw(self, deck: i64, cards: i64) -> i64:
        return self.reader(deck, bits.listed(cards))

    def copy(self) -> Draws:
        # A copy made during a replay must not use up the record.
        return SeededDraws()
