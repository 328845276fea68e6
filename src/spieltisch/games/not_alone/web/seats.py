"""The panel of each of the Hunted."""

from typing import NamedTuple

from spieltisch.games.not_alone.rules.board import PLACE_IDS
from spieltisch.games.not_alone.rules.view_types import HuntedSeat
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
    hunted: HuntedSeat
    slots: list[Slot]
    remarks: list[str]
    description: list[str]
    action: str
    """Naming or healing this seat, if that is being decided."""


def panels(display: Display) -> list[Panel]:
    terms, legal = display.terms, display.scene.legal
    return [
        Panel(
            seat,
            hunted,
            [Slot(number, key, _state(hunted, number)) for number, key in PLACE_IDS.items()],
            list(hunted_remarks(terms, hunted)),
            list(hunted_lines(terms, display.view, seat)),
            next((name for name in (f"name:{seat}", f"heal:{seat}") if name in legal), ""),
        )
        for seat, hunted in display.hunted.items()
    ]


def _state(hunted: HuntedSeat, number: int) -> str:
    if number not in hunted["owned"]:
        return "unowned"
    if number in (hunted["laid"] or ()):
        return "here"
    if number in (hunted["discard"] or ()):
        return "discarded"
    return "open" if number in hunted["could_be"] and not whereabouts(hunted) else "kept"
