"""A turn that its player queues ahead. It rests on that seat's knowledge alone, then and later."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from spieltisch.engine.errors import N_, IllegalAction
from spieltisch.engine.game import Seen
from spieltisch.engine.history import Json
from spieltisch.engine.preview import preview
from spieltisch.engine.title import Title
from spieltisch.server.errors import Refusal
from spieltisch.server.tables import visibility
from spieltisch.server.tables.commands import moves
from spieltisch.server.tables.metadata import Plan
from spieltisch.server.tables.model import Table

_AFTER_A_TURN = ("phase", "round", "payout", "reveal")


def queue(table: Table, token: str | None, steps: list[str]) -> None:
    seat = table.meta.seat_of(token)
    own = table.meta.seats[seat]
    if not steps:
        own.plan = None
        return
    if table.timeline is None or table.meta.has_ended or own.bot:
        raise Refusal(409, moves.why_outdated(table, seat))
    if (ahead := next_turn(table.title, visibility.seen(table, seat))) is None:
        raise Refusal(409, N_("There is no turn to plan now."))
    try:
        if not all(map(table.title.needs_no_card, steps)):
            raise IllegalAction(N_("A card cannot be played ahead."))
        own.plan = Plan(steps, _outcome(table.title, ahead, steps))
    except IllegalAction as error:
        raise Refusal(422, error.reason) from None


def next_turn(title: Title, seen: Seen) -> Seen | None:
    """`None` also if that turn is now."""
    legal = [seen.action_name(action) for action in seen.legal_actions()]
    return None if legal and not title.is_window(legal) else title.ahead(seen)


def play_or_drop(table: Table, seat: int) -> None:
    own, seen = table.meta.seats[seat], visibility.seen(table, seat)
    plan, own.plan = own.plan, None
    assert plan is not None
    with suppress(IllegalAction):
        if _outcome(table.title, seen, plan.actions) == plan.outcome:
            moves.take_turn(table, seat, plan.actions)
            return
    own.dropped_at = own.prompt


def _outcome(title: Title, seen: Seen, steps: Sequence[str]) -> list[Json]:
    """Which decision it is, and what the steps do for the seat and to what all share."""
    legal = filter(title.needs_no_card, map(seen.action_name, seen.legal_actions()))
    verbs = sorted({name.partition(":")[0] for name in legal})
    turn = takewhile(lambda event: event["type"] not in _AFTER_A_TURN, preview(seen, steps).events)
    own = (event for event in turn if event.get("seat") in (seen.seat, None))
    return [{"round": seen.view()["round"], "verbs": verbs}, *own]
