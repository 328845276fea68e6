"""What others can work out about a Hunted's Places when it is no longer simple.

In most rounds the discards lie open, and any other Place may be the laid one. Smokescreen,
Phobia and Vortex change that, so from then on each passage of the seat's Places is noted
with who saw it. Following the trail gives exactly the layouts that a viewer cannot rule out.

A layout says where each Place is: one set of places for each zone, side by side in one number.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.rng import Rng
from .board import ALL_PLACES

NOT_OWNED: Final = 0
HAND: Final = 11
LAID: Final = 22
PILE: Final = 33
SWAPPING: Final = 44

_NOTHING_OWNED: Final = ALL_PLACES


class Passage:
    """Places going from one zone to another. All see how many; the audience sees which.

    Places that are only shown go to the zone that they are in. A passage never changes,
    so copies of a game share their trails.
    """

    def __init__(
        self,
        before: Passage | None = None,
        source: i64 = 0,
        goal: i64 = 0,
        places: i64 = 0,
        audience: i64 = 0,
    ) -> None:
        self.before = before
        self.source = source
        self.goal = goal
        self.places = places
        self.audience = audience


def zone(layout: i64, name: i64) -> i64:
    return (layout >> name) & ALL_PLACES


def shown_from_hand(trail: Passage | None) -> i64:
    while trail is not None and not (trail.source == HAND and trail.goal == HAND):
        trail = trail.before
    return 0 if trail is None else trail.places


class Tracker:
    """Follows a trail with one viewer's eyes."""

    def __init__(self, viewer: i64, barred: i64, lays: i64) -> None:
        self.viewer = viewer
        self.barred = barred
        self.lays = lays

    def layouts(self, trail: Passage | None) -> list[int]:
        if trail is None:
            return [_NOTHING_OWNED]
        return self._after(trail, self.layouts(trail.before))

    def invent(self, trail: Passage, rng: Rng) -> tuple[Passage, i64]:
        """A trail that looks the same to the viewer, and the layout at its end."""
        ends = self.layouts(trail)
        end: i64 = ends[rng.below(len(ends))]
        return self._leading_to(end, trail, rng), end

    def _leading_to(self, layout: i64, passage: Passage, rng: Rng) -> Passage:
        starts = self.layouts(passage.before)
        places = passage.places
        if not bits.has(passage.audience, self.viewer):
            ways = [
                moved
                for start in starts
                for moved in self._movable(start, passage)
                if _moved(start, passage, moved) == layout
            ]
            places = ways[rng.below(len(ways))]
        before = passage.before
        if before is not None:
            before = self._leading_to(_moved(layout, passage, places), before, rng)
        return Passage(before, passage.source, passage.goal, places, passage.audience)

    def _after(self, passage: Passage, starts: list[int]) -> list[int]:
        ends: list[int] = []
        for start in starts:
            for places in self._movable(start, passage):
                ends.append(_moved(start, passage, places))
        return ends if len(starts) == 1 else sorted(set(ends))

    def _movable(self, layout: i64, passage: Passage) -> list[int]:
        """Each set of Places that may have made the passage from this layout."""
        there = zone(layout, passage.source)
        if passage.source == HAND and passage.goal == LAID:
            there &= ~self.barred
            if bits.count(there | zone(layout, LAID)) < self.lays:
                return []
        if bits.has(passage.audience, self.viewer):
            return [passage.places] if passage.places & ~there == 0 else []
        return bits.subsets(there, bits.count(passage.places))


def _moved(layout: i64, passage: Passage, places: i64) -> i64:
    """Also undoes the passage."""
    return layout ^ (places << passage.source) ^ (places << passage.goal)
