"""The ten places, the two tracks, and what the number of players changes."""

from typing import Final

from mypy_extensions import i64

LAIR: Final = 1
JUNGLE: Final = 2
RIVER: Final = 3
BEACH: Final = 4
ROVER: Final = 5
SWAMP: Final = 6
SHELTER: Final = 7
WRECK: Final = 8
SOURCE: Final = 9
ARTEFACT: Final = 10

PLACE_IDS: Final = {
    LAIR: "lair", JUNGLE: "jungle", RIVER: "river", BEACH: "beach", ROVER: "rover",
    SWAMP: "swamp", SHELTER: "shelter", WRECK: "wreck", SOURCE: "source", ARTEFACT: "artefact",
}  # fmt: skip
PLACE_NUMBERS: Final = {name: place for place, name in PLACE_IDS.items()}

# Sets of places. Bit 0 is unused, so that a place's bit is its printed number.
TOP_ROW: Final = 0b00000_11111_0
BOTTOM_ROW: Final = 0b11111_00000_0
ALL_PLACES: Final = TOP_ROW | BOTTOM_ROW
_LEFT_EDGE: Final = 0b00001_00001_0
_RIGHT_EDGE: Final = 0b10000_10000_0

WILL: Final = 3
EXPERT_WILL: Final = 2
HUNT_HAND: Final = 3

ARTEMIA_SPACES: Final = {"a": (1, 2, 3, 4, 5, 6), "b": (1, 3, 5, 7, 9, 11)}
"""For each side of the board, as Rescue steps left to win."""


def adjacent(places: i64) -> i64:
    """The places that share an edge with any of these."""
    beside = (places & ~_RIGHT_EDGE) << 1 | (places & ~_LEFT_EDGE) >> 1
    return beside | (places & TOP_ROW) << 5 | (places & BOTTOM_ROW) >> 5


def rescue_steps(players: i64) -> i64:
    return 11 + players


def assimilation_steps(players: i64) -> i64:
    return 5 + players


def reserve_copies(players: i64) -> i64:
    if players == 2:
        return 1
    return 2 if players <= 4 else 3
