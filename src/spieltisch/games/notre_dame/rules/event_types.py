"""What `Game.events` lists. docs/notre-dame-data.md describes each key."""

# ruff: noqa: UP013 (a class cannot have the key `from`)

from typing import Literal

from typing_extensions import TypedDict, TypeIs

# fmt: off
Start = TypedDict("Start", {
    "type": Literal["start"], "messages": dict[str, str], "prestige": list[int]})
Round = TypedDict("Round", {
    "type": Literal["round"], "round": int, "period": int, "start_seat": int,
    "persons": list[str], "rats": int})
Phase = TypedDict("Phase", {"type": Literal["phase"], "phase": str})
Draw = TypedDict("Draw", {"type": Literal["draw"], "seat": int, "cards": list[str]})
Keep = TypedDict("Keep", {
    "type": Literal["keep"], "seat": int, "card": str, "colour": int, "passed": list[str]})
Receive = TypedDict("Receive", {
    "type": Literal["receive"], "seat": int, "cards": list[str], "colour": int})
Laid = TypedDict("Laid", {
    "type": Literal["play", "discard"], "seat": int, "card": str, "colour": int})
Hire = TypedDict("Hire", {"type": Literal["hire"], "seat": int, "person": str})
Pass = TypedDict("Pass", {"type": Literal["pass"], "seat": int, "decision": str})
Move = TypedDict("Move", {
    "type": Literal["move"], "seat": int, "from": str | None, "to": str, "cubes": int,
    "friend": bool, "pieces": int})
Drive = TypedDict("Drive", {"type": Literal["drive"], "seat": int, "from": str, "to": str})
Message = TypedDict("Message", {
    "type": Literal["message"], "seat": int, "market": str, "message": str, "colour": int})
Prestige = TypedDict("Prestige", {
    "type": Literal["prestige"], "seat": int, "source": str, "count": int, "each": int,
    "park": int, "amount": int, "total": int})
Stock = TypedDict("Stock", {
    "type": Literal["coins", "cubes"], "seat": int, "source": str, "due": int, "amount": int,
    "total": int})
Rats = TypedDict("Rats", {
    "type": Literal["rats"], "seat": int, "source": str, "amount": int, "total": int})
Levy = TypedDict("Levy", {"type": Literal["levy"], "seat": int, "to": int, "total": int})
Plague = TypedDict("Plague", {
    "type": Literal["plague"], "seat": int, "rats": int, "doctor": bool, "hospital": int,
    "change": int, "amount": int, "total": int, "outbreak": bool})
Payout = TypedDict("Payout", {
    "type": Literal["payout"], "period": int, "payout": int, "cubes": list[int], "each": int})
Over = TypedDict("Over", {
    "type": Literal["over"], "winners": list[int], "prestige": list[int], "wealth": list[int]})
# fmt: on

Gain = Prestige | Stock | Rats
SeatEvent = (
    Draw | Keep | Receive | Laid | Hire | Pass | Move | Drive | Message | Gain | Levy | Plague
)
Event = Start | Round | Phase | Payout | Over | SeatEvent


def is_gain(event: Event) -> TypeIs[Gain]:
    return event["type"] in ("prestige", "coins", "cubes", "rats")
