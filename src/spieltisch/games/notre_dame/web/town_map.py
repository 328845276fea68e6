"""The geometry of the town: boroughs around an island, like the petals of a rose window.

All is measured in a square of 1000 with the cathedral in the middle. The boroughs run clockwise,
so that the next seat is the left neighbour. Left and right are as seen from the cathedral.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from spieltisch.i18n.cache import cache_key

MIDDLE = 500
BANK = 176
WALL = 472
# On a phone of 360 px, markets that are 128 apart leave each a target of 44 px.
_INNER_RING = 208
_OUTER_RING = 446
_CENTRAL_MARKET = {3: 284, 4: 298, 5: 311}
_SECTOR_SIZE = {3: 112, 4: 97, 5: 84}
_SHARES = [step / 24 for step in range(1, 24)]
_SHORE = 140
_CLEARANCE = 44
_BENDS = (0, *(side * bend for bend in range(30, 901, 30) for side in (1, -1)))

Spot = tuple[float, float]
"""In a borough: from -1 at its left edge to 1 at its right, and the distance from the middle."""


class Point(NamedTuple):
    x: float
    y: float

    def __str__(self) -> str:
        return f"{self.x:g} {self.y:g}"

    def moved(self, right: float, down: float) -> "Point":
        return Point(round(self.x + right, 1), round(self.y + down, 1))

    def toward(self, other: "Point", share: float = 0.5) -> "Point":
        return self.moved((other.x - self.x) * share, (other.y - self.y) * share)


ISLAND = Point(MIDDLE, MIDDLE)


class Plot(NamedTuple):
    """The ground of a sector, and where its building stands."""

    outline: str
    at: Point


class Borough:
    def __init__(self, boroughs: int, turn: int) -> None:
        self._half = math.pi / boroughs
        self._bearing = math.pi + 2 * self._half * turn
        central = _CENTRAL_MARKET[boroughs]
        spots: dict[str, Spot] = {
            "centre": (0.0, central),
            "inner-left": (-0.5, _INNER_RING),
            "inner-right": (0.5, _INNER_RING),
            "outer-left": (-0.5, _OUTER_RING),
            "outer-right": (0.5, _OUTER_RING),
        }
        self.markets = {name: self.at(*spot) for name, spot in spots.items()}
        self.ground = self._outline([(-1, BANK), (1, BANK), (1, WALL), (-1, WALL)])
        self.court = self._outline([spots["centre"], spots["inner-left"], spots["inner-right"]])
        self.arms = self.at(0, (_INNER_RING + central) / 2 - 15)
        self.canal = f"M{self.at(1, BANK - 20)}L{self.at(1, WALL + 14)}"
        self.wall = self._rim(WALL + 13)
        self.towers = [self.at(across, WALL + 6) for across in (-0.8, 0.8)]
        self.plots = self._plots(spots)

    def at(self, across: float, distance: float) -> Point:
        angle = self._bearing + across * self._half
        return ISLAND.moved(distance * math.sin(angle), -distance * math.cos(angle))

    def _plots(self, spots: dict[str, Spot]) -> dict[str, Plot]:
        """Three lie between the stand-in streets, and two on either flank."""

        def flank(side: int, near: float, far: float, stand: float) -> Plot:
            corners = [(side / 2, near), (side, near), (side, far), (side / 2, far)]
            return Plot(self._outline(corners), self.at(side * 0.745, stand))

        def between(one: str, other: str, across: float, stand: float) -> Plot:
            corners = [spots["centre"], spots[one], spots[other]]
            return Plot(self._outline(corners), self.at(across, stand))

        beside = spots["centre"][1] + 5
        return {
            "school": flank(1, _INNER_RING, 330, 270),
            "bank": flank(1, 330, _OUTER_RING, 388),
            "residence": between("outer-left", "outer-right", 0, (beside + _OUTER_RING) / 2 + 12),
            "coach-house": between("inner-right", "outer-right", 0.325, beside),
            "inn": between("inner-left", "outer-left", -0.325, beside),
            "park": flank(-1, 330, _OUTER_RING, 388),
            "hospital": flank(-1, _INNER_RING, 330, 270),
        }

    def _outline(self, corners: Sequence[Spot]) -> str:
        path = f"M{self.at(*corners[0])}"
        for (was, before), (across, distance) in pairwise([*corners, corners[0]]):
            arc = f"A{distance} {distance} 0 0 {int(across > was)} "
            path += f"{arc if distance == before else 'L'}{self.at(across, distance)}"
        return path + "Z"

    def _rim(self, distance: float) -> str:
        """Runs from left to right on the screen, so that a name along it stands upright."""
        one, other = sorted([-1, 1], key=lambda across: math.cos(self._bearing - 0.01) * across)
        arc = f"A{distance} {distance} 0 0 {int(other > one)}"
        return f"M{self.at(one, distance)}{arc} {self.at(other, distance)}"


class TownMap:
    """The town as one onlooker sees it, with the borough `home` at the bottom."""

    def __init__(self, boroughs: int, home: int) -> None:
        self.boroughs = [Borough(boroughs, number - home) for number in range(boroughs)]
        self.cache_key = cache_key(TownMap, boroughs, home)
        self.sector_size = _SECTOR_SIZE[boroughs]
        self.markets = {
            f"{number}-{spot}": point
            for number, borough in enumerate(self.boroughs)
            for spot, point in borough.markets.items()
        }
        self._streets: dict[tuple[str, str], str] = {}

    def street(self, one: str, other: str) -> str:
        """A path that keeps clear of other markets, so that no street seems to pass through one."""
        if (one, other) not in self._streets:
            start, end = self.markets[one], self.markets[other]
            room: dict[Point, float] = {}
            for bend in _BENDS:
                pull = _bent(start, end, bend)
                room[pull] = self._room(start, pull, end)
                if room[pull] > _CLEARANCE:
                    break
            self._streets[one, other] = f"M{start}Q{max(room, key=room.__getitem__)} {end}"
        return self._streets[one, other]

    def _room(self, start: Point, pull: Point, end: Point) -> float:
        """How near a curve comes to a third market; 0 if it leaves the town or meets the island."""
        a, b, c, island = (complex(*point) for point in (start, pull, end, ISLAND))
        curve = [(1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c for t in _SHARES]
        if not all(_SHORE < abs(point - island) < WALL for point in curve):
            return 0
        others = [complex(*point) for point in self.markets.values() if point not in (start, end)]
        return min(abs(point - market) for point in curve for market in others)


@cache
def plan(boroughs: int, home: int = 0) -> TownMap:
    return TownMap(boroughs, home)


def _bent(start: Point, end: Point, bend: float) -> Point:
    """The control point of a curve. Unbent, a street follows the ring that both ends lie on."""
    pull, length = start.toward(end), math.dist(start, end)
    ring, inside = math.dist(start, ISLAND), math.dist(pull, ISLAND)
    if abs(ring - math.dist(end, ISLAND)) < 1 and inside > ring / 2:
        pull = ISLAND.toward(pull, (2 * ring - inside) / inside)
    return pull.moved((start.y - end.y) / length * bend, (end.x - start.x) / length * bend)
