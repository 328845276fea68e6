"""What is stored of a table, as JSON. A field may be added with a default, but never changed."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from spieltisch.engine.errors import N_
from spieltisch.engine.history import Json
from spieltisch.server.errors import Refusal
from spieltisch.server.tables import tokens
from spieltisch.server.tables.schemas import ENDED, Line, SeatInfo, Status, TableInfo

Moves = tuple[tuple[int | str, str], ...]
"""As in a record, but in tuples, which the garbage collector soon leaves alone."""


class Cursor(NamedTuple):
    """How many turns were played, and how many events a seat had seen."""

    turns: int = 0
    events: int = 0


@dataclass
class Seat:
    name: str = ""
    token: str | None = None
    """Hashed."""
    heir: str | None = None
    """The hashed token at the previous table, whose holder has yet to come and sit down."""
    bot: str | None = None
    bot_seed: int = field(default_factory=lambda: secrets.randbits(31))
    fixed: bool = False
    auto_pass: bool = False
    quiet_in: int | None = None
    """The round in which the seat plays no further card."""
    prompt: int = 0
    update: int = 0
    last_move: Cursor = field(default_factory=Cursor)

    @property
    def has_person(self) -> bool:
        return self.token is not None or self.heir is not None

    @property
    def is_open(self) -> bool:
        return self.bot is None and not self.has_person


class Viewer(NamedTuple):
    seat: int | None = None
    is_creator: bool = False


@dataclass
class Metadata:
    game: str
    options: Json
    seats: list[Seat]
    created: float
    creator: str | None
    """The creator's hashed token."""
    creator_heir: str | None = None
    status: Status = "gathering"
    pace: float = 0
    open_log: bool = False
    guided: bool = False
    hints: bool = True
    draw_seats: bool = False
    went_back: int = 0
    imported: bool = False
    rematch: str | None = None
    spectator_update: int = 0
    # Copied from the game, so that a list of tables needs no replay.
    to_act: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    round: int = 0
    turns: int = 0

    @property
    def has_ended(self) -> bool:
        return self.status in ENDED

    @property
    def people(self) -> int:
        return sum(seat.has_person for seat in self.seats)

    def copy(self) -> Metadata:
        return replace(self, seats=[Seat(**vars(seat)) for seat in self.seats])

    def asks_person(self, seat: int | None) -> bool:
        return seat is not None and seat in self.to_act and self.seats[seat].bot is None

    def viewer(self, token: str | None) -> Viewer:
        if token is None:
            return Viewer()
        digest = tokens.hashed(token)
        for number, seat in enumerate(self.seats):
            if seat.token == digest:
                return Viewer(number)
        if self.creator == digest:
            return Viewer(is_creator=True)
        raise Refusal(401, N_("This link is not valid at this table. It may have been replaced."))

    def seat_of(self, token: str | None) -> int:
        seat = self.viewer(token).seat
        if seat is None:
            raise Refusal(401, N_("Only someone with a seat at this table can do that."))
        return seat

    def check_creator(self, token: str | None) -> None:
        if not self.viewer(token).is_creator:
            status = 401 if token is None else 403
            raise Refusal(status, N_("Only the creator of this table can do that."))

    def info(self, table_id: str) -> TableInfo:
        """`TableInfo` takes the fields that it names, and no others."""
        seats = [
            SeatInfo(name=seat.name, bot=seat.bot, person=seat.has_person, open=seat.is_open)
            for seat in self.seats
        ]
        return TableInfo.model_validate(vars(self) | {"id": table_id, "seats": seats})


@dataclass(frozen=True, slots=True)
class Turn:
    """The deal, or one seat's steps, with the draws that followed."""

    moves: Moves
    seat: int | None = None
    prompt: int | None = None
    """What the seat's person answered. `None` for a bot's move or an automatic pass."""
    chosen: bool = False
    """A person made it and had a choice."""

    @property
    def recorded(self) -> list[list[Any]]:
        return [list(move) for move in self.moves]

    @property
    def actions(self) -> list[str]:
        return [name for seat, name in self.moves if seat == self.seat]


@dataclass(frozen=True, slots=True)
class TalkEntry:
    line: Line
    key: str | None = None
