"""A page's live connection. It brings the drawing of a change, which saves the page a request."""

import asyncio
import secrets
from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import to_json
from starlette.websockets import WebSocket

from spieltisch.engine.history import Json
from spieltisch.i18n.language import Language
from spieltisch.server import limits
from spieltisch.server.api.context import client_of
from spieltisch.server.api.feed import BriefFeed
from spieltisch.server.errors import Refusal
from spieltisch.server.people.caller import Caller
from spieltisch.server.runtime import Runtime
from spieltisch.server.tables.model import Table
from spieltisch.web.compression import gzipped
from spieltisch.web.device import PageState, load_device
from spieltisch.web.patches import Patcher
from spieltisch.web.table_page import draw_play

LULL = 0.12
"""Changes that follow each other sooner, as bots' do, are fetched together; see session.js."""


class PageRequest(NamedTuple):
    tokens: Sequence[str]
    caller: Caller
    language: Language
    page_state: PageState


class OpenPages:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime, self.patcher = runtime, Patcher()
        self.feeds: dict[str, PageFeed] = {}
        self.pushes = limits.Throttle(limits.REQUESTS, runtime.clock, runtime.settings.rate_limit)
        self._queue = asyncio.Lock()

    async def wait_to_draw(self) -> None:
        """One drawing for each pass of the event loop, so that no move waits behind a pile."""
        is_first = not self._queue.locked()
        async with self._queue:
            if is_first:
                await asyncio.sleep(0)  # noqa: TID251 (no time passes)


class PageFeed(BriefFeed):
    """It repeats the page's last request, which names it by its key. Failing that, it is brief."""

    def __init__(self, pages: OpenPages, socket: WebSocket) -> None:
        super().__init__()
        self.key = secrets.token_urlsafe(9)
        self._pages, self._address = pages, client_of(socket)
        self._request: PageRequest | None = None
        self._base = ""
        self._last_change = float("inf")
        pages.feeds[self.key] = self

    def pause(self) -> None:
        """While the page waits for an answer."""
        self._request = None

    def follow(self, request: PageRequest, base: str) -> None:
        self._pages.patcher.forget(self._base)
        self._request, self._base = request, base

    def close(self) -> None:
        del self._pages.feeds[self.key]
        self._pages.patcher.forget(self._base)

    async def news(self, table: Table, seat: int | None, present: list[int]) -> str | bytes | None:
        if (notice := self.notice(table, seat, present)) is None:
            return None
        notice["line"] = self.key
        before, self._last_change = self._last_change, self._pages.runtime.clock.monotonic()
        if self._last_change - before < LULL or not (pushed := await self._draw(table.id, seat)):
            return to_json(notice).decode()
        return gzipped(to_json(notice | pushed))

    async def _draw(self, table_id: str, seat: int | None) -> Json | None:
        pages, request = self._pages, self._request
        if request is None or request.page_state.step is not None:
            return None
        try:
            pages.pushes.take(self._address)
        except Refusal:
            return None
        await pages.wait_to_draw()
        device = await load_device(pages.runtime.tables, table_id, request.tokens, request.caller)
        # Whoever named this connection, it is shown no seat but its own.
        is_own = [*device.seats] == ([] if seat is None else [seat])
        if not (is_own and device.public.is_dealt and request is self._request):
            return None
        drawing = draw_play(device, request.page_state, request.language)
        base, patch = self._base, pages.patcher.patch(self._base, drawing)
        self._base = patch["id"]
        return {"base": base, "patch": patch}
