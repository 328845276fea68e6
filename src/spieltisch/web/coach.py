"""The coach's two dialogs: a hint, and the review of a finished game."""

from functools import partial

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from spieltisch.i18n.coach import percent, points_lost, sides
from spieltisch.i18n.wording import Wording, wording
from spieltisch.server.api.context import client_of, language_of, runtime_of
from spieltisch.server.coach.schemas import AskHint
from spieltisch.server.tables.names import seat_names
from spieltisch.web import chart
from spieltisch.web.board import Chart, Series
from spieltisch.web.device import load_device
from spieltisch.web.headers import held_tokens
from spieltisch.web.templating import render

router = APIRouter(prefix="/web", default_response_class=HTMLResponse, include_in_schema=False)

_WAIT_SECONDS = 0.3


@router.post("/tables/{table}/hint")
async def hint_dialog(request: Request, table: str, asked: AskHint) -> str:
    language, token = language_of(request), next(iter(await held_tokens(request)), None)
    hint = await runtime_of(request).coach.hint(table, token, asked, language)
    return render(
        "coach/hint.html", language, hint=hint, percent=partial(percent, language=language)
    )


@router.get("/tables/{table}/review")
async def review_dialog(request: Request, table: str) -> str:
    runtime, language = runtime_of(request), language_of(request)
    device = await load_device(runtime.tables, table, await held_tokens(request))
    review = await runtime.coach.review(table, language, client_of(request), _WAIT_SECONDS)
    info = device.public.table
    words = wording(info.game, language, seat_names(info, language))
    course = _chances_chart(words, review.chances) if review.chances else None
    return render(
        "coach/review.html",
        language,
        review=review,
        words=words,
        course=course,
        plot=course and chart.plot(course),
        seats=sorted(
            range(len(info.seats)),
            key=lambda seat: (seat not in device.seats, not info.seats[seat].person),
        ),
        percent=partial(percent, language=language),
        points_lost=partial(points_lost, language=language),
    )


def _chances_chart(words: Wording, chances: list[list[float]]) -> Chart:
    return Chart(
        words.language.gettext("Winning chances after each round"),
        [
            Series(side.label, [round(100 * each) for each in side.chances], side.seats[0])
            for side in sides(words, chances)
        ],
    )
