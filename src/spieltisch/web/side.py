"""The log and the table talk, in stretches that stay the same from one drawing to the next."""

from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.engine.history import Json
from spieltisch.i18n.wording import Line
from spieltisch.server.tables import schemas
from spieltisch.server.tables.talk import standing
from spieltisch.server.tables.visibility import Snapshot
from spieltisch.web.board import board_for
from spieltisch.web.scene import Scene

RECENT_EVENTS = 96
RECENT_TALK = 200
STRETCH = 16
_READERS = 2_000
_Stretches = dict[int, tuple[Line, ...]]
"""By the index of their first event."""


class Log(NamedTuple):
    earlier: list[tuple[Line, ...]]
    news: list[tuple[Line, ...]]
    """Since the seat's last move."""
    is_cut: bool
    last: Line | None


class _Worded(NamedTuple):
    since: int
    end: int
    round: int
    """For a log that forgets."""
    last_event: Json | None
    stretches: _Stretches


_worded = OrderedDict[object, _Worded]()


def recent_log(scene: Scene, reader: Snapshot, is_whole: bool) -> Log:
    """The end of the log, and always all of it since the seat's last move."""
    end = new = len(scene.events)
    if reader.seat is not None and not reader.is_over:
        new = reader.events_at_last_move
    since = 0 if is_whole else max(0, min(new, end - RECENT_EVENTS)) // STRETCH * STRETCH
    earlier, news = [], []
    for first, lines in _stretches(scene, reader.table, since).items():
        old = len(lines) if first + STRETCH <= new else sum(line.event < new for line in lines)
        earlier += [lines[:old]] if old else []
        news += [lines[old:]] if old < len(lines) else []
    shown = news or earlier
    return Log(earlier, news, since > 0, shown[-1][-1] if shown else None)


def _stretches(scene: Scene, table: schemas.TableInfo, since: int) -> _Stretches:
    """A log only grows, so only what is new to a reader is put into words."""
    events, forgets = scene.events, board_for(table.game).has_closed_log and not scene.open_log
    key, round = (table.id, scene.words), scene.view["round"] if forgets else 0
    known = _worded.pop(key, None)
    # The very same event has the same past, even where moves were taken back.
    goes_on = known and known.round == round and known.since <= since <= known.end <= len(events)
    if not (known and goes_on and events[known.end - 1] is known.last_event):
        known = _Worded(since, since, round, None, {})
    stretches = {first: lines for first, lines in known.stretches.items() if first >= since}
    has_news = known.end < len(events)
    for line in scene.words.log(events, scene.view, scene.open_log, known.end) if has_news else ():
        first = line.event - line.event % STRETCH
        stretches[first] = (*stretches.get(first, ()), line)
    if events:
        _worded[key] = _Worded(since, len(events), round, events[-1], stretches)
    if len(_worded) > _READERS:
        _worded.popitem(last=False)
    return stretches


def recent_talk(talk: Sequence[schemas.Line]) -> list[tuple[tuple[int, schemas.Line], ...]]:
    """With each line's number."""
    lines = tuple(standing(talk).items())
    since = max(0, len(lines) - RECENT_TALK)
    firsts = range(since - since % STRETCH, len(lines), STRETCH)
    return [lines[max(first, since) : first + STRETCH] for first in firsts]
