"""Moves and events as chains that run backwards, so that copies of a game share their past."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64

from spieltisch.engine import bits

Json = dict[str, Any]

CHANCE: Final = -1
SPECTATOR: Final = 7
"""The seat number of someone who is not playing. An audience is a set of seats."""
EVERYONE: Final = 0xFF

# A move is one digit: its seat plus one, or from `_FIRST_DECK` on its deck, and then its choice.
_FIRST_DECK: Final = 8
_CHOICE_BITS: Final = 8
_DIGIT_BITS: Final = 12
_DIGITS: Final = 5
FULL: Final = 1 << (_DIGIT_BITS * (_DIGITS - 1))
"""From here on, a number has no room for another move."""


class Moves:
    """Five moves, as the digits of one number. An object for each would cost more than the move."""

    def __init__(self, before: Moves | None, digits: i64) -> None:
        self.before = before
        self.number: i64 = _DIGITS if before is None else before.number + _DIGITS
        self.digits = digits


class Event:
    def __init__(self, before: Event | None, audience: i64, data: Json) -> None:
        self.before = before
        self.number: i64 = 1 if before is None else before.number + 1
        self.audience = audience
        self.data = data


def with_move(digits: i64, seat: i64, choice: i64, deck: i64) -> i64:
    """A seat's action, or for `CHANCE` a card drawn from a deck."""
    mover = seat + 1
    if seat == CHANCE:
        mover = _FIRST_DECK + deck
    return digits << _DIGIT_BITS | mover << _CHOICE_BITS | choice


def count_moves(earlier: Moves | None, digits: i64) -> i64:
    count: i64 = 0 if earlier is None else earlier.number
    while digits != 0:
        digits >>= _DIGIT_BITS
        count += 1
    return count


def moves_until(earlier: Moves | None, digits: i64, known: i64 = 0) -> list[tuple[int, int, int]]:
    """The seat, choice and deck of each move after so many."""
    moves: list[tuple[int, int, int]] = []
    for _ in range(known, count_moves(earlier, digits)):
        if digits == 0 and earlier is not None:
            digits, earlier = earlier.digits, earlier.before
        mover = (digits & bits.first(_DIGIT_BITS)) >> _CHOICE_BITS
        choice = digits & bits.first(_CHOICE_BITS)
        if mover < _FIRST_DECK:
            moves.append((mover - 1, choice, 0))
        else:
            moves.append((CHANCE, choice, mover - _FIRST_DECK))
        digits >>= _DIGIT_BITS
    moves.reverse()
    return moves


def events_until(event: Event | None, after: Event | None = None) -> list[tuple[int, Json]]:
    events: list[tuple[int, Json]] = []
    known: i64 = 0 if after is None else after.number
    while event is not None and event.number > known:
        events.append((event.audience, event.data))
        event = event.before
    events.reverse()
    return events


def told_to(seat: i64, event: Event | None) -> list[Json]:
    events: list[Json] = []
    while event is not None:
        if (event.audience >> seat) & 1:
            events.append(event.data)
        event = event.before
    events.reverse()
    return events


def detached(data: Any) -> Any:
    """A deep copy of JSON data, so that a caller's edits cannot reach the game."""
    if isinstance(data, dict):
        return {key: detached(value) for key, value in data.items()}
    if isinstance(data, list):
        return [detached(value) for value in data]
    return data
