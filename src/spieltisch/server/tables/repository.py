"""The tables that are in memory, and the only way to change one."""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from spieltisch.server.errors import Refusal, damaged_table, log_fault, no_such_table
from spieltisch.server.storage import rows
from spieltisch.server.storage.store import Store
from spieltisch.server.tables import tokens, visibility
from spieltisch.server.tables.model import Table

_MAX_IDLE = 1_000


@dataclass
class _Room:
    table: Table | None = None
    is_stale: bool = True
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    bells: set[asyncio.Event] = field(default_factory=set)
    visitors: int = 0
    left_at: float = 0


class Hall:
    def __init__(self, store: Store, on_change: Callable[[Table | None, Table], None]) -> None:
        self._store = store
        self._on_change = on_change
        self._rooms: dict[str, _Room] = {}
        self.damaged: set[str] = set()

    def __len__(self) -> int:
        return len(self._rooms)

    async def read(self, table_id: str, *, notified: bool = False) -> Table:
        """The table as last committed. A `notified` reader will hear of what it misses."""
        with self._visit(table_id) as room:
            if room.table is not None and not room.is_stale:
                trusted = notified or not self._store.is_shared
                if trusted or await self._store.read(rows.version, table_id) == room.table.version:
                    return room.table
            async with room.lock:
                return await self._current(table_id, room)

    async def add(self, table: Table) -> None:
        """Does nothing if a table has this id already."""
        table.settle(None)
        if await self._store.write(table.id, partial(rows.insert, table=table)):
            with self._visit(table.id) as room:
                if room.table is None and not room.lock.locked():
                    room.table, room.is_stale = table, False
            self._on_change(None, table)

    async def change(self, table_id: str, edit: Callable[[Table], None]) -> Table:
        """Edit a draft, commit it, and only then show it. The edit may run more than once."""
        with self._visit(table_id) as room:
            async with room.lock:
                while True:
                    before = await self._current(table_id, room)
                    draft = before.draft()
                    edit(draft)
                    if not draft.differs_from(before):
                        return before
                    draft.settle(before)
                    visibility.count_updates(draft, before)
                    if await self._save(room, before, draft):
                        self._on_change(before, draft)
                        return draft

    async def delete(self, table_id: str) -> None:
        with self._visit(table_id) as room:
            async with room.lock:
                try:
                    await self._store.write(table_id, partial(rows.delete, table_id=table_id))
                finally:
                    room.table = None
                    self.ring(table_id)
        self.damaged.discard(table_id)

    @contextmanager
    def bell(self, table_id: str) -> Iterator[asyncio.Event]:
        """Set whenever the table may have changed. It keeps the table in memory."""
        bell = asyncio.Event()
        with self._visit(table_id) as room:
            room.bells.add(bell)
            try:
                yield bell
            finally:
                room.bells.discard(bell)

    def ring(self, table_id: str) -> None:
        if room := self._rooms.get(table_id):
            for bell in room.bells:
                bell.set()

    def doubt(self, table_ids: Iterable[str] | None = None) -> None:
        """Another process may have changed these tables, or any."""
        for table_id in self._rooms if table_ids is None else table_ids:
            if room := self._rooms.get(table_id):
                room.is_stale = True
                self.ring(table_id)

    def watched(self) -> list[Table]:
        return [room.table for room in self._rooms.values() if room.table and room.bells]

    def forget_idle(self, seconds: float) -> None:
        idle = sorted((room.left_at, key) for key, room in self._rooms.items() if not room.visitors)
        for rank, (left_at, table_id) in enumerate(idle):
            if left_at <= time.monotonic() - seconds or rank < len(idle) - _MAX_IDLE:
                del self._rooms[table_id]

    @contextmanager
    def _visit(self, table_id: str) -> Iterator[_Room]:
        room = self._rooms.get(table_id)
        if room is None:
            if not tokens.could_be_id(table_id):
                raise no_such_table()
            room = self._rooms[table_id] = _Room()
        room.visitors += 1
        try:
            yield room
        finally:
            room.visitors -= 1
            room.left_at = time.monotonic()
            if room.table is None and not room.visitors:
                del self._rooms[table_id]

    async def _save(self, room: _Room, before: Table, draft: Table) -> bool:
        saved = False
        try:
            saved = await self._store.write(
                draft.id, partial(rows.update, before=before, table=draft)
            )
        finally:
            if saved:
                room.table = draft
            else:
                # Even a commit that failed may have gone through.
                room.is_stale = True
            self.ring(draft.id)
        return saved

    async def _current(self, table_id: str, room: _Room) -> Table:
        if room.table is None or room.is_stale or self._store.is_shared:
            known, room.is_stale = room.table, False
            try:
                room.table = await self._load(table_id, known)
            except BaseException:
                room.is_stale = True
                raise
            if known is not None and room.table is not known:
                self.ring(table_id)
        if room.table is None:
            raise no_such_table()
        return room.table

    async def _load(self, table_id: str, known: Table | None) -> Table | None:
        try:
            table = await self._store.read(rows.load, table_id, known)
        except Refusal:
            raise
        except Exception as error:
            if table_id not in self.damaged:
                self.damaged.add(table_id)
                log_fault(f"Table {table_id} is damaged.", error)
            raise damaged_table() from None
        self.damaged.discard(table_id)
        return table
