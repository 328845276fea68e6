"""Sends what is in the outbox, beside everything else, so that no move waits for a service."""

import asyncio
from contextlib import suppress

import httpx

from spieltisch.i18n.language import best_language
from spieltisch.server.alerts import outbox
from spieltisch.server.alerts.channels import Channels, Subscription, Webhook
from spieltisch.server.alerts.messages import message
from spieltisch.server.alerts.outbox import Parcel
from spieltisch.server.clock import Clock
from spieltisch.server.errors import Refusal, log, log_fault
from spieltisch.server.metrics import Metrics
from spieltisch.server.storage import rows
from spieltisch.server.storage.store import Store

AT_ONCE = 50
PATIENCE = 10
ATTEMPTS = 10
FIRST_DELAY = 15
_GONE = (404, 410)
_BUSY = (406, 408, 429)
"""Windows' push service throttles with 406."""


class Sender:
    def __init__(self, store: Store, channels: Channels, clock: Clock, metrics: Metrics) -> None:
        self._store, self._channels, self._clock, self._metrics = store, channels, clock, metrics
        self._client: httpx.AsyncClient | None = None
        self.tasks: set[asyncio.Task[None]] = set()

    async def send_due(self) -> None:
        now, room = self._clock.now(), AT_ONCE - len(self.tasks)
        if not room or not await self._store.read(outbox.has_due, now):
            return
        if self._client is None:  # It reads the system's certificates, which takes a while.
            self._client = await asyncio.to_thread(httpx.AsyncClient, follow_redirects=False)
        for parcel in await self._store.transact(outbox.take, now, room):
            self.tasks.add(task := asyncio.create_task(self._deliver(parcel)))
            task.add_done_callback(self.tasks.discard)

    async def close(self) -> None:
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
        if self._client is not None:
            await self._client.aclose()

    async def _deliver(self, parcel: Parcel) -> None:
        try:
            delay = await self._attempt(parcel)
        except Refusal as refusal:  # The table is gone, or its host is no longer allowed.
            delay = FIRST_DELAY if refusal.status == 503 else None
        except Exception as error:
            log_fault("Cannot send an alert.", error)
            delay = None
        again_at = None
        if delay is not None and parcel.attempts < ATTEMPTS:
            again_at = self._clock.now() + min(delay, outbox.LONGEST_DELAY)
        with suppress(Refusal):
            await self._store.transact(outbox.settle, parcel, again_at)

    async def _attempt(self, parcel: Parcel) -> float | None:
        """The seconds until the next attempt, if one is due."""
        stored, language = await self._store.read(outbox.recipient, parcel)
        if stored is None or (request := await self._request(parcel, stored, language)) is None:
            return None
        status, asked_delay = await self._call(request)
        self._metrics.alerts.labels(status).inc()
        if status in _GONE:
            await self._store.transact(outbox.drop_recipient, parcel, stored)
        elif status in _BUSY or not 0 < status < 500:
            return max(asked_delay, float(FIRST_DELAY << (parcel.attempts - 1)))
        elif status >= 300:
            log.warning("%s refused an alert with %s.", request.url.host, status)
        return None

    async def _request(self, parcel: Parcel, stored: str, language: str) -> httpx.Request | None:
        meta, now = await self._store.read(rows.metadata_of, parcel.table_id), self._clock.now()
        webhook = Webhook.model_validate_json(stored) if parcel.group_id else None
        spoken = best_language([webhook.language if webhook else language])
        worded = message(parcel.alert, meta.info(parcel.table_id), meta.winners, spoken, now)
        if worded is None:
            return None
        if webhook:
            return self._channels.post(webhook, worded)
        return self._channels.push(Subscription.model_validate_json(stored), worded, now)

    async def _call(self, request: httpx.Request) -> tuple[int, float]:
        """The status, or 0 without an answer, and the seconds of `Retry-After`."""
        assert self._client is not None
        with suppress(httpx.HTTPError, TimeoutError):
            async with self._clock.timeout(PATIENCE):
                answer = await self._client.send(request, stream=True)  # Its body is never read.
                await answer.aclose()
            seconds = answer.headers.get("Retry-After", "").partition(".")[0]
            return answer.status_code, float(seconds) + 1 if seconds.isdecimal() else 0
        return 0, 0
