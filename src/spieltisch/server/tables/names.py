"""What the seats of a table are called."""

from string import ascii_uppercase

from spieltisch.i18n.language import Language
from spieltisch.server.tables.schemas import TableInfo

_BOT_NAMES = ("Kilo", "Lux", "Nova", "Pixel", "Quark", "Tron", "Volt", "Watt", "Zeta", "Robo")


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
