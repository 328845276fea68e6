"""What a person can do with groups. Every method may raise `Refusal`."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import sqlalchemy as sa

from spieltisch.engine.errors import N_
from spieltisch.server import limits
from spieltisch.server.alerts.channels import Webhook
from spieltisch.server.clock import Clock
from spieltisch.server.errors import Refusal
from spieltisch.server.groups import membership, results
from spieltisch.server.groups.standings import Standing, standings
from spieltisch.server.limits import Throttle
from spieltisch.server.people import holdings
from spieltisch.server.people import rows as people_rows
from spieltisch.server.people.caller import Caller
from spieltisch.server.people.service import People
from spieltisch.server.storage.schema import groups, seasons, tables
from spieltisch.server.storage.store import Store
from spieltisch.server.tables import tokens

_MOST_TABLES = 200


class Season(NamedTuple):
    number: int
    name: str
    started: float


class Overview(NamedTuple):
    """For members alone."""

    id: str
    name: str
    invite: str
    founder: str
    me: str
    webhook: Webhook | None
    """For the founder alone: whoever has it can post there."""
    has_webhook: bool
    names: dict[str, str]
    """By member, former ones too."""
    members: list[str]
    keys: Sequence[tuple[str, str | None]]
    """The unfinished tables, with what the caller holds there."""
    seasons: list[Season]
    season: Season
    results: list[results.Result]
    standings: dict[tuple[str, int | None], list[Standing]]


class Groups:
    def __init__(self, store: Store, people: People, clock: Clock, rate_limit: bool) -> None:
        self._store, self._people, self._clock = store, people, clock
        self._new_groups = Throttle(limits.NEW_PEOPLE, clock, rate_limit)

    async def listed(self, caller: Caller) -> list[tuple[str, str]]:
        return await self._store.read(membership.groups_of, caller.digest) if caller.key else []

    async def found(self, caller: Caller, name: str, own_name: str, key: str | None) -> str:
        self._new_groups.take(caller.address)
        group_id, now = tokens.new_id(key), self._clock.now()

        def found(db: sa.Connection, person: str) -> None:
            if db.scalar(sa.select(groups.c.id).filter_by(id=group_id)):
                return
            people_rows.ensure_person(db, caller, now, own_name)
            row = {"id": group_id, "name": name, "invite": tokens.new_id(), "founder": ""}
            db.execute(groups.insert().values(row))
            db.execute(seasons.insert().values(group_id=group_id, number=1, name="", started=now))
            _update(db, group_id, founder=membership.join(db, group_id, person, own_name, now))

        await self._people.as_person(caller, found)
        return group_id

    async def invitation(self, group_id: str, invite: str) -> str:
        """The group's name."""
        return await self._store.read(_invited, group_id, invite)

    async def join(self, caller: Caller, group_id: str, invite: str, name: str) -> None:
        def join(db: sa.Connection, person: str) -> None:
            _invited(db, group_id, invite)
            people_rows.ensure_person(db, caller, self._clock.now(), name)
            membership.join(db, group_id, person, name, self._clock.now())

        await self._people.as_person(caller, join)

    async def is_member(self, caller: Caller, group_id: str) -> bool:
        with suppress(Refusal):
            return bool(await self._store.read(_as_member, caller, group_id))
        return False

    async def check_member(self, caller: Caller, group_id: str) -> None:
        await self._store.read(_as_member, caller, group_id)

    async def overview(self, caller: Caller, group_id: str, season: str) -> Overview:
        return await self._store.read(_overview, caller, group_id, season)

    async def remove(self, caller: Caller, group_id: str, member: str) -> None:
        """Oneself, or as the founder anybody."""

        def remove(db: sa.Connection) -> None:
            group, me = _as_member(db, caller, group_id)
            if member != me:
                _check_founder(group, me)
            if tokens.could_be_id(member):
                membership.leave(db, group_id, member)

        await self._store.transact(remove)

    async def renew_link(self, caller: Caller, group_id: str) -> None:
        await self._as_founder(
            caller, group_id, lambda db: _update(db, group_id, invite=tokens.new_id())
        )

    async def set_webhook(self, caller: Caller, group_id: str, webhook: Webhook | None) -> None:
        text = webhook and webhook.model_dump_json()
        await self._as_founder(caller, group_id, lambda db: _update(db, group_id, webhook=text))

    async def start_season(self, caller: Caller, group_id: str, number: int, name: str) -> None:
        """Only the next one, so a repeated request does nothing."""

        def start(db: sa.Connection) -> None:
            if number > limits.SEASONS_PER_GROUP:
                sentence = N_("A group may have at most %(most)s seasons.")
                raise Refusal(409, sentence, most=limits.SEASONS_PER_GROUP)
            if number == len(_seasons(db, group_id)) + 1:
                row = {"group_id": group_id, "number": number, "name": name}
                db.execute(seasons.insert().values(**row, started=self._clock.now()))

        await self._as_founder(caller, group_id, start)

    async def _as_founder(
        self, caller: Caller, group_id: str, work: Callable[[sa.Connection], None]
    ) -> None:
        def checked(db: sa.Connection) -> None:
            _check_founder(*_as_member(db, caller, group_id))
            work(db)

        await self._store.transact(checked)


def _group(db: sa.Connection, group_id: str) -> sa.Row[Any]:
    query = groups.select().filter_by(id=group_id)
    if not tokens.could_be_id(group_id) or (row := db.execute(query).first()) is None:
        raise Refusal(404, N_("There is no such group."))
    return row


def _invited(db: sa.Connection, group_id: str, invite: str) -> str:
    group = _group(db, group_id)
    if not secrets.compare_digest(invite.encode(errors="replace"), group.invite.encode()):
        raise Refusal(
            403, N_("This link does not open the group. Ask a member for the current one.")
        )
    return str(group.name)


def _as_member(db: sa.Connection, caller: Caller, group_id: str) -> tuple[sa.Row[Any], str]:
    group = _group(db, group_id)
    if (me := membership.member_id(db, group_id, caller.digest)) is None:
        raise Refusal(403, N_("Only members of this group can do that."))
    return group, me


def _check_founder(group: sa.Row[Any], me: str) -> None:
    if me != group.founder:
        raise Refusal(403, N_("Only the founder of this group can do that."))


def _update(db: sa.Connection, group_id: str, **values: object) -> None:
    db.execute(groups.update().filter_by(id=group_id).values(**values))


def _seasons(db: sa.Connection, group_id: str) -> list[Season]:
    query = seasons.select().filter_by(group_id=group_id).order_by(seasons.c.number)
    return [Season(row.number, row.name, row.started) for row in db.execute(query)]


def _overview(db: sa.Connection, caller: Caller, group_id: str, number: str) -> Overview:
    group, me = _as_member(db, caller, group_id)
    everybody, all_seasons = membership.of_group(db, group_id), _seasons(db, group_id)
    season = next((each for each in all_seasons if str(each.number) == number), all_seasons[-1])
    found = results.of_season(db, group_id, season.number)
    unfinished = sa.select(tables.c.id).filter_by(group_id=group_id, ended=False)
    keys = [
        (table_id, held)
        for table_id in db.scalars(unfinished.limit(_MOST_TABLES)).all()
        for held in [*holdings.at_table(db, caller.digest, table_id), None]
    ]
    is_shown = group.webhook and me == group.founder
    return Overview(
        id=group_id,
        name=group.name,
        invite=group.invite,
        founder=group.founder,
        me=me,
        webhook=Webhook.model_validate_json(group.webhook) if is_shown else None,
        has_webhook=bool(group.webhook),
        names={row.id: row.name for row in everybody},
        members=[row.id for row in everybody if not row.has_left],
        keys=keys,
        seasons=all_seasons,
        season=season,
        results=found,
        standings=standings(found),
    )
