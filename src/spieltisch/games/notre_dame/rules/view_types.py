"""The keys of a view and of a position. docs/notre-dame-data.md explains them."""

from typing import Any, NotRequired, cast

from typing_extensions import TypedDict

from spieltisch.engine.game import Seen

_From = TypedDict("_From", {"from": str}, total=False)  # A keyword cannot be written in a class.


class Details(_From, total=False):
    """Each kind of decision has some of these."""

    pick: int
    turn: int
    to: str
    coins: int
    streets: int
    market: str
    message: str
    source: str
    left: int
    cubes: int
    friend: bool


class Decision(Details):
    kind: str
    seats: list[int]


class Played(TypedDict):
    card: str
    colour: int


class StandIns(TypedDict):
    rats: bool
    streets: bool


class Secrets(TypedDict):
    offer: list[str] | None
    hand: list[str] | None
    used: list[str] | None
    passed: list[list[str]] | None
    discarded: list[str] | None


class SeatView(Secrets):
    borough: int
    cubes: int
    supply_cubes: int
    coins: int
    prestige: int
    rats: int
    cathedral: int
    sectors: dict[str, int]
    friend: str | None
    pieces: dict[str, int]
    park_bonus: int
    rats_change: int
    carriage: str
    messages: list[str]
    open_colours: list[int]
    prestige_sources: dict[str, int]
    hired: str | None
    played: list[Played]
    offer_count: int
    hand_count: int
    used_count: int
    offer_colour: int | None
    hand_colours: list[int]


class View(TypedDict):
    game: NotRequired[str]  # The engine adds this and the options.
    options: NotRequired[dict[str, Any]]
    round: int
    period: int
    phase: str
    decision: Decision | None
    start_seat: int
    supply_coins: int
    persons: list[str]
    past_persons: list[str]
    coming_persons: list[str]
    person_rats: dict[str, int]
    plague_rats: int
    payout: int
    boroughs: int
    streets: list[list[str]]
    stand_ins: StandIns
    messages: dict[str, str]
    winners: list[int]
    seats: list[SeatView]


def view_of(seen: Seen) -> View:
    return cast(View, seen.view())


def decision_of(view: View) -> Decision:
    """Of a game that is not over."""
    assert view["decision"] is not None
    return view["decision"]
