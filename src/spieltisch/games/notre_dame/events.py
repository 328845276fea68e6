"""The events of a turn, as docs/notre-dame-data.md lists them.

The same few thousand recur in every game, and the engine hands out only copies, so each is built
once and then shared. That spares a Python loop a quarter of its time.
"""

from functools import lru_cache

from spieltisch.engine.history import Json
from spieltisch.games.notre_dame.box import (
    BOROUGH_SIZE,
    CARDS,
    MARKETS,
    MESSAGES,
    PLACES,
    named,
)
from spieltisch.games.notre_dame.choices import DECISIONS, PHASES
from spieltisch.games.notre_dame.packed import NONE

_shared = lru_cache(maxsize=4096)


@_shared
def phase(phase: int) -> Json:
    return {"type": "phase", "phase": PHASES[phase]}


@_shared
def draw(seat: int, cards: int) -> Json:
    return {"type": "draw", "seat": seat, "cards": named(CARDS, cards)}


@_shared
def keep(seat: int, card: int, colour: int, passed: int) -> Json:
    return {**card_shown("keep", seat, card, colour), "passed": named(CARDS, passed)}


@_shared
def receive(seat: int, cards: int, colour: int) -> Json:
    return {"type": "receive", "seat": seat, "cards": named(CARDS, cards), "colour": colour}


@_shared
def card_shown(kind: str, seat: int, card: int, colour: int) -> Json:
    return {"type": kind, "seat": seat, "card": CARDS[card], "colour": colour}


@_shared
def hire(seat: int, person: str) -> Json:
    return {"type": "hire", "seat": seat, "person": person}


@_shared
def pass_(seat: int, decision: int) -> Json:
    return {"type": "pass", "seat": seat, "decision": DECISIONS[decision]}


@_shared
def move(seat: int, origin: int, target: int, cubes: int, friend: bool, pieces: int) -> Json:
    return {
        "type": "move",
        "seat": seat,
        "from": None if origin == NONE else PLACES[origin],
        "to": PLACES[target],
        "cubes": cubes,
        "friend": friend,
        "pieces": pieces,
    }


@_shared
def drive(seat: int, start: int, stop: int) -> Json:
    return {"type": "drive", "seat": seat, "from": MARKETS[start], "to": MARKETS[stop]}


@_shared
def message(seat: int, market: int, kind: int) -> Json:
    return {
        "type": "message",
        "seat": seat,
        "market": MARKETS[market],
        "message": MESSAGES[kind],
        "colour": market // BOROUGH_SIZE,
    }


@_shared
def prestige(seat: int, source: str, count: int, each: int, park: int, total: int) -> Json:
    return {
        "type": "prestige",
        "seat": seat,
        "source": source,
        "count": count,
        "each": each,
        "park": park,
        "amount": count * each + park,
        "total": total,
    }


@_shared
def stock(kind: str, seat: int, source: str, due: int, amount: int, total: int) -> Json:
    """Coins or cubes."""
    return {
        "type": kind,
        "seat": seat,
        "source": source,
        "due": due,
        "amount": amount,
        "total": total,
    }


@_shared
def levy(seat: int, to: int, total: int) -> Json:
    return {"type": "levy", "seat": seat, "to": to, "total": total}


@_shared
def rats(seat: int, source: str, amount: int, total: int) -> Json:
    return {"type": "rats", "seat": seat, "source": source, "amount": amount, "total": total}


@_shared
def plague(
    seat: int, rats: int, doctor: bool, hospital: int, change: int, before: int, total: int
) -> Json:
    return {
        "type": "plague",
        "seat": seat,
        "rats": rats,
        "doctor": doctor,
        "hospital": hospital,
        "change": change,
        "amount": total - before,
        "total": total,
        "outbreak": before + change > total,
    }
