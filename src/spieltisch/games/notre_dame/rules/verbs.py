"""The phases, the decisions that a seat can face, and the actions that answer them."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits

DRAFT: Final = 0
ACTIONS: Final = 1
HIRING: Final = 2
PLAGUE: Final = 3
OVER: Final = 4
PHASES: Final[list[str]] = ["draft", "actions", "hiring", "plague", "over"]

ASK_NOTHING: Final = -1
ASK_KEEP: Final = 0
ASK_PLAY: Final = 1
ASK_FETCH: Final = 2
ASK_DONATE: Final = 3
ASK_FRIEND: Final = 4
ASK_DRIVE: Final = 5
ASK_MESSAGE: Final = 6
ASK_REWARD: Final = 7
ASK_HIRE: Final = 8
ASK_JESTER_FROM: Final = 9
ASK_JESTER_TO: Final = 10
ASK_MINSTREL_FROM: Final = 11
ASK_MINSTREL_PIECES: Final = 12
ASK_MINSTREL_TO: Final = 13
ASK_BISHOP: Final = 14
ASK_PLAGUE: Final = 15
DECISIONS: Final[list[str]] = [
    "keep",
    "play",
    "fetch",
    "donate",
    "friend",
    "drive",
    "message",
    "reward",
    "hire",
    "jester-from",
    "jester-to",
    "minstrel-from",
    "minstrel-pieces",
    "minstrel-to",
    "bishop",
    "plague",
]

# An action is a verb plus the number of its argument.
PASS: Final = 0
KEEP: Final = 1  # a card
PLAY: Final = KEEP + 9  # a card
HIRE: Final = PLAY + 9  # a person
FROM: Final = HIRE + 15  # a sector, the cathedral or the friend
TO: Final = FROM + 9  # a sector
DONATE: Final = TO + 7  # the coins, less one
TAKE: Final = DONATE + 3  # a reward
TAKE_MESSAGE: Final = TAKE + 3
MOVE_CUBES: Final = TAKE_MESSAGE + 1  # the cubes, less one
MOVE_FRIEND: Final = MOVE_CUBES + 3  # the cubes that go with it
RETURN: Final = MOVE_FRIEND + 3  # a sector
DRIVE: Final = RETURN + 7  # a market


def up_to(most: i64, available: i64) -> i64:
    """The first arguments of a verb that counts something."""
    return bits.first(most if most < available else available)
