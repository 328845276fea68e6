"""The one gate between a table and its viewers.

Whatever a page, an answer or a live message says of a running game is built here, from the
viewer's own view and events. So are the counters, which rise only with what is let through.
"""

from collections.abc import Sequence
from typing import Any

from spieltisch.engine.errors import N_
from spieltisch.engine.game import Seen
from spieltisch.engine.history import Json, detached
from spieltisch.server import passing
from spieltisch.server.errors import Refusal
from spieltisch.server.play import Play, Told, heard_by
from spieltisch.server.schemas import Own, Summary
from spieltisch.server.sheet import Sheet, Viewer
from spieltisch.server.sight import Sight
from spieltisch.server.table import Table

_ALL = 1 << 30


def state(table: Table, seat: int | None, since: int = 0, talk_since: int = 0) -> Json:
    """In the shape of `schemas.State`. It shares the table's data: encode it, never edit it."""
    sheet, play = table.sheet, table.play
    events = play.events[seat] if play else []
    asked = play is not None and seat is not None and sheet.asks_person(seat)
    return {
        "seat": seat,
        "view": play.views[seat] if play else None,
        "events": events[since:],
        "legal_actions": play.legal[seat] if play and seat is not None and asked else [],
        "prompt": sheet.seats[seat].prompt if seat is not None and asked else None,
        "is_over": sheet.has_ended,
        "winners": sheet.winners,
        "to_act": sheet.to_act,
        "since": min(since, len(events)),
        "update": update(table, seat),
        "table": table.info,
        "talk": [said.line for said in table.talk[talk_since:]],
        "talk_since": min(talk_since, len(table.talk)),
        "own": None if seat is None else _own(table, seat),
    }


def sight(table: Table, viewer: Viewer, present: list[int]) -> Sight:
    seat, play = viewer.seat, table.play
    now = state(table, seat)
    return Sight(
        table=table.info.model_copy(deep=True),
        seat=seat,
        is_creator=viewer.is_creator,
        seen=seen(table, seat) if play and seat is not None else None,
        view=detached(now["view"]),
        events=detached(now["events"]),
        events_at_last_move=0 if seat is None else table.sheet.seats[seat].last_move.events,
        to_act=now["to_act"],
        legal_actions=list(now["legal_actions"]),
        prompt=now["prompt"],
        is_over=now["is_over"],
        winners=now["winners"],
        update=now["update"],
        talk=now["talk"],
        present=present,
        own=now["own"] and Own(**now["own"]),
    )


def seen(table: Table, seat: int) -> Seen:
    assert table.play is not None
    phrases = [
        {"seat": line.seat, "phrase": line.text, "round": line.round}
        for line in (said.line for said in table.talk)
        if line.kind == "phrase"
    ]
    return table.play.game.seen_by(seat, talk=phrases)


def summary(table_id: str, sheet: Sheet, seat: int | None, told: Sequence[Told]) -> Summary:
    """`told` is all that happened since the seat's last move."""
    return Summary(
        table=sheet.info(table_id),
        seat=seat,
        waiting=sheet.asks_person(seat),
        to_act=list(sheet.to_act),
        winners=list(sheet.winners),
        round=sheet.round,
        created=sheet.created,
        since=0 if seat is None else sheet.seats[seat].last_move.events,
        events=[] if seat is None else heard_by(seat, told),
    )


def opened(table: Table) -> Play:
    """The real game, with all its secrets."""
    if table.play is None or not table.sheet.has_ended:
        raise Refusal(403, N_("The record stays secret until the game is over."))
    return table.play


def update(table: Table, seat: int | None) -> int:
    return table.sheet.spectator_update if seat is None else table.sheet.seats[seat].update


def count_updates(draft: Table, before: Table) -> None:
    public = _public(draft) != _public(before)
    if public or _private(draft, None) != _private(before, None):
        draft.sheet.spectator_update += 1
    for number, seat in enumerate(draft.sheet.seats):
        if public or _private(draft, number) != _private(before, number):
            seat.update += 1


def _public(table: Table) -> tuple[Any, ...]:
    return table.sheet.to_act, len(table.talk), table.info


def _private(table: Table, seat: int | None) -> tuple[Any, ...]:
    now = state(table, seat, _ALL, _ALL)
    return now["since"], now["prompt"], now["legal_actions"], now["own"], now["view"]


def _own(table: Table, seat: int) -> Json:
    sheet, own = table.sheet, table.sheet.seats[seat]
    moves_made = table.play.moves_made[seat] if table.play else 0
    return {
        "auto_pass": own.auto_pass,
        "quiet": own.quiet_in == sheet.round,
        "passing": passing.is_due(table, seat),
        "moves_made": moves_made,
        "can_go_back": moves_made > 0 and sheet.people == 1 and sheet.status != "abandoned",
    }
