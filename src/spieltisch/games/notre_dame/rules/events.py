"""The events of a turn, as docs/notre-dame-data.md lists them."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine.history import Json
from spieltisch.games.notre_dame.rules.box import (
    ALL_CARDS,
    BOROUGH_SIZE,
    CARDS,
    MARKETS,
    MESSAGES,
    PLACES,
    named,
)
from spieltisch.games.notre_dame.rules.packed import NONE
from spieltisch.games.notre_dame.rules.verbs import DECISIONS, PHASES

# Events can share these, since the engine hands out only copies.
_CARD_LISTS: Final = [named(CARDS, cards) for cards in range(ALL_CARDS + 1)]


def phase(phase: i64) -> Json:
    return {"type": "phase", "phase": PHASES[phase]}


def draw(seat: i64, cards: i64) -> Json:
    return {"type": "draw", "seat": seat, "cards": _CARD_LISTS[cards]}


def keep(seat: i64, card: i64, colour: i64, passed: i64) -> Json:
    return {
        "type": "keep",
        "seat": seat,
        "card": CARDS[card],
        "colour": colour,
        "passed": _CARD_LISTS[passed],
    }


def receive(seat: i64, cards: i64, colour: i64) -> Json:
    return {"type": "receive", "seat": seat, "cards": _CARD_LISTS[cards], "colour": colour}


def card_laid(kind: str, seat: i64, card: i64, colour: i64) -> Json:
    return {"type": kind, "seat": seat, "card": CARDS[card], "colour": colour}


def hire(seat: i64, person: str) -> Json:
    return {"type": "hire", "seat": seat, "person": person}


def pass_(seat: i64, decision: i64) -> Json:
    return {"type": "pass", "seat": seat, "decision": DECISIONS[decision]}


def move(seat: i64, origin: i64, target: i64, cubes: i64, friend: bool, pieces: i64) -> Json:
    return {
        "type": "move",
        "seat": seat,
        "from": None if origin == NONE else PLACES[origin],
        "to": PLACES[target],
        "cubes": cubes,
        "friend": friend,
        "pieces": pieces,
    }


def drive(seat: i64, start: i64, stop: i64) -> Json:
    return {"type": "drive", "seat": seat, "from": MARKETS[start], "to": MARKETS[stop]}


def message(seat: i64, market: i64, kind: i64) -> Json:
    return {
        "type": "message",
        "seat": seat,
        "market": MARKETS[market],
        "message": MESSAGES[kind],
        "colour": market // BOROUGH_SIZE,
    }


def prestige(seat: i64, source: str, count: i64, each: i64, park: i64, total: i64) -> Json:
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


def stock(kind: str, seat: i64, source: str, due: i64, amount: i64, total: i64) -> Json:
    """Coins or cubes."""
    return {
        "type": kind,
        "seat": seat,
        "source": source,
        "due": due,
        "amount": amount,
        "total": total,
    }


def levy(seat: i64, to: i64, total: i64) -> Json:
    return {"type": "levy", "seat": seat, "to": to, "total": total}


def rats(seat: i64, source: str, amount: i64, total: i64) -> Json:
    return {"type": "rats", "seat": seat, "source": source, "amount": amount, "total": total}


def plague(
    seat: i64, rats: i64, doctor: bool, hospital: i64, change: i64, before: i64, total: i64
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
