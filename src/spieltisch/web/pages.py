"""The pages that a browser is sent to."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from fastapi.routing import APIRoute

from spieltisch.games import find_title, game_names
from spieltisch.i18n.wording import wording
from spieltisch.server.api.context import tables_of
from spieltisch.server.api.responses import error_response
from spieltisch.server.errors import Refusal
from spieltisch.web import labels, reference
from spieltisch.web.board import board_for
from spieltisch.web.headers import page_language
from spieltisch.web.templating import render


class PageRoute(APIRoute):
    """Answers a refusal with a page, where the API would send JSON."""

    def get_route_handler(self) -> Callable[[Request], Any]:
        answer: Callable[[Request], Awaitable[Response]] = super().get_route_handler()

        async def answer_or_refuse(request: Request) -> Response:
            try:
                response = await answer(request)
            except Refusal as refusal:
                response = refusal_page(request, refusal)
            response.headers["Vary"] = "Accept-Language, Cookie"
            return response

        return answer_or_refuse


router = APIRouter(
    route_class=PageRoute, default_response_class=HTMLResponse, include_in_schema=False
)


def refusal_page(request: Request, refusal: Refusal) -> Response:
    language = page_language(request)
    page = render("refusal.html", language, sentence=refusal.message(language))
    return HTMLResponse(page, refusal.status)


async def nothing_here(request: Request, error: Exception) -> Response:
    """A person who has mistyped an address gets a page; programs get the API's answer."""
    is_for_programs = request.url.path.startswith(("/api/", "/web/"))
    if is_for_programs or "text/html" not in request.headers.get("Accept", ""):
        return await error_response(request, error)
    return refusal_page(request, reference.no_such_page())


@router.get("/")
async def start_page(request: Request) -> str:
    language = page_language(request)
    games = [
        {"title": find_title(game), "board": board_for(game), "words": wording(game, language)}
        for game in game_names()
    ]
    bots = labels.for_people(tables_of(request).offer().bots)
    return render("start/page.html", language, games=games, bots=bots, labels=labels)


@router.get("/t/{table}")
async def table_page(request: Request, table: str) -> str:
    """Only a frame: the seat's token is not sent with a page, so its script fetches the rest."""
    language = page_language(request)
    game = (await tables_of(request).snapshot(table, None)).table.game
    words = wording(game, language)
    return render("table/page.html", language, game=game, words=words, table_id=table)


@router.get("/games/{game}")
def game_without_page(game: str) -> Response:
    if game not in game_names():
        raise reference.no_such_page()
    return RedirectResponse(f"/games/{game}/rules")


@router.get("/games/{game}/{key}")
async def game_page(request: Request, game: str, key: str, table: str | None = None) -> str:
    edition = await reference.edition_of(tables_of(request), game, table)
    return reference.draw_page(edition, key, page_language(request))


@router.get("/games/{game}/cards/{key}")
async def card_page(request: Request, game: str, key: str, table: str | None = None) -> str:
    edition = await reference.edition_of(tables_of(request), game, table)
    return reference.draw_card(edition, key, page_language(request), "reference/card.html")
