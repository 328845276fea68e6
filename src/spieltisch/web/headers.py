"""What a request says about who sent it."""

from fastapi import Request

from spieltisch.i18n.language import LANGUAGES, Language, language
from spieltisch.server.api.context import language_of

MAX_TOKENS = 16


def page_language(request: Request) -> Language:
    """The language switch outranks the browser's own setting."""
    chosen = request.cookies.get("language", "")
    return language(chosen) if chosen in LANGUAGES else language_of(request)


def held_tokens(request: Request) -> list[str]:
    """A device sends all that it holds at a table, as `Bearer a,b,c`."""
    listed = request.headers.get("Authorization", "").removeprefix("Bearer ")
    return [token for token in listed.split(",") if token][:MAX_TOKENS]
