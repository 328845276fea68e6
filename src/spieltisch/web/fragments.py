"""The parts of pages that their scripts fetch. These routes are internal, unlike `/api`."""

from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic_core import to_json

from spieltisch.engine import records
from spieltisch.engine.history import Json
from spieltisch.i18n.wording import wording
from spieltisch.server.api.context import language_of, tables_of
from spieltisch.server.api.responses import json_response
from spieltisch.server.tables.names import seat_names
from spieltisch.server.tables.schemas import Hello, Keys
from spieltisch.web import reference, table_page
from spieltisch.web.device import PageState, load_device
from spieltisch.web.headers import held_tokens
from spieltisch.web.links import link_to
from spieltisch.web.table_list import table_rows
from spieltisch.web.templating import render

router = APIRouter(prefix="/web", default_response_class=HTMLResponse, include_in_schema=False)

OwnOptions = Annotated[Json, Body()]
"""What a browser keeps for its new tables."""


@router.post("/tables/{table}")
async def whole_table(request: Request, table: str, page_state: PageState) -> str:
    tables, language = tables_of(request), language_of(request)
    device = await load_device(tables, table, held_tokens(request))
    if not device.public.is_dealt:
        context = table_page.base_context(device, page_state, language, device.own, {})
        return render("table/lobby.html", language, **context, link=link_to(request, table))
    if page_state.step is not None and device.public.is_over:
        games = await tables.history(table)
        return await run_in_threadpool(table_page.draw_replay, device, page_state, language, games)
    # In a thread it would only fight the event loop for the interpreter.
    return table_page.draw_play(device, page_state, language)


@router.post("/tables/{table}/patch")
async def patch(request: Request, table: str, page_state: PageState, base: str = "") -> Response:
    drawing = await whole_table(request, table, page_state)
    return json_response(to_json(request.app.state.patcher.patch(base, drawing)))


@router.post("/tables/{table}/pulse", response_class=JSONResponse)
async def pulse(request: Request, table: str, hello: Hello) -> Json:
    return await tables_of(request).pulse(table, hello)


@router.post("/tables/{table}/menu")
async def menu(request: Request, table: str, page_state: PageState) -> str:
    tables, language = tables_of(request), language_of(request)
    device = await load_device(tables, table, held_tokens(request))
    snapshot = device.public if device.is_shared else device.own
    context = table_page.base_context(device, page_state, language, snapshot, {})
    return render("table/menu.html", language, **context)


@router.get("/tables/{table}/link")
async def link_dialog(request: Request, table: str) -> str:
    """With a seat's token, that seat's own link; otherwise the one for everybody."""
    language, token = language_of(request), next(iter(held_tokens(request)), None)
    snapshot = await tables_of(request).snapshot(table, token)
    names = seat_names(snapshot.table, language)
    name = None if snapshot.seat is None else names[snapshot.seat]
    is_to_watch = token is None and snapshot.table.status != "gathering"
    link = link_to(request, table, token, "?watch" if is_to_watch else "")
    return render("table/link.html", language, link=link, name=name, is_to_watch=is_to_watch)


@router.get("/tables/{table}/record")
async def record_file(request: Request, table: str) -> str:
    return records.dumps(await tables_of(request).record(table))


@router.post("/shelf")
async def your_tables(request: Request, keys: Keys) -> str:
    language, tables = language_of(request), tables_of(request)
    summaries = await tables.summaries(keys.tables)
    rows = await table_rows(tables, summaries.tables, keys.tables, language)
    return render("start/tables.html", language, rows=rows)


@router.post("/games/{game}/cards/{key}")
async def card_dialog(
    request: Request, game: str, key: str, own: OwnOptions, table: str | None = None
) -> str:
    edition = await reference.edition_of(tables_of(request), game, table, own)
    return reference.draw_card(edition, key, language_of(request), "reference/card-sheet.html")


@router.post("/games/{game}/facts", response_class=JSONResponse)
async def card_facts(request: Request, game: str, own: OwnOptions) -> Json:
    edition = await reference.edition_of(tables_of(request), game, None, own)
    cards = wording(game, language_of(request)).cards(edition.options)
    return {card.key: card.facts for card in cards}


@router.post("/games/{game}/options", response_class=JSONResponse)
async def checked_options(request: Request, game: str, own: OwnOptions) -> Json:
    return (await reference.edition_of(tables_of(request), game, None, own)).options
