"""The panel of each of the Hunted."""

from typing import NamedTuple

from spieltisch.engine.history import Json
from spieltisch.games.not_alone.text.places import PLACES
from spieltisch.games.not_alone.text.summary import hunted_lines, hunted_remarks
from spieltisch.games.not_alone.web.display import Display
from spieltisch.games.not_alone.web.places import whereabouts


class Slot(NamedTuple):
    number: int
    key: str
    state: str
    """`here`, `open` (can be there), `kept` (in hand, but not there), `discarded` or `unowned`."""


class Panel(NamedTuple):
    seat: int
    hunted: Json
    slots: list[Slot]
    remarks: list[str]
    description: list[str]
    action: str
    """Naming or healing this seat, if that is being decided."""


def panels(display: Display) -> list[Panel]:
    terms = display.terms
    return [
        Panel(
            seat,
            display.seats[seat],
            [
                Slot(number, place.key, _state(display, seat, number))
                for number, place in PLACES.items()
            ],
            list(hunted_remarks(terms, display.seats[seat])),
            list(hunted_lines(terms, display.view, seat)),
            next(
                (name for name in (f"name:{seat}", f"heal:{seat}") if name in display.scene.legal),
                "",
            ),
        )
        for seat in display.hunted
    ]


def _state(display: Display, seat: int, number: int) -> str:
    hunted = display.seats[seat]
    if number not in hunted["owned"]:
        return "unowned"
    if number in (hunted["laid"] or ()):
        return "here"
    if number in (hunted["discard"] or ()):
        return "discarded"
    return "open" if number in hunted["could_be"] and not whereabouts(display, seat) else "kept"
