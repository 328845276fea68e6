"""Where each cube, friend and carriage stands on the map."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spieltisch.i18n.cache import by_value
from ..rules.event_types import Event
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
    origins: list[dict[str, str | None]] = [{} for _ in view["seats"]]
    for each in events:
        if each["type"] == "move":
            origins[each["seat"]][each["to"]] = each["from"]
    seats = view["seats"]
    groups = [
        _in_sectors(plan, number, seat["borough"], seat["sectors"], seat["friend"], origins[number])
        for number, seat in enumerate(seats)
    ]
    donated = [
        (seat["cathedral"], own.get("cathedral", ""))
        for seat, own in zip(seats, origins, strict=True)
    ]
    parked = [(seat["carriage"], seat["carriage"] in view["messages"]) for seat in seats]
    return [*groups, _in_cathedral(donated), _carriages(plan, parked)]


def _origin(seat: int, source: str | None) -> str:
    """Empty for a piece that has never moved."""
    if source == "cathedral":
        return "#nd-island"
    if source in ("own", "supply", None):
        return f"#nd-cubes-{seat}"
    return f"#nd-plot-{seat}-{source}" if source else ""


@by_value
def _in_sectors(
    plan: TownMap,
    seat: int,
    borough: int,
    cubes: dict[str, int],
    friend: str | None,
    origins: dict[str, str | None],
) -> tuple[Piece, ...]:
    size, found = plan.sector_size, []
    for sector, plot in plan.boroughs[borough].plots.items():
        origin, cube = _origin(seat, origins.get(sector, "")), round(0.34 * size)
        for index, at in enumerate(_heap(plot.at.moved(0, 0.33 * size), cubes[sector], 3, cube)):
            found.append(Piece(f"cube-{seat}-{sector}-{index}", "cube", seat, at, cube, origin))
        if friend == sector:
            at = plot.at.moved(-0.3 * size, -0.14 * size)
            found.append(Piece(f"friend-{seat}", "pawn", seat, at, 0.56 * size, origin))
    return tuple(found)


@by_value
def _in_cathedral(donated: list[tuple[int, str | None]]) -> tuple[Piece, ...]:
    """Takes each seat's cubes, and where the last came from."""
    cubes = [
        (f"cube-{seat}-cathedral-{index}", seat, _origin(seat, source))
        for seat, (count, source) in enumerate(donated)
        for index in range(count)
    ]
    heap = zip(cubes, _heap(ISLAND.moved(0, 72), len(cubes), 6, 38), strict=True)
    return tuple(Piece(key, "cube", seat, at, 38, origin) for (key, seat, origin), at in heap)


@by_value
def _carriages(plan: TownMap, markets: list[tuple[str, bool]]) -> tuple[Piece, ...]:
    """Takes each seat's market, and whether a message lies there, which must stay readable."""
    parked, found = defaultdict(list), []
    for seat, market in enumerate(markets):
        parked[market].append(seat)
    for (name, has_message), seats in parked.items():
        spot = plan.markets[name].moved(0, -44 if has_message else -4)
        for place, seat in enumerate(seats):
            aside = place - (len(seats) - 1) / 2
            at = spot.moved(34 * aside, 8 * aside)
            found.append(Piece(f"carriage-{seat}", "carriage", seat, at, 62))
    return tuple(found)


def _heap(foot: Point, count: int, width: int, size: float) -> Iterator[Point]:
    """Rows of cubes, stacked upward. A big heap grows wider too."""
    width += count > 2 * width
    for index in range(count):
        row, place = divmod(index, width)
        in_row = min(width, count - row * width)
        yield foot.moved((place - (in_row - 1) / 2) * size * 0.86, -row * size * 0.66)
