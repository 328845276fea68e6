"""What pages and the JSON API can do. Every method may raise `Refusal`.

Those that return bytes return the state of the token's holder, as JSON.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

import sqlalchemy as sa
from pydantic import ValidationError

from spieltisch.engine import records
from spieltisch.engine.errors import N_, BadRecord
from spieltisch.engine.game import Game
from spieltisch.engine.history import Json
from spieltisch.games import find_title, game_names
from spieltisch.server import limits
from spieltisch.server.autoplay.scheduler import Scheduler
from spieltisch.server.clock import Clock
from spieltisch.server.errors import Refusal, damaged_table
from spieltisch.server.limits import Throttle
from spieltisch.server.settings import Settings
from spieltisch.server.storage import rows
from spieltisch.server.storage.store import Store
from spieltisch.server.tables import schemas, tokens, visibility
from spieltisch.server.tables.commands import creation, moves, seating
from spieltisch.server.tables.model import Table
from spieltisch.server.tables.presence import Presence
from spieltisch.server.tables.repository import Repository

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
Command = Callable[[Table, str | None, *Ts], None]
WAIT_SECONDS = 20


class TableService:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: Store,
        repository: Repository,
        presence: Presence,
        scheduler: Scheduler,
    ) -> None:
        self._settings, self._clock, self._store = settings, clock, store
        self._repository, self._presence, self._scheduler = repository, presence, scheduler
        self._defaults = _default_options(settings)
        self._new_tables = Throttle(limits.NEW_TABLES, clock, settings.rate_limit)
        self._talk = Throttle(limits.TALK, clock, settings.rate_limit)
        self._is_shut_down = False

    def shutdown(self) -> None:
        self._is_shut_down = True
        for table in self._repository.watched():
            self._repository.notify(table.id)

    def offer(self) -> schemas.Offer:
        games = [
            schemas.GameInfo(
                name=title.name,
                players=list(title.player_counts),
                options={name: list(values) for name, values in title.choices.items()},
                phrases=list(title.phrases),
            )
            for title in map(find_title, game_names())
        ]
        return schemas.Offer(games=games, bots=list(self._settings.offered_bots))

    async def snapshot(self, table_id: str, token: str | None) -> visibility.Snapshot:
        """All that a page may show to the holder of this token."""
        table = await self._repository.read(table_id)
        return visibility.snapshot(table, table.meta.viewer(token), self._presence.seats(table_id))

    async def pulse(self, table_id: str, hello: schemas.Hello) -> Json:
        """What a brief live connection would say, for a client that cannot open one."""
        table = await self._repository.read(table_id)
        seat = table.meta.viewer(hello.token).seat
        if not hello.away:
            self._presence.touch(table_id, seat)
            self._scheduler.schedule(table, bots=False)
        return {"update": visibility.update(table, seat), "present": self._presence.seats(table_id)}

    def default_options(self, game: str) -> Json:
        return self._defaults.get(game, {})

    async def state(self, table_id: str, token: str | None, since: int, talk_since: int) -> bytes:
        table = await self._repository.read(table_id)
        return visibility.state(table, table.meta.viewer(token).seat, since, talk_since)

    async def wait_for_turn(self, table_id: str, token: str | None) -> None:
        with self._repository.subscribe(table_id) as changed, suppress(TimeoutError):
            async with self._clock.timeout(WAIT_SECONDS):
                while not self._is_shut_down:
                    changed.clear()
                    meta = (await self._repository.read(table_id)).meta
                    if meta.has_ended or meta.asks_person(meta.viewer(token).seat):
                        return
                    await changed.wait()

    async def summaries(self, keys: Sequence[schemas.Key]) -> schemas.Summaries:
        """From what is stored, without a replay."""
        found = await self._store.read(lambda db: [_summary(db, key) for key in keys])
        listed = [summary for summary in found if summary is not None]
        listed.sort(key=lambda s: (not s.waiting, s.table.status in schemas.ENDED, -s.created))
        gone = [key.id for key, summary in zip(keys, found, strict=True) if summary is None]
        return schemas.Summaries(tables=listed, gone=gone)

    async def record(self, table_id: str) -> Json:
        """From what is stored, so even a table that no longer replays gives its moves."""
        return visibility.record(*await self._stored(rows.record_parts, table_id))

    async def history(self, table_id: str) -> list[Game]:
        """A finished game after the deal, and after each move."""
        steps = records.steps(await self.record(table_id), find_title)
        try:
            return await asyncio.to_thread(lambda: [game.copy() for game in steps])
        except BadRecord:
            raise damaged_table() from None

    async def create(self, request: schemas.NewTable, address: str) -> schemas.Created:
        defaults, bots = self.default_options(request.game), self._settings.offered_bots
        table, created = creation.new_table(request, defaults, bots, self._clock.now())
        await self._check_capacity(address)
        await self._repository.add(table)
        return created

    async def open_record(self, data: bytes, address: str) -> schemas.Created:
        self._new_tables.take(address)
        table, created = await asyncio.to_thread(creation.from_record, data, self._clock.now())
        await self._repository.add(table)
        return created

    async def rematch(
        self, table_id: str, token: str | None, address: str, changes: Json | None = None
    ) -> schemas.Rematch:
        # Each of these steps can be repeated, so a crash between them does no harm.
        old = await self._repository.change(table_id, seating.propose_rematch, token)
        new_id = old.meta.rematch
        assert new_id is not None
        assert token is not None
        if await self._store.read(rows.version, new_id) is None:
            await self._check_capacity(address)
            options = creation.changed_options(old, changes, self.default_options(old.meta.game))
            await self._repository.add(creation.rematch_of(old, new_id, options, self._clock.now()))
        new = await self._repository.change(new_id, seating.inherit, token)
        new_token = tokens.successor(token, new_id)
        return schemas.Rematch(id=new_id, seat=new.meta.viewer(new_token).seat, token=new_token)

    async def claim(self, table_id: str, request: schemas.Claim) -> schemas.Seated:
        new = tokens.new_token()
        table = await self._repository.change(table_id, seating.claim, request, new)
        return schemas.Seated(id=table_id, seat=table.meta.seat_of(new), token=new)

    async def relink(self, table_id: str, token: str | None, seat: int) -> schemas.Seated:
        new, command = tokens.new_token(), self._rate_limited(seating.relink)
        table = await self._repository.change(table_id, command, token, seat, new)
        return schemas.Seated(id=table_id, seat=table.meta.seat_of(new), token=new)

    async def move(
        self, table_id: str, token: str | None, request: schemas.Move, since: int, talk_since: int
    ) -> bytes:
        table = await self._repository.change(table_id, moves.move, token, request)
        seat = table.meta.seat_of(token)
        self._presence.touch(table_id, seat)
        self._scheduler.schedule(table, bots=False)
        return visibility.state(table, seat, since, talk_since)

    async def execute(
        self, table_id: str, token: str | None, command: Command[*Ts], *arguments: *Ts
    ) -> bytes:
        table = await self._repository.change(table_id, command, token, *arguments)
        return visibility.state(table, table.meta.viewer(token).seat)

    async def say(self, table_id: str, token: str | None, request: schemas.Say) -> bytes:
        return await self.execute(table_id, token, self._rate_limited(moves.say), request)

    async def hand_over(
        self, table_id: str, token: str | None, seat: int, bot: str | None
    ) -> bytes:
        command = self._rate_limited(seating.hand_over)
        return await self.execute(table_id, token, command, seat, bot, self._settings.offered_bots)

    async def delete(self, table_id: str, token: str | None) -> None:
        # From the metadata alone, so that a table with damaged moves can be deleted too.
        (await self._stored(rows.metadata_of, table_id)).check_creator(token)
        await self._repository.delete(table_id)

    async def _stored(self, query: Callable[[sa.Connection, str], T], table_id: str) -> T:
        try:
            return await self._store.read(query, table_id)
        except ValidationError:
            raise damaged_table() from None

    def _rate_limited(self, command: Command[*Ts]) -> Command[*Ts]:
        """A command that adds a line of talk, or a notice, counts against the rate of talk."""

        def counted(table: Table, token: str | None, /, *arguments: *Ts) -> None:
            command(table, token, *arguments)
            self._talk.take(token)

        return counted

    async def _check_capacity(self, address: str) -> None:
        self._new_tables.take(address)
        limit = self._settings.max_tables
        if self._settings.rate_limit and await self._store.read(rows.unfinished) >= limit:
            raise Refusal(429, N_("This server has too many unfinished games to start another."))


def _default_options(settings: Settings) -> dict[str, Json]:
    return {
        title.name: {"components": title.read_components(settings.components)}
        for title in map(find_title, game_names())
        if title.has_components and settings.components is not None
    }


def _summary(connection: sa.Connection, key: schemas.Key) -> schemas.Summary | None:
    try:
        meta = rows.metadata_of(connection, key.id)
        seat = meta.viewer(key.token).seat
        events = []
        if seat is not None and not meta.has_ended:
            events = rows.events_since(connection, key.id, meta.seats[seat].last_move.turns)
    except (Refusal, ValidationError):
        return None
    return visibility.summary(key.id, meta, seat, events)
