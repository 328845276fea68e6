"""What `Game.events` lists. docs/not-alone-data.md describes each key."""

# ruff: noqa: UP013 (a class cannot have the keys `as`, `from` and `in`)

from collections.abc import Sequence
from typing import Literal, cast

from typing_extensions import TypedDict

from spieltisch.engine.game import Seen

Part = TypedDict("Part", {"cause": str, "amount": int})
Places = list[int] | None
"""Like every secret, `None` for those who may not see it."""

# fmt: off
Round = TypedDict("Round", {
    "type": Literal["round"], "round": int, "rescue_left": int, "assimilation_left": int})
Phase = TypedDict("Phase", {"type": Literal["phase"], "phase": str})
Draw = TypedDict("Draw", {
    "type": Literal["draw"], "seat": int, "deck": str, "cards": list[str] | None, "count": int,
    "cause": str})
Shuffle = TypedDict("Shuffle", {"type": Literal["shuffle"], "deck": str, "count": int})
Play = TypedDict("Play", {
    "type": Literal["play"], "seat": int, "deck": str, "card": str, "as": str})
Pass = TypedDict("Pass", {"type": Literal["pass"], "seat": int, "decision": str})
Lay = TypedDict("Lay", {"type": Literal["lay"], "seat": int, "place": int | None})
Resist = TypedDict("Resist", {"type": Literal["resist"], "seat": int, "paid": int})
Restart = TypedDict("Restart", {"type": Literal["give-up", "exhausted"], "seat": int})
Will = TypedDict("Will", {
    "type": Literal["will"], "seat": int, "parts": list[Part], "change": int, "will": int})
TakeBack = TypedDict("TakeBack", {
    "type": Literal["take-back"], "seat": int, "places": Places, "count": int, "from": str,
    "cause": str})
Discard = TypedDict("Discard", {
    "type": Literal["discard"], "seat": int, "places": Places, "count": int, "cause": str})
DiscardCard = TypedDict("DiscardCard", {
    "type": Literal["discard-card"], "seat": int, "card": str, "cause": str})
Seal = TypedDict("Seal", {"type": Literal["seal"], "seat": int, "place": int | None, "cause": str})
Token = TypedDict("Token", {"type": Literal["token"], "token": str, "place": int})
TokenMoved = TypedDict("TokenMoved", {
    "type": Literal["token-moved"], "seat": int, "token": str, "from": list[int], "to": int})
Name = TypedDict("Name", {"type": Literal["name"], "seat": int, "card": str})
Choice = TypedDict("Choice", {"type": Literal["choice"], "seat": int, "card": str, "place": int})
Show = TypedDict("Show", {"type": Literal["show"], "seat": int, "places": Places, "count": int})
StrikeBack = TypedDict("StrikeBack", {
    "type": Literal["strike-back"], "seat": int, "cards": list[str]})
Swap = TypedDict("Swap", {
    "type": Literal["vortex"], "seat": int, "out": int | None, "in": int | None})
Reveal = TypedDict("Reveal", {"type": Literal["reveal"], "places": list[list[int]]})
Cataclysm = TypedDict("Cataclysm", {"type": Literal["cataclysm"], "place": int})
Detour = TypedDict("Detour", {"type": Literal["detour"], "seat": int, "from": int, "to": int})
Visit = TypedDict("Visit", {
    "type": Literal["visit"], "seat": int, "place": int, "card": int, "step": str})
AtPlace = TypedDict("AtPlace", {
    "type": Literal["ineffective", "reserve"], "seat": int, "place": int})
Caught = TypedDict("Caught", {"type": Literal["caught"], "seat": int, "place": int, "times": int})
Power = TypedDict("Power", {
    "type": Literal["power"], "seat": int, "place": int, "power": int, "via": list[str]})
Beach = TypedDict("Beach", {"type": Literal["beach"], "seat": int, "marker": bool, "cause": str})
LaysTwo = TypedDict("LaysTwo", {"type": Literal["lays-two"], "seat": int, "cause": str})
Track = Literal["rescue", "assimilation"]
Advance = TypedDict("Advance", {
    "type": Track, "seat": int | None, "parts": list[Part], "change": int, "left": int})
CleanUp = TypedDict("CleanUp", {"type": Literal["clean-up"], "discards": list[list[int]]})
Over = TypedDict("Over", {"type": Literal["over"], "winners": list[int], "side": str})

Event = (
    Round | Phase | Draw | Shuffle | Play | Pass | Lay | Resist | Restart | Will | TakeBack
    | Discard | DiscardCard | Seal | Token | TokenMoved | Name | Choice | Show | StrikeBack
    | Swap | Reveal | Cataclysm | Detour | Visit | AtPlace | Caught | Power | Beach | LaysTwo
    | Advance | CleanUp | Over
)
# fmt: on


def events_of(seen: Seen) -> Sequence[Event]:
    return cast(list[Event], seen.events())


def seat_of(event: Event) -> int | None:
    """Whom it is about, if anyone."""
    return cast(int | None, event.get("seat"))
