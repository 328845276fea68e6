"""Moves and events as chains that run backwards, so that copies of a game share their past."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64

Json = dict[str, Any]

CHANCE: Final = -1
SPECTATOR: Final = 7
"""The seat number of someone who is not playing. An audience is a set of seats."""
EVERYONE: Final = 0xFF


class Move:
    """A seat's action, or for `CHANCE` a card drawn from a deck."""

    def __init__(self, before: Move | None, seat: i64, choice: i64, deck: i64) -> None:
        self.before = before
        self.seat = seat
        self.choice = choice
        self.deck = deck


class Event:
    def __init__(self, before: Event | None, audience: i64, data: Json) -> None:
        self.before = before
        self.number: i64 = 1 if before is None else before.number + 1
        self.audience = audience
        self.data = data


def moves_until(move: Move | None, after: Move | None = None) -> list[tuple[int, int, int]]:
    moves: list[tuple[int, int, int]] = []
    while move is not None and move is not after:
        moves.append((move.seat, move.choice, move.deck))
        move = move.before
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
