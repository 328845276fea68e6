"""The keys of each event. docs/notre-dame-data.md explains them."""

from typing import Literal

from typing_extensions import TypedDict, TypeIs

# `from` is a keyword, so it cannot be written in a class.
_FromPlace = TypedDict("_FromPlace", {"from": str | None})
_FromMarket = TypedDict("_FromMarket", {"from": str})


class _OfSeat(TypedDict):
    seat: int


class _Change(_OfSeat):
    amount: int
    total: int


class Start(TypedDict):
    type: Literal["start"]
    messages: dict[str, str]
    prestige: list[int]


class Round(TypedDict):
    type: Literal["round"]
    round: int
    period: int
    start_seat: int
    persons: list[str]
    rats: int


class Phase(TypedDict):
    type: Literal["phase"]
    phase: str


class Draw(_OfSeat):
    type: Literal["draw"]
    cards: list[str]


class Keep(_OfSeat):
    type: Literal["keep"]
    card: str
    colour: int
    passed: list[str]


class Receive(_OfSeat):
    type: Literal["receive"]
    cards: list[str]
    colour: int


class Laid(_OfSeat):
    type: Literal["play", "discard"]
    card: str
    colour: int


class Hire(_OfSeat):
    type: Literal["hire"]
    person: str


class Pass(_OfSeat):
    type: Literal["pass"]
    decision: str


class Move(_OfSeat, _FromPlace):
    type: Literal["move"]
    to: str
    cubes: int
    friend: bool
    pieces: int


class Drive(_OfSeat, _FromMarket):
    type: Literal["drive"]
    to: str


class Message(_OfSeat):
    type: Literal["message"]
    market: str
    message: str
    colour: int


class Prestige(_Change):
    type: Literal["prestige"]
    source: str
    count: int
    each: int
    park: int


class Stock(_Change):
    type: Literal["coins", "cubes"]
    source: str
    due: int


class Rats(_Change):
    type: Literal["rats"]
    source: str


class Levy(_OfSeat):
    type: Literal["levy"]
    to: int
    total: int


class Plague(_Change):
    type: Literal["plague"]
    rats: int
    doctor: bool
    hospital: int
    change: int
    outbreak: bool


class Payout(TypedDict):
    type: Literal["payout"]
    period: int
    payout: int
    cubes: list[int]
    each: int


class Over(TypedDict):
    type: Literal["over"]
    winners: list[int]
    prestige: list[int]
    wealth: list[int]


Gain = Prestige | Stock | Rats
SeatEvent = (
    Draw | Keep | Receive | Laid | Hire | Pass | Move | Drive | Message | Gain | Levy | Plague
)
Event = Start | Round | Phase | Payout | Over | SeatEvent


def is_gain(event: Event) -> TypeIs[Gain]:
    return event["type"] in ("prestige", "coins", "cubes", "rats")
