"""Where each cube, friend and carriage stands on the map."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..rules.event_types import Event
from .town_map import ISLAND, Point, TownMap

_PLACES_IN_MOTION = 2


class Piece(NamedTuple):
    key: str
    """The same from one update to the next, so that the piece can be seen to move."""
    shape: str
    seat: int
    at: Point
    size: float
    origin: str = ""
    """A CSS selector for where a new piece comes from."""


def origins(events: Sequence[Event], players: int) -> list[dict[str, str | None]]:
    """For each seat: where its last moves went, and from where. Older pieces stand still."""
    found: list[dict[str, str | None]] = [{} for _ in range(players)]
    missing = players * _PLACES_IN_MOTION
    for each in reversed(events):
        if each["type"] == "move":
            own = found[each["seat"]]
            if len(own) < _PLACES_IN_MOTION and each["to"] not in own:
                own[each["to"]] = each["from"]
                if not (missing := missing - 1):
                    break
    return found


def _origin(seat: int, source: str | None) -> str:
    """Empty for a piece that has not moved lately."""
    if source == "cathedral":
        return "#nd-island"
    if source in ("own", "supply", None):
        return f"#nd-cubes-{seat}"
    return f"#nd-plot-{seat}-{source}" if source else ""


def in_sectors(
    plan: TownMap,
    seat: int,
    borough: int,
    cubes: dict[str, int],
    friend: str | None,
    sources: dict[str, str | None],
) -> tuple[Piece, ...]:
    size, found = plan.sector_size, []
    for sector, plot in plan.boroughs[borough].plots.items():
        if not cubes[sector] and friend != sector:
            continue
        origin, cube = _origin(seat, sources.get(sector, "")), round(0.34 * size)
        for index, at in enumerate(_heap(plot.at.moved(0, 0.33 * size), cubes[sector], 3, cube)):
            found.append(Piece(f"cube-{seat}-{sector}-{index}", "cube", seat, at, cube, origin))
        if friend == sector:
            at = plot.at.moved(-0.3 * size, -0.14 * size)
            found.append(Piece(f"friend-{seat}", "pawn", seat, at, 0.56 * size, origin))
    return tuple(found)


def in_cathedral(donated: list[tuple[int, str | None]]) -> tuple[Piece, ...]:
    """Takes each seat's cubes, and where the last came from."""
    cubes = [
        (f"cube-{seat}-cathedral-{index}", seat, _origin(seat, source))
        for seat, (count, source) in enumerate(donated)
        for index in range(count)
    ]
    heap = zip(cubes, _heap(ISLAND.moved(0, 72), len(cubes), 6, 38), strict=True)
    return tuple(Piece(key, "cube", seat, at, 38, origin) for (key, seat, origin), at in heap)


def carriages(plan: TownMap, markets: list[tuple[str, bool]]) -> tuple[Piece, ...]:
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
