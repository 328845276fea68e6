"""What both sides can read from a view: what places are worth, and who is likely to be where."""

from spieltisch.engine import bits
from ..rules import board
from ..rules.board import PLACE_IDS
from ..rules.view_types import HuntedSeat, View, hunted_in, max_will

# What it is worth to have a Place in hand.
KEEPING = {
    board.LAIR: 5,
    board.JUNGLE: 7,
    board.RIVER: 2,
    board.BEACH: 4,
    board.ROVER: 3,
    board.SWAMP: 9,
    board.SHELTER: 3,
    board.WRECK: 8,
    board.SOURCE: 6,
    board.ARTEFACT: 5,
}


def neighbours(places: list[int]) -> list[int]:
    return bits.listed(board.adjacent(sum(1 << place for place in places)))


def worth(view: View, player: HuntedSeat, place: int) -> float:
    """What a place's power gives this Hunted now, roughly in Places taken back."""
    discards = player["discard_count"]
    rescue = 10 if view["rescue_left"] <= 2 else 3
    new_places = [
        p for p, left in view["reserve"].items() if left and int(p) not in player["owned"]
    ]
    wounded = any(0 < other["will"] < max_will(view) for other in hunted_in(view).values())
    return {
        board.LAIR: discards,
        board.JUNGLE: 1 + min(discards, 1),
        board.RIVER: 1.1,
        board.BEACH: rescue if view["beach_marker"] else 1.6,
        board.ROVER: (2.4 if len(player["owned"]) < 8 else 1.3) if new_places else 0,
        board.SWAMP: 1 + min(discards, 2),
        board.SHELTER: 1.3,
        board.WRECK: rescue,
        board.SOURCE: 2.1 if wounded else 1.1,
        board.ARTEFACT: 1.4,
    }[place]


def chances(view: View, player: HuntedSeat) -> dict[int, float]:
    """How likely a Hunted is to be on each place, if they lean towards the better ones."""
    leanings = {place: 2 + min(worth(view, player, place), 4) for place in player["could_be"]}
    total = sum(leanings.values())
    return {place: leaning / total for place, leaning in leanings.items()}


def crowds(view: View) -> dict[int, float]:
    """How many Hunted to expect on each place."""
    expected = dict.fromkeys(PLACE_IDS, 0.0)
    for player in hunted_in(view).values():
        for place, chance in chances(view, player).items():
            expected[place] += chance
    return expected
