"""Words for what every table has: seats, bots and notices."""

from collections.abc import Sequence
from string import ascii_uppercase

from spieltisch.engine.errors import N_
from spieltisch.locale.language import Language
from spieltisch.locale.wording import Wording
from spieltisch.server.schemas import Line, TableInfo

_BOTS = {
    "random": N_("Random bot"),
    "easy": N_("Easy bot"),
    "normal": N_("Normal bot"),
    "strong": N_("Strong bot"),
    "ismcts": N_("Tree search bot"),
}
_BOT_NAMES = ("Kilo", "Lux", "Nova", "Pixel", "Quark", "Tron", "Volt", "Watt", "Zeta", "Robo")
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
}


def seat_names(table: TableInfo, language: Language) -> list[str]:
    """A name for each seat, and no two alike. A bot's initial is unlike any person's."""
    names = [
        seat.name or language.gettext("Player %(letter)s", letter=letter)
        for seat, letter in zip(table.seats, ascii_uppercase, strict=False)
    ]
    taken = {initial(name) for name in names}
    spare = (f"Bot {name}" for name in _BOT_NAMES if name[0] not in taken)
    for number, seat in enumerate(table.seats):
        if seat.bot and not seat.person and not seat.name:
            names[number] = next(spare)
        while names[number] in names[:number]:
            names[number] += f" {number + 1}"
    return names


def initial(name: str) -> str:
    """What stands for a name on a piece: the K of "Bot Kilo", the B of "Player B"."""
    first, _, last = name.rpartition(" ")
    telling = last if first == "Bot" or len(last) == 1 else name
    return next((letter for letter in telling + name if letter.isalnum()), "?").upper()[0]


def bot_label(bot: str, language: Language) -> str:
    return language.gettext(_BOTS[bot]) if bot in _BOTS else bot


def said(line: Line, words: Wording) -> str:
    """A line of table talk, or a notice, as a sentence."""
    if line.kind == "chat":
        return line.text
    if line.kind == "phrase":
        return words.phrase(line.text)
    return words.language.gettext(_NOTICES[line.kind], name=speaker(line, words))


def speaker(line: Line, words: Wording) -> str:
    return line.name or ("" if line.seat is None else words.names[line.seat])


def waiting_for(seats: Sequence[int], words: Wording) -> str:
    names = words.language.listing([words.names[seat] for seat in seats])
    return words.language.gettext("Waiting for %(names)s.", names=names)


def nearest_pace(seconds: float) -> float:
    return min(PACES, key=lambda pace: abs(pace - seconds))


def usual_bot(offered: Sequence[str]) -> str:
    return "normal" if "normal" in offered else "easy"
