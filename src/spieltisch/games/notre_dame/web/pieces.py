"""Where each cube, friend and carriage stands on the map."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spieltisch.i18n.cache import by_value
from ..rules.event_types import Event, Move
from ..rules.view_types import View
from .town_map import ISLAND, Point, TownMap


class Piece(NamedTuple):
    key: str
    """The same from one update to the next, so that the piece can be seen to move."""
    shape: str
    seat: int
    at: Point
    size: float
    origin: str = ""
    """A CSS selector for where a new piece comes from."""


def pieces(plan: TownMap, view: View, events: Sequence[Event]) -> list[tuple[Piece, ...]]:
    """In groups that seldom change: each seat's sectors, the cathedral, and last the carriages."""
    moves = {(each["seat"], each["to"]): each for each in events if each["type"] == "move"}
    origins = {place: _origin(move) for place, move in moves.items()}
    groups = []
    for number, seat in enumerate(view["seats"]):
        own = {sector: origins.get((number, sector), "") for sector in seat["sectors"]}
        placed = seat["borough"], seat["sectors"], seat["friend"]
        groups.append(_in_sectors(plan, number, *placed, own))
    return [*groups, tuple(_in_cathedral(view, origins)), tuple(_carriages(plan, view))]


def _origin(move: Move) -> str:
    if move["from"] == "cathedral":
        return "#nd-island"
    if move["from"] in ("own", "supply", None):
        return f"#nd-cubes-{move['seat']}"
    return f"#nd-plot-{move['seat']}-{move['from']}"


@by_value
def _in_sectors(
    plan: TownMap,
    seat: int,
    borough: int,
    cubes: dict[str, int],
    friend: str | None,
    origins: dict[str, str],
) -> tuple[Piece, ...]:
    size, found = plan.sector_size, []
    for sector, plot in plan.boroughs[borough].plots.items():
        origin, cube = origins[sector], round(0.34 * size)
        for index, at in enumerate(_heap(plot.at.moved(0, 0.33 * size), cubes[sector], 3, cube)):
            found.append(Piece(f"cube-{seat}-{sector}-{index}", "cube", seat, at, cube, origin))
        if friend == sector:
            at = plot.at.moved(-0.3 * size, -0.14 * size)
            found.append(Piece(f"friend-{seat}", "pawn", seat, at, 0.56 * size, origin))
    return tuple(found)


def _in_cathedral(view: View, origins: dict[tuple[int, str], str]) -> Iterator[Piece]:
    cubes = [
        (number, index)
        for number, seat in enumerate(view["seats"])
        for index in range(seat["cathedral"])
    ]
    for (number, index), at in zip(
        cubes, _heap(ISLAND.moved(0, 72), len(cubes), 6, 38), strict=True
    ):
        origin = origins.get((number, "cathedral"), "")
        yield Piece(f"cube-{number}-cathedral-{index}", "cube", number, at, 38, origin)


def _carriages(plan: TownMap, view: View) -> Iterator[Piece]:
    parked = defaultdict(list)
    for number, seat in enumerate(view["seats"]):
        parked[seat["carriage"]].append(number)
    for market, numbers in parked.items():
        # A message that is still there stays readable.
        spot = plan.markets[market].moved(0, -44 if market in view["messages"] else -4)
        for place, number in enumerate(numbers):
            aside = place - (len(numbers) - 1) / 2
            yield Piece(
                f"carriage-{number}", "carriage", number, spot.moved(34 * aside, 8 * aside), 62
            )


def _heap(foot: Point, count: int, width: int, size: float) -> Iterator[Point]:
    """Rows of cubes, stacked upward. A big heap grows wider too."""
    width += count > 2 * width
    for index in range(count):
        row, place = divmod(index, width)
        in_row = min(width, count - row * width)
        yield foot.moved((place - (in_row - 1) / 2) * size * 0.86, -row * size * 0.66)
