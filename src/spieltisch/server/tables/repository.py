"""The tables that are in memory, and the only way to change one."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVarTuple

from spieltisch.server.clock import Clock
from spieltisch.server.errors import Refusal, damaged_table, log_fault, no_such_table
from spieltisch.server.storage import rows
from spieltisch.server.storage.store import Store
from spieltisch.server.tables import tokens, visibility, waiting
from spieltisch.server.tables.model import Table

Ts = TypeVarTuple("Ts")
_MAX_IDLE = 1_000
_ENDED_SECONDS = 10
"""Finished games are the largest, and people seldom come back to one."""


@dataclass
class _Entry:
    table: Table | None = None
    is_stale: bool = True
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    subscribers: set[asyncio.Event] = field(default_factory=set)
    users: int = 0
    used_at: float = 0


class Repository:
    def __init__(
        self, store: Store, clock: Clock, on_change: Callable[[Table | None, Table], None]
    ) -> None:
        self._store, self._clock = store, clock
        self._on_change = on_change
        self._entries: dict[str, _Entry] = {}
        self.damaged: set[str] = set()

    def __len__(self) -> int:
        return len(self._entries)

    async def read(self, table_id: str, *, notified: bool = False) -> Table:
        """The table as last committed. A `notified` reader will hear of what it misses."""
        known = self._entries.get(table_id)
        if known and known.table and not known.is_stale and (notified or not self._store.is_shared):
            known.used_at = self._clock.monotonic()
            return known.table
        with self._use(table_id) as entry:
            if entry.table is not None and not entry.is_stale:
                version = await self._store.read(rows.version, table_id)
                if entry.table is not None and version == entry.table.version:
                    return entry.table
            async with entry.lock:
                return await self._current(table_id, entry)

    async def add(self, table: Table, address: str | None = None) -> None:
        """Does nothing if a table has this id already."""
        table.sync_metadata(None)
        waiting.sync(table, None, now := self._clock.now())
        insert = partial(rows.insert, table=table, now=now, address=address)
        if await self._store.write(table.id, insert):
            with self._use(table.id) as entry:
                if entry.table is None and not entry.lock.locked():
                    entry.table, entry.is_stale = table, False
            self._on_change(None, table)

    async def change(self, table_id: str, edit: Callable[[Table, *Ts], None], *args: *Ts) -> Table:
        """Edit a draft, commit it, and only then show it. The edit may run more than once."""
        with self._use(table_id) as entry:
            async with entry.lock:
                while True:
                    before = await self._current(table_id, entry)
                    draft, now = before.draft(), self._clock.now()
                    waiting.follow_clock(draft.meta, now)
                    edit(draft, *args)
                    if not draft.differs_from(before):
                        return before
                    draft.sync_metadata(before)
                    waiting.sync(draft, before, now)
                    visibility.count_updates(draft, before)
                    if await self._save(entry, before, draft):
                        self._on_change(before, draft)
                        return draft

    async def delete(self, table_id: str) -> None:
        with self._use(table_id) as entry:
            async with entry.lock:
                try:
                    await self._store.write(table_id, partial(rows.delete, table_id=table_id))
                finally:
                    entry.table = None
                    self.notify(table_id)
        self.damaged.discard(table_id)

    @contextmanager
    def subscribe(self, table_id: str) -> Iterator[asyncio.Event]:
        """Set whenever the table may have changed. It keeps the table in memory."""
        changed = asyncio.Event()
        with self._use(table_id) as entry:
            entry.subscribers.add(changed)
            try:
                yield changed
            finally:
                entry.subscribers.discard(changed)

    def notify(self, table_id: str) -> None:
        if entry := self._entries.get(table_id):
            for changed in entry.subscribers:
                changed.set()

    def invalidate(self, table_ids: Iterable[str] | None = None) -> None:
        """Another process may have changed these tables, or any."""
        for table_id in self._entries if table_ids is None else table_ids:
            if entry := self._entries.get(table_id):
                entry.is_stale = True
                self.notify(table_id)

    def watched(self) -> list[Table]:
        entries = self._entries.values()
        return [entry.table for entry in entries if entry.table and entry.subscribers]

    def evict_idle(self, seconds: float) -> None:
        idle = sorted((each.used_at, key) for key, each in self._entries.items() if not each.users)
        for rank, (used_at, table_id) in enumerate(idle):
            table = self._entries[table_id].table
            kept = min(seconds, _ENDED_SECONDS) if table and table.meta.has_ended else seconds
            if used_at <= self._clock.monotonic() - kept or rank < len(idle) - _MAX_IDLE:
                del self._entries[table_id]

    @contextmanager
    def _use(self, table_id: str) -> Iterator[_Entry]:
        entry = self._entries.get(table_id)
        if entry is None:
            if not tokens.could_be_id(table_id):
                raise no_such_table()
            entry = self._entries[table_id] = _Entry()
        entry.users += 1
        try:
            yield entry
        finally:
            entry.users -= 1
            entry.used_at = self._clock.monotonic()
            if entry.table is None and not entry.users:
                del self._entries[table_id]

    async def _save(self, entry: _Entry, before: Table, draft: Table) -> bool:
        update = partial(rows.update, before=before, table=draft, now=self._clock.now())
        saved = False
        try:
            saved = await self._store.write(draft.id, update)
        finally:
            if saved:
                entry.table = draft
            else:
                # Even a commit that failed may have gone through.
                entry.is_stale = True
            self.notify(draft.id)
        return saved

    async def _current(self, table_id: str, entry: _Entry) -> Table:
        if entry.table is None or entry.is_stale or self._store.is_shared:
            known, entry.is_stale = entry.table, False
            try:
                entry.table = await self._load(table_id, known)
            except BaseException:
                entry.is_stale = True
                raise
            if known is not None and entry.table is not known:
                self.notify(table_id)
        if entry.table is None:
            raise no_such_table()
        return entry.table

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
