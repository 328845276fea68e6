"""What pages and the JSON API can do. Every method may raise `Refusal`.

Those that return bytes return the state of the token's holder, as JSON.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import sqlalchemy as sa

from spieltisch.engine import records
from spieltisch.engine.errors import N_, BadRecord
from spieltisch.engine.game import Game
from spieltisch.engine.history import Json, detached
from spieltisch.games import find_title, game_names
from spieltisch.server import limits
from spieltisch.server.errors import Refusal, damaged_table, no_such_table
from spieltisch.server.limits import Throttle
from spieltisch.server.runtime import Runtime
from spieltisch.server.settings import Settings
from spieltisch.server.storage import rows
from spieltisch.server.tables import schemas, tokens, visibility
from spieltisch.server.tables.commands import creation, moves, seating
from spieltisch.server.tables.model import Table
from spieltisch.server.tables.snapshot import Snapshot

T = TypeVar("T")
WAIT_SECONDS = 20


class TableService:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._defaults = _default_options(settings)
        self.runtime = Runtime(settings)
        self._repository, self._store = self.runtime.repository, self.runtime.store
        self._new_tables = Throttle(limits.NEW_TABLES, settings.rate_limit)
        self._talk = Throttle(limits.TALK, settings.rate_limit)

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
        return schemas.Offer(games=games, bots=list(self.settings.offered_bots))

    def default_options(self, game: str) -> Json:
        return dict(detached(self._defaults.get(game, {})))

    async def snapshot(self, table_id: str, token: str | None) -> Snapshot:
        """All that a page may show to the holder of this token."""
        table = await self._repository.read(table_id)
        return visibility.snapshot(
            table, table.meta.viewer(token), self.runtime.presence.seats(table_id)
        )

    async def state(
        self, table_id: str, token: str | None, since: int = 0, talk_since: int = 0
    ) -> bytes:
        table = await self._repository.read(table_id)
        return visibility.state(table, table.meta.viewer(token).seat, since, talk_since)

    async def wait_for_turn(self, table_id: str, token: str | None) -> None:
        with self._repository.subscribe(table_id) as changed, suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                while not self.runtime.is_closing:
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
        return visibility.record(*await self._stored(rows.past, table_id))

    async def history(self, table_id: str) -> list[Game]:
        """A finished game after the deal, and after each move."""
        steps = records.steps(await self.record(table_id), find_title)
        try:
            return await asyncio.to_thread(lambda: [game.copy() for game in steps])
        except BadRecord:
            raise damaged_table() from None

    async def create(self, request: schemas.NewTable, address: str = "") -> schemas.Created:
        defaults = self.default_options(request.game)
        table, created = creation.new_table(request, defaults, self.settings.offered_bots)
        await self._make_room(address)
        await self._repository.add(table)
        return created

    async def open_record(self, data: bytes, address: str = "") -> schemas.Created:
        self._new_tables.take(address)
        table, created = await asyncio.to_thread(creation.from_record, data)
        await self._repository.add(table)
        return created

    async def rematch(self, table_id: str, token: str | None, address: str = "") -> schemas.Rematch:
        # Each of these steps can be repeated, so a crash between them does no harm.
        old = await self._repository.change(
            table_id, lambda table: seating.propose_rematch(table, token)
        )
        new_id = old.meta.rematch
        assert new_id is not None
        assert token is not None
        if await self._store.read(rows.version, new_id) is None:
            await self._make_room(address)
            await self._repository.add(creation.rematch_of(old, new_id))
        new = await self._repository.change(new_id, lambda table: seating.inherit(table, token))
        new_token = tokens.successor(token, new_id)
        return schemas.Rematch(id=new_id, seat=new.meta.viewer(new_token).seat, token=new_token)

    async def claim(self, table_id: str, request: schemas.Claim) -> schemas.Seated:
        return await self._seat(table_id, lambda table, new: seating.claim(table, request, new))

    async def relink(self, table_id: str, token: str | None, seat: int) -> schemas.Seated:
        def edit(table: Table, new_token: str) -> None:
            seating.relink(table, token, seat, new_token)
            self._talk.take(token)  # Its notice is a line of talk too.

        return await self._seat(table_id, edit)

    async def move(
        self,
        table_id: str,
        token: str | None,
        request: schemas.Move,
        since: int = 0,
        talk_since: int = 0,
    ) -> bytes:
        table = await self._repository.change(
            table_id, lambda draft: moves.move(draft, token, request)
        )
        seat = table.meta.seat_of(token)
        self.runtime.presence.notice(table_id, seat)
        self.runtime.driver.schedule(table, bots=False)
        return visibility.state(table, seat, since, talk_since)

    async def go_back(self, table_id: str, token: str | None, to: int) -> bytes:
        return await self._edit(table_id, token, lambda table: moves.go_back(table, token, to))

    async def say(self, table_id: str, token: str | None, request: schemas.Say) -> bytes:
        def edit(table: Table) -> None:
            moves.say(table, table.meta.seat_of(token), request)
            self._talk.take(token)

        return await self._edit(table_id, token, edit)

    async def change_seat(
        self, table_id: str, token: str | None, request: schemas.SeatChange
    ) -> bytes:
        return await self._edit(
            table_id, token, lambda table: seating.change_seat(table, token, request)
        )

    async def change_table(
        self, table_id: str, token: str | None, request: schemas.TableChange
    ) -> bytes:
        return await self._edit(
            table_id, token, lambda table: seating.change_table(table, token, request)
        )

    async def hand_over(
        self, table_id: str, token: str | None, seat: int, bot: str | None
    ) -> bytes:
        def edit(table: Table) -> None:
            seating.hand_over(table, token, seat, bot, self.settings.offered_bots)
            self._talk.take(token)

        return await self._edit(table_id, token, edit)

    async def abandon(self, table_id: str, token: str | None) -> bytes:
        return await self._edit(table_id, token, lambda table: seating.abandon(table, token))

    async def delete(self, table_id: str, token: str | None) -> None:
        # From the metadata alone, so that a table with damaged moves can be deleted too.
        (await self._stored(rows.metadata_of, table_id)).check_creator(token)
        await self._repository.delete(table_id)

    async def check_health(self) -> None:
        await self._store.read(rows.ping)

    async def _stored(self, query: Callable[[sa.Connection, str], T | None], table_id: str) -> T:
        try:
            found = await self._store.read(query, table_id)
        except ValueError:
            raise damaged_table() from None
        if found is None:
            raise no_such_table()
        return found

    async def _edit(self, table_id: str, token: str | None, edit: Callable[[Table], None]) -> bytes:
        table = await self._repository.change(table_id, edit)
        return visibility.state(table, table.meta.viewer(token).seat)

    async def _seat(self, table_id: str, edit: Callable[[Table, str], None]) -> schemas.Seated:
        token = tokens.new_token()
        table = await self._repository.change(table_id, lambda draft: edit(draft, token))
        return schemas.Seated(id=table_id, seat=table.meta.seat_of(token), token=token)

    async def _make_room(self, address: str) -> None:
        self._new_tables.take(address)
        limit = self.settings.max_tables
        if self.settings.rate_limit and await self._store.read(rows.unfinished) >= limit:
            raise Refusal(429, N_("This server has too many unfinished games to start another."))


def _default_options(settings: Settings) -> dict[str, Json]:
    if settings.components is None:
        return {}
    return {
        title.name: {"components": title.read_components(settings.components)}
        for title in map(find_title, game_names())
        if title.has_components
    }


def _summary(connection: sa.Connection, key: schemas.Key) -> schemas.Summary | None:
    try:
        meta = rows.metadata_of(connection, key.id)
        if meta is None:
            return None
        seat = meta.viewer(key.token).seat
        told = []
        if seat is not None and not meta.has_ended:
            told = rows.told_since(connection, key.id, meta.seats[seat].last_move.turns)
    except (Refusal, ValueError):
        return None
    return visibility.summary(key.id, meta, seat, told)
