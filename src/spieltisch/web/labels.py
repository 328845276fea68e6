"""Words for what every table has: seats, bots and notices."""

from collections.abc import Sequence

from spieltisch.engine.errors import N_
from spieltisch.i18n.language import Language
from spieltisch.i18n.wording import Wording
from spieltisch.server.tables.names import isolated
from spieltisch.server.tables.schemas import Line, TableInfo

_BOTS = {
    "random": N_("Random bot"),
    "easy": N_("Easy bot"),
    "normal": N_("Normal bot"),
    "strong": N_("Strong bot"),
    "ismcts": N_("Tree search bot"),
}
LEVELS = {
    "easy": N_("Follows rules of thumb and makes mistakes. Right for your first games."),
    "normal": N_("Plays soundly, and beats the easy bot most of the time."),
    "strong": N_("Our best. In Notre Dame it plans ahead; in Not Alone it is hard to read."),
}
_FOR_PROGRAMS = ("random", "ismcts")
PACES = {2.2: N_("Slow"), 1.0: N_("Steady"), 0.4: N_("Brisk"), 0.0: N_("No pause")}
"""Seconds for each move of a bot."""
_NOTICES = {
    "joined": N_("%(name)s has taken a seat."),
    "new-link": N_("The host gave the seat of %(name)s a new link."),
    "bot-plays": N_("A bot now plays for %(name)s."),
    "person-plays": N_("%(name)s is back, and takes over from the bot."),
    "bot-failed": N_("The bot in the seat of %(name)s failed, so another one moved for it."),
    "went-back": N_("%(name)s took moves back."),
    "abandoned": N_("The host has abandoned the game."),
    "rematch": N_("A rematch is ready."),
    "hint": N_("%(name)s asked the coach for a hint."),
}


def bot_label(bot: str, language: Language) -> str:
    return language.gettext(_BOTS[bot]) if bot in _BOTS else bot


def for_people(bots: Sequence[str]) -> list[str]:
    """Those that the host has added stay."""
    return [bot for bot in bots if bot not in _FOR_PROGRAMS]


def line_text(line: Line, words: Wording, table: TableInfo) -> str:
    """A line of table talk, or a notice, as a sentence."""
    if line.kind == "chat":
        return line.text
    if line.kind == "phrase":
        return words.phrase(line.text)
    kind = line.kind
    if kind == "bot-plays" and line.seat is not None and not table.seats[line.seat].person:
        kind = "joined"  # The seat was free, so the bot stands in for nobody.
    return words.language.gettext(_NOTICES[kind], name=speaker(line, words, table))


def speaker(line: Line, words: Wording, table: TableInfo) -> str:
    """Under the name of that time, unless it is still the seat's."""
    if line.seat is None:
        return ""
    is_former = line.name and line.name != table.seats[line.seat].name
    return isolated(line.name) if is_former else words.names[line.seat]


def waiting_for(seats: Sequence[int], words: Wording) -> str:
    names = words.language.listing([words.names[seat] for seat in seats])
    return words.language.gettext("Waiting for %(names)s.", names=names)


def nearest_pace(seconds: float) -> float:
    return min(PACES, key=lambda pace: abs(pace - seconds))
