"""The steps of a round, in order."""

from typing import Final

EARLY_HUNT: Final = 0
EXPLORE: Final = 1

HUNT: Final = 2
TOKENS: Final = 3
HUNTING_WINDOW: Final = 4
RIVER: Final = 5

REVEAL: Final = 6
RECKONING_WINDOW: Final = 7
MEET_FREE: Final = 8
MEET_TARGET: Final = 9
MEET_ARTEMIA: Final = 10
MEET_CREATURE: Final = 11
ASSIMILATE: Final = 12

END_WINDOW: Final = 13
CLEAN_UP: Final = 14

OVER: Final = 15

USE: Final = 16
"""No step of its own, but a moment to play cards: whenever a Hunted may use a place."""

MEETING_NAMES: Final = {
    MEET_FREE: "free",
    MEET_TARGET: "target",
    MEET_ARTEMIA: "artemia",
    MEET_CREATURE: "creature",
}


def phase_of(step: int) -> str:
    starts = {"over": OVER, "end": END_WINDOW, "reckoning": REVEAL, "hunting": HUNT}
    return next((phase for phase, start in starts.items() if step >= start), "exploration")
