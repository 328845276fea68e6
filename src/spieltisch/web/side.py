"""The log and the table talk, in stretches that stay the same from one drawing to the next."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from spieltisch.i18n.wording import STRETCH, Line, stretches
from spieltisch.server.tables import schemas
from spieltisch.server.tables.talk import standing
from spieltisch.server.tables.visibility import Snapshot
from spieltisch.web.scene import Scene

RECENT_EVENTS = 96
RECENT_TALK = 200


class Log(NamedTuple):
    earlier: list[tuple[Line, ...]]
    news: list[tuple[Line, ...]]
    """Since the seat's last move."""
    is_cut: bool
    last: Line | None


def recent_log(scene: Scene, reader: Snapshot, is_whole: bool) -> Log:
    """The end of the log, and always all of it since the seat's last move."""
    end = new = len(scene.events)
    if reader.seat is not None and not reader.is_over:
        new = reader.events_at_last_move
    since = 0 if is_whole else max(0, min(new, end - RECENT_EVENTS)) // STRETCH * STRETCH
    lines = tuple(scene.words.log(scene.events, scene.view, scene.open_log, since))

    def between(first: int, last: int) -> list[tuple[Line, ...]]:
        events = [first, *(each for _, each in stretches(first, last))]
        cuts = [bisect_left(lines, event, key=attrgetter("event")) for event in events]
        return [lines[start:stop] for start, stop in pairwise(cuts) if start < stop]

    return Log(between(since, new), between(new, end), since > 0, lines[-1] if lines else None)


def recent_talk(talk: Sequence[schemas.Line]) -> list[tuple[tuple[int, schemas.Line], ...]]:
    """With each line's number."""
    lines = tuple(standing(talk).items())
    since = max(0, len(lines) - RECENT_TALK)
    return [lines[first:end] for first, end in stretches(since, len(lines)) if first < end]
