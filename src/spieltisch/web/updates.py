"""The routes that keep a table's page up to date. Most requests come here."""

from contextlib import closing

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic_core import to_json
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from spieltisch.server.api.context import body_of, caller_of, language_of, resolved, tables_of
from spieltisch.server.errors import Refusal
from spieltisch.server.tables.passing import PASS
from spieltisch.server.tables.schemas import Input, Move, Word
from spieltisch.web import replay_page, table_page
from spieltisch.web.compression import compressed_json
from spieltisch.web.device import PageState, load_device
from spieltisch.web.headers import held_tokens
from spieltisch.web.links import link_to
from spieltisch.web.markup import Drawing
from spieltisch.web.page_feed import OpenPages, PageFeed, PageRequest
from spieltisch.web.patches import Patch
from spieltisch.web.retry import draw_retry, retry_at
from spieltisch.web.templating import draw


class PageMove(Input):
    token: Word
    """Of the seat that moves. The request's header has all that the device holds."""
    move: Move
    page: PageState


async def patch(request: Request) -> Response:
    page_state = await body_of(request, PageState)
    return compressed_json(request, to_json(await _Answer(request).patch(page_state)))


async def move(request: Request) -> Response:
    """Answers with a patch, and with the `update` that the mover then need not fetch."""
    body, table = await body_of(request, PageMove), request.path_params["table"]
    answer, token = _Answer(request), await resolved(request, table, body.token)
    try:
        update = await tables_of(request).commit_move(table, token, body.move)
    except Refusal as refusal:
        # An outdated pass is no loss, as when the server was quicker to pass for the seat.
        if refusal.status != 409 or body.move.actions != [PASS]:
            raise
        update = None
    return compressed_json(request, to_json({**await answer.patch(body.page), "update": update}))


async def live(socket: WebSocket) -> None:
    with closing(PageFeed(socket.app.state.open_pages, socket)) as feed:
        await socket.app.state.live.serve(socket, feed)


# FastAPI's routing and arguments would cost a tenth of their time.
routes = [
    Route("/web/tables/{table}/patch", patch, methods=["POST"]),
    Route("/web/tables/{table}/actions", move, methods=["POST"]),
    WebSocketRoute("/web/tables/{id}/live", live),
]


class _Answer:
    """To a page's request. Until it is drawn, the page's live connection draws nothing."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._pages: OpenPages = request.app.state.open_pages
        query = request.scope["query_string"].decode("latin-1")
        self._base, _, line = query.removeprefix("base=").partition("&line=")
        self._feed = self._pages.feeds.get(line)
        if self._feed:
            self._feed.pause()

    async def patch(self, page_state: PageState) -> Patch:
        await self._pages.wait_to_draw()
        asked = await page_request(self._request, page_state)
        found = self._pages.patcher.patch(self._base, await draw_table(self._request, asked))
        if self._feed:
            self._feed.follow(asked, found["id"])
        return found


async def page_request(request: Request, page_state: PageState) -> PageRequest:
    tokens = await held_tokens(request)
    return PageRequest(tokens, caller_of(request), language_of(request), page_state)


async def draw_table(request: Request, asked: PageRequest) -> Drawing:
    tokens, caller, language, page_state = asked
    tables, table = tables_of(request), request.path_params["table"]
    device = await load_device(tables, table, tokens, caller)
    if not device.public.is_dealt:
        context = table_page.base_context(device, page_state, language, device.own, {})
        return draw("table/lobby.html", language, **context, link=link_to(request, table))
    if page_state.step is not None and device.public.is_over:
        games = await tables.history(table)
        if page_state.retry == page_state.step and (
            retry := await retry_at(request, device.public.table, page_state, games)
        ):
            return await run_in_threadpool(draw_retry, device, page_state, language, retry)
        return await run_in_threadpool(replay_page.draw_replay, device, page_state, language, games)
    # In a thread it would only fight the event loop for the interpreter.
    return table_page.draw_play(device, page_state, language)
