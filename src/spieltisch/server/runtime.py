"""The running parts of one server process, and the chores that keep them in order."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import sqlalchemy as sa

from spieltisch.server.autoplay.driver import Driver
from spieltisch.server.coach.service import Coach
from spieltisch.server.errors import Refusal, log_fault
from spieltisch.server.metrics import Metrics
from spieltisch.server.settings import Settings
from spieltisch.server.storage import rows
from spieltisch.server.storage.database import open_database
from spieltisch.server.storage.notifications import Topic
from spieltisch.server.storage.store import Store
from spieltisch.server.tables.model import Table
from spieltisch.server.tables.presence import Presence
from spieltisch.server.tables.repository import Repository

_GRACE_SECONDS = 3
"""How long another process has for a bot's move before this one steps in."""


class Runtime:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.metrics = Metrics()
        self.store = Store(open_database(settings))
        self.repository = Repository(self.store, self._changed)
        self.presence = Presence(self.repository.notify)
        self.driver = Driver(settings, self.repository, self.presence, self.metrics)
        self.coach = Coach(self.repository, self.driver.pool, settings.rate_limit)
        self.is_closing = False
        self._has_swept = False
        self.metrics.tables_in_memory.set_function(self.repository.__len__)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.store.neighbours.listen(self._hear)
        chores = [
            asyncio.create_task(_every(0.5, self._keep_in_touch)),
            asyncio.create_task(_every(1, self._sweep)),
        ]
        try:
            yield
        finally:
            for chore in chores:
                chore.cancel()
            await asyncio.gather(*chores, return_exceptions=True)
            await self.coach.close()
            await self.driver.close()
            await self.store.close()

    def shutdown(self) -> None:
        """Answer the requests that are waiting for their turn."""
        self.is_closing = True
        self.coach.stop()
        for table in self.repository.watched():
            self.repository.notify(table.id)

    def _changed(self, before: Table | None, table: Table) -> None:
        if before is None:
            self.metrics.tables_created.inc()
        elif len(table.turns) > len(before.turns) > 0:
            self.metrics.turns.inc()
            seat = table.turns[-1].seat
            self.metrics.bot_moves.inc(seat is not None and bool(table.meta.seats[seat].bot))
        self.driver.schedule(table)

    def _hear(self, topic: Topic, items: list[Any]) -> None:
        if topic == "present":
            self.presence.hear(items)
        else:
            self.repository.invalidate(items if topic == "changed" else None)

    async def _keep_in_touch(self) -> None:
        chairs = self.presence.tick()

        def tell(connection: sa.Connection) -> bool:
            self.store.neighbours.tell(connection, "present", chairs)
            return False

        if chairs and self.store.is_shared:
            await self.store.write("", tell)
        if await self.store.written_by_others():
            self.repository.invalidate()

    async def _sweep(self) -> None:
        """Take up the moves that a dead process, or a failed write, has left undone."""
        self.repository.evict_idle(self.settings.idle_seconds)
        await self.driver.pool.retire_spare(self.settings.idle_seconds)
        for table in self.repository.watched():
            self.driver.schedule(table, bots=False)
        moment = time.time() - _GRACE_SECONDS if self._has_swept else math.inf
        self._has_swept = True
        for table_id in await self.store.read(rows.overdue, moment):
            if table_id not in self.repository.damaged:
                with suppress(Refusal):
                    self.driver.schedule(await self.repository.read(table_id))


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except Refusal:
            await asyncio.sleep(2)  # The store has logged why.
        except Exception as error:
            log_fault("A chore failed.", error)
        await asyncio.sleep(seconds)
