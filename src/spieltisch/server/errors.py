"""How the server says no, and how it logs what it did not expect."""

import logging
import traceback

from spieltisch.engine.errors import N_
from spieltisch.i18n.language import Language, best_language

log = logging.getLogger("spieltisch")


class Refusal(Exception):
    """An HTTP status, and a sentence that is translated where it is shown."""

    def __init__(self, status: int, sentence: str, /, detail: str = "", **values: object) -> None:
        super().__init__(sentence)
        self.status = status
        self.sentence = sentence
        #: The exact cause, where it is known only in English.
        self.detail = detail
        self.values = values
        self.headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}

    def say(self, language: Language) -> str:
        text = language.gettext(self.sentence, **self.values)
        return f"{text} {self.detail}" if self.detail and language.code == "en" else text

    def body(self, language: Language) -> dict[str, str]:
        detail = {"detail": self.detail} if self.detail and language.code != "en" else {}
        return {"error": self.say(language), **detail}


def no_such_table() -> Refusal:
    return Refusal(404, N_("There is no such table. It may have been deleted."))


def damaged_table() -> Refusal:
    return Refusal(500, N_("This table is damaged and cannot be opened."))


def our_fault() -> Refusal:
    return Refusal(500, N_("Something went wrong on the server."))


def accepted_language(header: str) -> Language:
    """The best language for an `Accept-Language` header."""
    wishes = [wish.partition(";")[::2] for wish in header.split(",")]
    weighted = [(_weight(parameter), code) for code, parameter in wishes]
    weighted.sort(key=lambda wish: -wish[0])
    return best_language(code for weight, code in weighted if weight > 0)


def _weight(parameter: str) -> float:
    try:
        return float(parameter.partition("=")[2] or 1)
    except ValueError:
        return 0


def traced(error: BaseException) -> str:
    """A traceback without the error's message, which could quote a card or a token."""
    return "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__


def log_fault(what: str, error: BaseException) -> None:
    log.error("%s\n%s", what, traced(error))
