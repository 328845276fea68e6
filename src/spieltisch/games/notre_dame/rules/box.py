"""What is in the box, and the numbers that stand for it."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits

ROUNDS: Final = 9
CUBES: Final = 14
STARTING_CUBES: Final = 4
COINS: Final = 25
STARTING_COINS: Final = 3
MAX_RATS: Final = 9
PENALTY: Final = 2  # The prestige that an outbreak costs.
FEE: Final = 1
MAX_DONATION: Final = 3
FIRST_PERSONS: Final = 15  # Those of the first revision. Action numbers and nets rest on this.

DRAFT: Final = 0
ACTIONS: Final = 1
HIRING: Final = 2
PLAGUE: Final = 3
OVER: Final = 4
PHASES: Final[list[str]] = ["draft", "actions", "hiring", "plague", "over"]

# A card has the number of the place that it names.
SCHOOL: Final = 0
BANK: Final = 1
RESIDENCE: Final = 2
COACH_HOUSE: Final = 3
INN: Final = 4
PARK: Final = 5
HOSPITAL: Final = 6
CATHEDRAL: Final = 7
FRIEND: Final = 8
SECTORS: Final = ["school", "bank", "residence", "coach-house", "inn", "park", "hospital"]
CARDS: Final[list[str]] = [*SECTORS, "cathedral", "friend"]
SECTOR_COUNT: Final = 7
CARD_COUNT: Final = 9
ALL_SECTORS: Final = (1 << SECTOR_COUNT) - 1
ALL_CARDS: Final = (1 << CARD_COUNT) - 1

# Where a cube can be besides a sector and the cathedral.
OWN_SUPPLY: Final = 9
GENERAL_SUPPLY: Final = 10
PLACES: Final[list[str]] = [*CARDS, "own", "supply"]

# The first three are both the rewards of the inn and kinds of message.
COIN: Final = 0
CUBE: Final = 1
RAT: Final = 2
MESSAGES: Final[list[str]] = ["coin", "cube", "rat", "prestige"]

SPOTS: Final[list[str]] = ["centre", "inner-left", "inner-right", "outer-left", "outer-right"]
BOROUGH_SIZE: Final = 5
MAX_BOROUGHS: Final = 5
MARKETS: Final[list[str]] = [f"{b}-{spot}" for b in range(MAX_BOROUGHS) for spot in SPOTS]

# The decks that are drawn from. Decks 0 to 4 are the seats' action cards.
BROWN_DECK: Final = 5
GRAY_DECK: Final = 6
MESSAGE_DECK: Final = 7


def boroughs_for(players: i64) -> i64:
    return 4 if players == 2 else players


def home_borough(players: i64, seat: i64) -> i64:
    return 2 * seat if players == 2 else seat


def cathedral_payout(players: i64) -> i64:
    return 2 * players + 2


def park_bonus(pieces: i64) -> i64:
    return pieces // 2


def markets_of(borough: i64) -> i64:
    return bits.first(BOROUGH_SIZE) << (BOROUGH_SIZE * borough)


def named(ids: list[str], members: i64) -> list[str]:
    found: list[str] = []
    while members != 0:
        found.append(ids[bits.lowest(members)])
        members = bits.without_lowest(members)
    return found
