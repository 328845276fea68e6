"""Reads a position at the start of a round, and checks that its parts add up."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from spieltisch.engine import bits
from spieltisch.engine.errors import BadPosition, brief, unknown
from spieltisch.engine.history import Json
from . import box, packed
from .box import CARDS, COINS, CUBES, MARKETS, MESSAGES, SECTORS
from .packed import NONE
from .persons import BROWN, PERSON_BY_ID, PERSON_IDS
from .player import ACCOUNTS, Player
from .state import GameState

MAX_PRESTIGE = 999
_MAX_BOOKED = 500  # Leaves an account room for all that nine rounds can add.


def _one_of(kind: str, ids: list[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in ids:
            raise unknown(f"Unknown {kind} %(name)s.", name, ids)
        return name

    return AfterValidator(check)


CardId = Annotated[str, _one_of("card", CARDS)]
Sector = Annotated[str, _one_of("sector", SECTORS)]
PersonId = Annotated[str, _one_of("person", PERSON_IDS)]
Market = Annotated[str, _one_of("market", MARKETS)]
Message = Annotated[str, _one_of("message", MESSAGES)]
Cubes = Annotated[int, Field(ge=0, le=CUBES)]
Coins = Annotated[int, Field(ge=0, le=COINS)]


class Seat(BaseModel):
    model_config = ConfigDict(strict=True)

    cubes: Cubes
    supply_cubes: Cubes
    coins: Coins
    prestige: Annotated[int, Field(ge=0, le=MAX_PRESTIGE)]
    rats: Annotated[int, Field(ge=0, le=box.MAX_RATS)]
    cathedral: Cubes
    sectors: dict[Sector, Cubes]
    friend: Sector | None
    carriage: Market
    messages: list[Market]
    offer: Annotated[list[CardId], Field(max_length=3)]
    hand: list[CardId]
    used: list[CardId]
    prestige_sources: Any = None


class Position(BaseModel):
    model_config = ConfigDict(strict=True)

    round: Annotated[int, Field(ge=1, le=box.ROUNDS)]
    phase: Literal["draft", "actions", "hiring", "plague", "over"]
    start_seat: Annotated[int, Field(ge=0)]
    supply_coins: Coins
    persons: list[PersonId]
    past_persons: list[PersonId]
    messages: dict[Market, Message]
    seats: list[Seat]


def arrange(state: GameState, data: Json) -> None:
    """Changes a state that was just set up. Raises `BadPosition`."""
    position = _parsed(data)
    if position.phase != "draft" or any(seat.hand for seat in position.seats):
        raise BadPosition(
            'A position is at the start of a round: the phase is "draft" and every hand is empty.'
        )
    if position.start_seat >= state.players:
        raise BadPosition(f"start_seat: Seats are 0 to {state.players - 1}.")
    coins = position.supply_coins + sum(seat.coins for seat in position.seats)
    if coins != COINS:
        raise BadPosition(f"The coins of the seats and the supply add up to {coins}, not {COINS}.")
    state.round = position.round
    state.first_draft = state.round_in_period()
    state.start_seat = position.start_seat
    state.supply_coins = position.supply_coins
    _arrange_persons(state, position)
    _arrange_messages(state, position)
    for player, seat in zip(state.seats, position.seats, strict=True):
        _arrange_seat(state, player, seat)


def _parsed(data: Json) -> Position:
    try:
        return Position.model_validate(data)
    except ValidationError as errors:
        error = errors.errors()[0]
    where = ".".join(str(part) for part in error["loc"] if part != "[key]")
    match error["type"]:
        case "missing":
            cause = "This key is missing."
        case "value_error":
            cause = str(error["ctx"]["error"])
        case "model_type":
            cause = f"Input should be an object, not {brief(error['input'])}."
        case "too_long":
            cause = f"{error['msg'].replace(' after validation', '')}."
        case _:
            cause = f"{error['msg']}, not {brief(error['input'])}."
    raise BadPosition(f"{where}: {cause}")


def _arrange_persons(state: GameState, position: Position) -> None:
    _check_once("The person", [*position.past_persons, *position.persons])
    _check_decks("persons", position.persons, 1)
    _check_decks("past_persons", position.past_persons, state.round_in_period())
    for place, name in _places(state, position.past_persons, position.persons):
        if PERSON_BY_ID[name].since > state.revision:
            raise BadPosition(f"Revision {state.revision} of the rules has no {name}.")
        state.put_person(place, PERSON_IDS.index(name))


def _check_decks(key: str, names: list[str], rounds: int) -> None:
    brown = sum(PERSON_BY_ID[name].deck == BROWN for name in names)
    gray = len(names) - brown
    if brown > 2 * rounds or gray > rounds:
        raise BadPosition(
            f"{key}: There can be at most {2 * rounds} brown and {rounds} gray here, "
            f"not {brown} and {gray}."
        )


def _arrange_messages(state: GameState, position: Position) -> None:
    markets = [*position.messages, *(name for seat in position.seats for name in seat.messages)]
    _check_once("The message of", markets)
    for name in markets:
        if _market(state, name) % box.BOROUGH_SIZE == 0:
            raise BadPosition(f"{name} is a centre market, and those have no message.")
    kinds = [f"{kind} of borough {name[0]}" for name, kind in position.messages.items()]
    _check_once("The message", kinds)
    for name, kind in position.messages.items():
        state.lay_message(_market(state, name), MESSAGES.index(kind))
    state.messages_dealt = True


def _arrange_seat(state: GameState, player: Player, seat: Seat) -> None:
    cubes = seat.cubes + seat.supply_cubes + seat.cathedral + sum(seat.sectors.values())
    if cubes != CUBES:
        raise BadPosition(f"The cubes of seat {player.seat} add up to {cubes}, not {CUBES}.")
    _check_once(f"Seat {player.seat}'s card", [*seat.used, *seat.offer])
    if len(seat.used) > state.first_place():
        raise BadPosition(
            f"Seat {player.seat} can have used at most {state.first_place()} cards "
            f"in round {state.round}, not {len(seat.used)}."
        )
    player.cubes = seat.cubes
    player.supply_cubes = seat.supply_cubes
    player.coins = seat.coins
    player.prestige = seat.prestige
    player.rats = seat.rats
    player.placed = packed.put(0, box.CATHEDRAL, seat.cathedral)
    for sector, count in seat.sectors.items():
        player.placed = packed.put(player.placed, SECTORS.index(sector), count)
    player.friend = NONE if seat.friend is None else SECTORS.index(seat.friend)
    player.carriage = _market(state, seat.carriage)
    player.messages = sum(bits.only(_market(state, name)) for name in seat.messages)
    for place, name in _places(state, seat.used, seat.offer):
        player.deal = packed.put(player.deal, place, CARDS.index(name))
    _book_sources(player, seat.prestige_sources)


def _book_sources(player: Player, sources: Any) -> None:
    """They only explain the prestige, so they are dropped if an edit has left them behind."""
    if not isinstance(sources, dict) or any(type(part) is not int for part in sources.values()):
        return
    gains = [sources.get(name, 0) for name in ACCOUNTS]
    lost = -sources.get("plague", 0)
    in_range = all(0 <= part <= _MAX_BOOKED for part in (*gains, lost))
    if in_range and sum(sources.values()) == player.prestige:
        for account, gain in enumerate(gains):
            player.book(account, gain)
        player.lost_to_plague = lost


def _places(state: GameState, earlier: list[str], now: list[str]) -> list[tuple[int, str]]:
    return [*enumerate(earlier), *enumerate(now, state.first_place())]


def _market(state: GameState, name: str) -> int:
    market = MARKETS.index(name)
    if market // box.BOROUGH_SIZE >= state.board.boroughs:
        raise BadPosition(f"A board of {state.board.boroughs} boroughs has no market {name}.")
    return market


def _check_once(what: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise BadPosition(f"{what} {name} appears {count} times, but there is only one.")
