"""Where each cube, friend and carriage stands on the map."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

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


def pieces(plan: TownMap, view: View, events: Sequence[Event]) -> list[Piece]:
    origins = {
        (event["seat"], event["to"]): _origin(event) for event in events if event["type"] == "move"
    }
    return [
        *_in_sectors(plan, view, origins),
        *_in_cathedral(view, origins),
        *_carriages(plan, view),
    ]


def _origin(move: Move) -> str:
    if move["from"] == "cathedral":
        return "#nd-island"
    if move["from"] in ("own", "supply", None):
        return f"#nd-cubes-{move['seat']}"
    return f"#nd-plot-{move['seat']}-{move['from']}"


def _in_sectors(plan: TownMap, view: View, origins: dict[tuple[int, str], str]) -> Iterator[Piece]:
    size = plan.sector_size
    for number, seat in enumerate(view["seats"]):
        for sector, plot in plan.boroughs[seat["borough"]].plots.items():
            origin = origins.get((number, sector), "")
            cube = round(0.34 * size)
            heap = _heap(plot.at.moved(0, 0.33 * size), seat["sectors"][sector], 3, cube)
            for index, at in enumerate(heap):
                yield Piece(f"cube-{number}-{sector}-{index}", "cube", number, at, cube, origin)
            if seat["friend"] == sector:
                at = plot.at.moved(-0.3 * size, -0.14 * size)
                yield Piece(f"friend-{number}", "pawn", number, at, 0.56 * size, origin)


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
