"""A table in memory. It is never changed once stored: each change is made on a draft."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from pydantic_core import to_json

from spieltisch.engine.title import Title
from spieltisch.games import find_title
from spieltisch.server.tables.metadata import Said, Sheet, Turn
from spieltisch.server.tables.schemas import Line, Notice, TableInfo
from spieltisch.server.tables.timeline import Play


@dataclass
class Table:
    id: str
    sheet: Sheet
    play: Play | None = None
    """`None` while seats are open: nothing is dealt before everybody has chosen a seat."""
    talk: list[Said] = field(default_factory=list)
    version: int = 0
    """Counts every change, secret ones too, so it must never leave the server."""

    @cached_property
    def title(self) -> Title:
        return find_title(self.sheet.game)

    @cached_property
    def info(self) -> TableInfo:
        """Ask only once the table is settled."""
        return self.sheet.info(self.id)

    @cached_property
    def info_json(self) -> bytes:
        return to_json(self.info)

    @property
    def turns(self) -> Sequence[Turn]:
        return self.play.turns if self.play else []

    def draft(self) -> Table:
        return replace(self, sheet=self.sheet.copy(), version=self.version + 1)

    def add_line(self, line: Line, key: str | None = None) -> None:
        self.talk = [*self.talk, Said(line, key)]

    def announce(
        self, kind: Notice, seat: int | None = None, text: str = "", key: str | None = None
    ) -> None:
        name = "" if seat is None else self.sheet.seats[seat].name
        self.add_line(Line(kind=kind, seat=seat, name=name, text=text, round=self.sheet.round), key)

    def differs_from(self, other: Table) -> bool:
        return (
            self.play is not other.play or self.talk is not other.talk or self.sheet != other.sheet
        )

    def settle(self, before: Table | None) -> None:
        """Bring the sheet up to date with the game, and number the seats' new decisions."""
        sheet, play = self.sheet, self.play
        if play is None:
            return
        if sheet.status == "abandoned":
            sheet.to_act = ()
        else:
            sheet.status = "over" if play.game.is_over else "playing"
            sheet.to_act = play.game.to_act
        sheet.winners, sheet.turns = play.game.winners, len(play.turns)
        sheet.round = play.round
        old = before.play if before else None
        if play is old:
            return
        for seat, mark in play.last_moves.items():
            sheet.seats[seat].last_move = mark
        afresh = old is None or len(play.turns) < len(old.turns)
        for seat, legal in play.legal.items():
            if afresh or seat == play.turns[-1].seat or (old and legal != old.legal.get(seat)):
                sheet.seats[seat].prompt += 1
