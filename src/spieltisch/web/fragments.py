"""The parts of pages that their scripts fetch. These routes are internal, unlike `/api`."""

from typing import Annotated

from fastapi import APIRouter, Body, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, JSONResponse

from spieltisch.engine import records
from spieltisch.engine.errors import BadInput
from spieltisch.engine.history import Json
from spieltisch.games import find_title, game_names
from spieltisch.server.api.context import language_of, tables_of
from spieltisch.server.errors import wrong_options
from spieltisch.server.tables.names import seat_names
from spieltisch.server.tables.schemas import Keys
from spieltisch.web import reference, table_page
from spieltisch.web.device import PageState, load_device
from spieltisch.web.headers import held_tokens
from spieltisch.web.links import link_to
from spieltisch.web.table_list import table_rows
from spieltisch.web.templating import render

router = APIRouter(prefix="/web", default_response_class=HTMLResponse, include_in_schema=False)


@router.post("/tables/{table}")
async def whole_table(request: Request, table: str, page_state: PageState) -> str:
    tables, language = tables_of(request), language_of(request)
    device = await load_device(tables, table, held_tokens(request))
    if device.public.view is None:
        context = table_page.base_context(device, page_state, language, device.own, {})
        return render("table/lobby.html", language, **context, link=link_to(request, table))
    if page_state.step is not None and device.public.is_over:
        games = await tables.history(table)
        return await run_in_threadpool(table_page.draw_replay, device, page_state, language, games)
    return await run_in_threadpool(table_page.draw_play, device, page_state, language)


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
    link = link_to(request, table, token)
    return render("table/link.html", language, link=link, name=name)


@router.get("/tables/{table}/record")
async def record_file(request: Request, table: str) -> str:
    return records.dumps(await tables_of(request).record(table))


@router.post("/shelf")
async def your_tables(request: Request, keys: Keys) -> str:
    language, tables = language_of(request), tables_of(request)
    summaries = await tables.summaries(keys.tables)
    rows = await table_rows(tables, summaries.tables, keys.tables, language)
    return render("start/tables.html", language, rows=rows)


@router.get("/games/{game}/cards/{key}")
def card_dialog(request: Request, game: str, key: str) -> str:
    return reference.draw_card(game, key, language_of(request), "reference/card-sheet.html")


@router.post("/games/{game}/options", response_class=JSONResponse)
def checked_options(game: str, options: Annotated[Json, Body()]) -> Json:
    if game not in game_names():
        raise reference.no_such_page()
    try:
        return find_title(game).check_options(options)
    except BadInput as error:
        raise wrong_options(error) from None
