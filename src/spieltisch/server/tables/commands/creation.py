"""The three ways in which a table comes to be: anew, as a rematch, or from a record."""

import random
from collections.abc import Collection

from spieltisch.engine import records, starts
from spieltisch.engine.draws import SecretDraws
from spieltisch.engine.errors import N_, BadInput, BadRecord, brief
from spieltisch.engine.history import Json
from spieltisch.engine.title import Title
from spieltisch.games import find_title, game_names
from spieltisch.server.errors import Refusal, wrong_options
from spieltisch.server.tables import tokens
from spieltisch.server.tables.metadata import Metadata, Seat
from spieltisch.server.tables.model import Table
from spieltisch.server.tables.names import free_name
from spieltisch.server.tables.schemas import Created, NewTable
from spieltisch.server.tables.timeline import Timeline

HUMAN, OPEN = "human", "open"


def new_table(
    request: NewTable, defaults: Json, bots: Collection[str], now: float
) -> tuple[Table, Created]:
    options = _checked_options(request, defaults)
    if len(request.names) > len(request.seats):
        raise Refusal(422, N_("There are more names than seats."))
    seats: list[Seat] = []
    handed_out = {}
    for number, kind in enumerate(request.seats):
        seat = Seat(fixed=number in request.fixed_seats)
        if kind == HUMAN:
            token = tokens.new_token()
            seat.token = tokens.hashed(token)
            handed_out[seat.token] = token
        elif kind != OPEN:
            seat.bot = offered_bot(kind, bots)
        if kind != OPEN and number < len(request.names):
            seat.name = free_name(request.names[number] or "", [other.name for other in seats])
        seats.append(seat)
    creator = tokens.new_token()
    chosen = request.model_dump(include={"pace", "draw_seats", "open_log", "guided", "hints"})
    meta = Metadata(request.game, options, seats, now, tokens.hashed(creator), **chosen)
    table = Table(tokens.new_id(), meta)
    start_if_full(table)
    seat_tokens = [handed_out.get(seat.token or "") for seat in meta.seats]
    return table, Created(id=table.id, tokens=seat_tokens, creator_token=creator)


def offered_bot(name: str, bots: Collection[str]) -> str:
    if name not in bots:
        sentence = N_("There is no bot %(name)s here. Choose from: %(valid)s.")
        raise Refusal(422, sentence, name=brief(name), valid=", ".join(bots))
    return name


def _checked_options(request: NewTable, defaults: Json) -> Json:
    if request.game not in game_names():
        sentence = N_("There is no game %(name)s here. Choose from: %(valid)s.")
        raise Refusal(422, sentence, name=brief(request.game), valid=", ".join(game_names()))
    title = find_title(request.game)
    if len(request.seats) not in title.player_counts:
        sentence = N_("This game is for %(least)s to %(most)s players.")
        raise Refusal(422, sentence, least=title.player_counts[0], most=title.player_counts[-1])
    return _accepted(title, len(request.seats), defaults | request.options)


def _accepted(title: Title, players: int, options: Json) -> Json:
    try:
        return starts.from_box(title, players, options, SecretDraws()).options
    except BadInput as error:
        raise wrong_options(error) from None


def start_if_full(table: Table) -> None:
    meta = table.meta
    if meta.status != "gathering" or any(seat.is_open for seat in meta.seats):
        return
    if meta.draw_seats:
        drawn = [seat for seat in meta.seats if not seat.fixed]
        random.SystemRandom().shuffle(drawn)
        meta.seats = [seat if seat.fixed else drawn.pop() for seat in meta.seats]
    game = starts.from_box(table.title, len(meta.seats), meta.options, SecretDraws())
    table.timeline = Timeline.dealt(game)


def changed_options(table: Table, changes: Json | None, defaults: Json) -> Json:
    """`null` sets an option back to what a new table would have."""
    meta = table.meta
    if not changes:
        return meta.options
    wanted = {name: value for name, value in (meta.options | changes).items() if value is not None}
    return _accepted(table.title, len(meta.seats), defaults | wanted)


def rematch_of(table: Table, new_id: str, options: Json, now: float) -> Table:
    """Everybody moves down one seat, so the first seat goes round the table."""
    old = table.meta
    seats = [
        Seat(
            name=seat.name,
            heir=seat.token or seat.heir,
            bot=None if seat.has_person else seat.bot,
            auto_pass=seat.auto_pass,
        )
        for seat in [*old.seats[1:], old.seats[0]]
    ]
    meta = Metadata(old.game, options, seats, now, creator=None)
    meta.creator_heir = old.creator or old.creator_heir
    meta.pace, meta.open_log, meta.hints = old.pace, old.open_log, old.hints
    rematch = Table(new_id, meta)
    start_if_full(rematch)
    return rematch


def from_record(data: bytes, now: float) -> tuple[Table, Created]:
    try:
        game = records.replay(records.loads(data), find_title, SecretDraws())
    except BadRecord as error:
        raise Refusal(422, error.reason, error, **error.values) from None
    creator = tokens.new_token()
    seats = [Seat() for _ in range(game.players)]
    meta = Metadata(game.name, game.options, seats, now, tokens.hashed(creator))
    meta.status = "over" if game.is_over else "abandoned"
    meta.imported = True
    table = Table(tokens.new_id(), meta, Timeline.dealt(game))
    return table, Created(id=table.id, tokens=[None] * game.players, creator_token=creator)
