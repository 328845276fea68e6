"""A group's results. Each is stored with its game's last move, and outlasts the table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa
from pydantic import TypeAdapter

from spieltisch.server.groups import membership
from spieltisch.server.people import holdings
from spieltisch.server.storage.schema import results, seasons
from spieltisch.server.tables.model import Table

Mark = Literal["hints", "take-backs", "stand-in", "house-rules"]


@dataclass(frozen=True)
class Entrant:
    """A member, a guest with a name, or a bot."""

    member: str | None
    guest: str
    bot: str | None
    has_won: bool
    score: int | None


@dataclass(frozen=True)
class Result:
    table_id: str
    game: str
    ended: float
    entrants: list[Entrant]
    """By seat."""
    marks: list[Mark]

    @property
    def counts(self) -> bool:
        """Or the standings would go to whoever beats most bots."""
        return sum(entrant.member is not None for entrant in self.entrants) > 1


_RESULT = TypeAdapter(Result)


def store(db: sa.Connection, table: Table) -> None:
    """Or drops it, for a game that was taken back from its end."""
    meta = table.meta
    db.execute(results.delete().where(results.c.table_id == table.id))
    season = db.scalar(
        sa.select(sa.func.max(seasons.c.number)).where(seasons.c.group_id == meta.group)
    )
    if meta.status != "over" or season is None:
        return
    assert table.timeline is not None
    assert meta.ended is not None
    scores, members = table.title.scores(table.timeline.game.view(None)), _members(db, table)
    entrants = [
        Entrant(
            member=members.get(number),
            guest="" if number in members else seat.name,
            bot=None if seat.has_person else seat.bot,
            has_won=number in meta.winners,
            score=None if scores is None else scores[number],
        )
        for number, seat in enumerate(meta.seats)
    ]
    result = Result(table.id, meta.game, meta.ended, entrants, sorted(set(_marks(table))))
    row = {"table_id": table.id, "group_id": meta.group, "season": season, "ended": meta.ended}
    db.execute(results.insert().values(**row, result=_RESULT.dump_json(result).decode()))


def of_season(db: sa.Connection, group_id: str, season: int) -> list[Result]:
    """The oldest first."""
    query = sa.select(results.c.result).filter_by(group_id=group_id, season=season)
    return list(map(_RESULT.validate_json, db.scalars(query.order_by(results.c.ended))))


def _members(db: sa.Connection, table: Table) -> dict[int, str]:
    """By seat. Where a member's device holds several seats, their names say who sat there."""
    everybody = [row for row in membership.of_group(db, table.meta.group or "") if not row.has_left]
    by_person = {row.person_id: row.id for row in everybody}
    by_name = {row.name.casefold(): row.id for row in everybody}
    holder = {
        number: by_person[person]
        for person, digest in holdings.holders(db, table.id)
        for number, seat in enumerate(table.meta.seats)
        if person in by_person and digest in seat.digests
    }
    held = Counter(holder.values())
    found = {number: member for number, member in holder.items() if held[member] == 1}
    for number in sorted(holder.keys() - found.keys()):
        named = by_name.get(table.meta.seats[number].name.casefold())
        if named is not None and named not in found.values():
            found[number] = named
    return found


def _marks(table: Table) -> Iterator[Mark]:
    if table.meta.options.keys() & table.title.house_rules:
        yield "house-rules"
    if table.meta.went_back:
        yield "take-backs"
    for line in table.lines:
        is_person = line.seat is not None and table.meta.seats[line.seat].has_person
        if line.kind == "hint":
            yield "hints"
        elif line.kind in ("bot-plays", "timed-out") and is_person:
            yield "stand-in"
