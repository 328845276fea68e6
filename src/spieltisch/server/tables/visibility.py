"""What each viewer of a table is shown.

Whatever a page, an answer or a live message says of a running game is built here, from the
viewer's own view and events. So are the counters, which rise only with what is shown.
"""

from collections.abc import Sequence

from pydantic import InstanceOf, SkipValidation
from pydantic_core import from_json, to_json

from spieltisch.engine.errors import N_
from spieltisch.engine.game import Seen
from spieltisch.engine.history import Json
from spieltisch.server.errors import Refusal
from spieltisch.server.tables import passing
from spieltisch.server.tables.metadata import Metadata, Turn, Viewer
from spieltisch.server.tables.model import Table
from spieltisch.server.tables.schemas import State, Summary
from spieltisch.server.tables.talk import standing
from spieltisch.server.tables.timeline import AddressedEvent, visible_to


class Snapshot(State):
    """What a page is drawn from. Nothing in it leads to the real game."""

    events: SkipValidation[list[Json]]
    is_creator: bool
    seen: InstanceOf[Seen] | None
    """For `engine.preview` and hints. `None` for a spectator and before the start."""
    events_at_last_move: int
    """The events from this index on are new since the seat's last move."""
    present: list[int]
    """The seats whose people have the table open."""


def state(table: Table, seat: int | None, since: int = 0, talk_since: int = 0) -> bytes:
    """JSON in the shape of `schemas.State`."""
    meta, events = table.meta, _events(table, seat)
    legal_actions, prompt = _decision(table, seat)
    rest = {
        "seat": seat,
        "events": events[since:],
        "legal_actions": legal_actions,
        "prompt": prompt,
        "is_over": meta.has_ended,
        "winners": meta.winners,
        "to_act": meta.to_act,
        "since": min(since, len(events)),
        "update": update(table, seat),
        "talk": [entry.line for entry in table.talk[talk_since:]],
        "talk_since": min(talk_since, len(table.talk)),
        "own": _own(table, seat),
    }
    return b'%b,"table":%b,"view":%b}' % (to_json(rest)[:-1], table.info_json, _view(table, seat))


def lengths(table: Table, seat: int | None) -> tuple[int, int]:
    """How many events and lines of talk a viewer has."""
    return len(_events(table, seat)), len(table.talk)


def snapshot(table: Table, viewer: Viewer, present: list[int]) -> Snapshot:
    """Read from the state, so that a page knows no more than the API tells, and shares no data."""
    seat = viewer.seat
    shown = from_json(state(table, seat, talk_since=len(table.talk)))
    return Snapshot(
        **shown | {"talk": [entry.line for entry in table.talk], "talk_since": 0},
        is_creator=viewer.is_creator,
        seen=seen(table, seat) if table.timeline and seat is not None else None,
        events_at_last_move=0 if seat is None else table.meta.seats[seat].last_move.events,
        present=present,
    )


def seen(table: Table, seat: int) -> Seen:
    assert table.timeline is not None
    phrases = [
        {"seat": line.seat, "phrase": line.text, "round": line.round}
        for line in standing(entry.line for entry in table.talk).values()
        if line.kind == "phrase"
    ]
    return table.timeline.game.seen_by(seat, talk=phrases)


def summary(table_id: str, meta: Metadata, seat: int | None, news: list[AddressedEvent]) -> Summary:
    """`news` is all that happened since the seat's last move."""
    return Summary(
        table=meta.info(table_id),
        seat=seat,
        waiting=meta.asks_person(seat),
        to_act=list(meta.to_act),
        winners=list(meta.winners),
        round=meta.round,
        created=meta.created,
        since=0 if seat is None else meta.seats[seat].last_move.events,
        events=[] if seat is None else visible_to(seat, news),
    )


def record(meta: Metadata, header: Json | None, turns: Sequence[Turn]) -> Json:
    """The real game, with all its secrets."""
    if header is None or not meta.has_ended:
        raise Refusal(403, N_("The record stays secret until the game is over."))
    return {**header, "moves": [move for turn in turns for move in turn.moves]}


def update(table: Table, seat: int | None) -> int:
    return table.meta.spectator_update if seat is None else table.meta.seats[seat].update


def count_updates(draft: Table, before: Table) -> None:
    is_public = draft.meta.to_act != before.meta.to_act or draft.info_json != before.info_json

    def is_news(seat: int | None) -> bool:
        parts = (lengths, _decision, _own, _view)  # The dearest last.
        return is_public or any(part(draft, seat) != part(before, seat) for part in parts)

    draft.meta.spectator_update += is_news(None)
    for number, seat in enumerate(draft.meta.seats):
        seat.update += is_news(number)


def _view(table: Table, seat: int | None) -> bytes:
    return table.timeline.view(seat) if table.timeline else b"null"


def _events(table: Table, seat: int | None) -> Sequence[Json]:
    return table.timeline.events[seat] if table.timeline else []


def _decision(table: Table, seat: int | None) -> tuple[list[str], int | None]:
    if table.timeline is None or seat is None or not table.meta.asks_person(seat):
        return [], None
    return table.timeline.legal[seat], table.meta.seats[seat].prompt


def _own(table: Table, seat: int | None) -> Json | None:
    if seat is None:
        return None
    meta, own = table.meta, table.meta.seats[seat]
    moves_made = table.timeline.moves_made[seat] if table.timeline else 0
    return {
        "auto_pass": own.auto_pass,
        "quiet": own.quiet_in == meta.round,
        "passing": passing.is_due(table, seat),
        "moves_made": moves_made,
        "can_go_back": moves_made > 0 and meta.people == 1 and meta.status != "abandoned",
    }
