"""Turns results and refusals into JSON responses."""

from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import Response

from spieltisch.engine.errors import N_, brief
from spieltisch.server.api.context import language_of
from spieltisch.server.errors import Refusal

_NO_JSON = N_("The request must be a JSON object, sent as application/json.")
_BY_STATUS = {
    404: N_("There is nothing at this address."),
    405: N_("This address does not take that method."),
}
_BY_TYPE = {
    "missing": N_("The request lacks %(field)s."),
    "extra_forbidden": N_("The request has the unknown field %(field)s."),
    "string_too_long": N_("%(field)s may have at most %(max_length)s characters."),
    "too_long": N_("%(field)s may have at most %(max_length)s entries."),
}


def answer(encoded: bytes, status: int = 200) -> Response:
    return Response(encoded, status, media_type="application/json")


def refuse(request: HTTPConnection, refusal: Refusal) -> Response:
    response = answer(to_json(refusal.body(language_of(request))), refusal.status)
    response.headers.update(refusal.headers)
    return response


def answer_errors(app: FastAPI) -> None:
    async def handle(request: HTTPConnection, error: Exception) -> Response:
        return refuse(request, _as_refusal(error))

    for kind in (Refusal, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, handle)


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, RequestValidationError):
        return _wrong_input(error.errors()[0])
    if isinstance(error, HTTPException):
        sentence = _BY_STATUS.get(error.status_code, N_("The server cannot read this request."))
        refusal = Refusal(error.status_code, sentence)
        refusal.headers.update(error.headers or {})
        return refusal
    assert isinstance(error, Refusal)
    return error


def _wrong_input(problem: dict[str, Any]) -> Refusal:
    path = problem["loc"][1:]
    if not path or problem["type"] == "json_invalid":
        return Refusal(422, _NO_JSON)
    field = brief(path[-1] if problem["type"] == "extra_forbidden" else path[0])
    if sentence := _BY_TYPE.get(problem["type"]):
        limit = problem.get("ctx", {}).get("max_length")
        return Refusal(422, sentence, field=field, max_length=limit)
    return Refusal(422, N_("%(field)s has a wrong value."), f"{problem['msg']}.", field=field)
