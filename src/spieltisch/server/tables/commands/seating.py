"""Who sits where, and the table's settings."""

from collections.abc import Collection

from spieltisch.engine.errors import N_
from spieltisch.server.errors import Refusal
from spieltisch.server.tables import tokens
from spieltisch.server.tables.commands.creation import offered_bot, start_if_full
from spieltisch.server.tables.metadata import Seat
from spieltisch.server.tables.model import Table
from spieltisch.server.tables.names import free_name
from spieltisch.server.tables.schemas import Claim, SeatChange, TableChange


def claim(table: Table, request: Claim, new_token: str) -> None:
    number = _open_seat(table, request.seat)
    seat = table.meta.seats[number]
    _rename(table, seat, request.name)
    seat.token = tokens.hashed(new_token)
    seat.fixed |= request.seat is not None
    table.announce("joined", number)
    start_if_full(table)


def change_seat(table: Table, token: str | None, request: SeatChange) -> None:
    meta = table.meta
    number = meta.seat_of(token)
    seat = meta.seats[number]
    if request.name is not None:
        _rename(table, seat, request.name)
    if request.auto_pass is not None:
        seat.auto_pass = request.auto_pass
    if request.quiet is not None:
        seat.quiet_in = meta.round if request.quiet else None
    if request.seat is not None:
        if request.seat != number:
            meta.seats[_open_seat(table, request.seat)], meta.seats[number] = seat, Seat()
        seat.fixed = True


def change_table(table: Table, token: str | None, request: TableChange) -> None:
    _seat_or_creator(table, token)
    for setting, value in request.model_dump(exclude_none=True).items():
        if setting in ("open_log", "hints"):
            table.meta.check_creator(token)
        setattr(table.meta, setting, value)


def relink(table: Table, token: str | None, number: int, new_token: str) -> None:
    """The creator could use this to look at a hand, which is why everybody is told."""
    table.meta.check_creator(token)
    seat = _seat(table, number)
    _check_not_imported(table)
    seat.token, seat.heir, seat.bot = tokens.hashed(new_token), None, None
    table.announce("new-link", number)
    start_if_full(table)


def hand_over(
    table: Table, token: str | None, number: int, bot: str | None, bots: Collection[str]
) -> None:
    meta = table.meta
    if meta.viewer(token).seat != number:
        meta.check_creator(token)
    seat = _seat(table, number)
    if meta.has_ended:
        raise Refusal(409, N_("The game is over."))
    if bot == seat.bot:
        return
    if bot is not None:
        seat.bot = offered_bot(bot, bots)
        table.announce("bot-plays", number, bot)
        start_if_full(table)
    elif seat.has_person:
        seat.bot = None
        table.announce("person-plays", number)
    elif table.timeline is None:
        meta.seats[number] = Seat()
    else:
        raise Refusal(409, N_("Nobody owns this seat. Give it a new link instead."))


def abandon(table: Table, token: str | None) -> None:
    table.meta.check_creator(token)
    if table.meta.status == "over":
        raise Refusal(409, N_("The game is over."))
    if table.meta.status != "abandoned":
        table.meta.status = "abandoned"
        table.announce("abandoned")


def propose_rematch(table: Table, token: str | None) -> None:
    meta, seat = table.meta, _seat_or_creator(table, token)
    _check_not_imported(table)
    if meta.rematch is not None:
        return
    if not meta.has_ended:
        raise Refusal(409, N_("Finish this game first."))
    meta.rematch = tokens.new_id()
    table.announce("rematch", seat)


def inherit(table: Table, old_token: str) -> None:
    """Let the holder of a token at the previous table take what was kept for them."""
    meta = table.meta
    old, new = tokens.hashed(old_token), tokens.hashed(tokens.successor(old_token, table.id))
    if meta.creator_heir == old:
        meta.creator, meta.creator_heir = new, None
    for seat in meta.seats:
        if seat.heir == old:
            seat.token, seat.heir = new, None


def _seat_or_creator(table: Table, token: str | None) -> int | None:
    return None if table.meta.viewer(token).is_creator else table.meta.seat_of(token)


def _seat(table: Table, number: int) -> Seat:
    if not 0 <= number < len(table.meta.seats):
        raise Refusal(422, N_("This table has no such seat."))
    return table.meta.seats[number]


def _open_seat(table: Table, wanted: int | None) -> int:
    candidates = table.meta.seats if wanted is None else [_seat(table, wanted)]
    if table.meta.status != "gathering":
        raise Refusal(409, N_("All seats are taken. You can still watch."))
    for number, seat in enumerate(candidates, wanted or 0):
        if seat.is_open:
            return number
    raise Refusal(409, N_("That seat is taken. Choose another one."))


def _check_not_imported(table: Table) -> None:
    if table.meta.imported:
        raise Refusal(409, N_("This game was opened from a record, and can only be looked at."))


def _rename(table: Table, seat: Seat, name: str) -> None:
    seat.name = free_name(name, [other.name for other in table.meta.seats if other is not seat])
