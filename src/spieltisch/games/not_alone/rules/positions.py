"""Reads a position at the start of a round."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from spieltisch.engine.errors import BadPosition, brief
from spieltisch.engine.history import Json
from . import board, game
from .board import PLACE_IDS
from .card_lists import CARDS, HUNT_IDS, SURVIVAL_IDS
from .deck import HUNT_DECK, Deck
from .player import Player
from .state import GameState

MAX_ROUND = 1000

Place = Annotated[int, Field(ge=1, le=10)]


class _Part(BaseModel):
    model_config = ConfigDict(strict=True)


P = TypeVar("P", bound=_Part)


class _Creature(_Part):
    hunt_cards: list[str] = Field(max_length=board.HUNT_HAND)


class _Hunted(_Part):
    will: int = Field(ge=1)
    hand: list[Place]
    laid: list[Place]
    discard: list[Place]
    survival_cards: list[str]
    lays_two: Literal["river", "artefact"] | None


class _Tokens(_Part):
    creature: list[Place]
    target: list[Place]
    artemia: list[Place]


class _Position(_Part):
    round: int = Field(ge=1, le=MAX_ROUND)
    phase: str
    rescue_left: int
    assimilation_left: int
    beach_marker: bool
    hunt_allowance: int = Field(ge=1, le=2)
    reserve: dict[str, int]
    hunt_discard: list[str]
    survival_discard: list[str]
    under_deck: list[str] = []
    hunt_played: list[object] = []
    tokens: _Tokens


def arrange(position: Json, options: Json, revision: int) -> GameState:
    given = _read(_Position, position)
    creature = _read(_Creature, position["seats"][0], "seats", 0)
    hunted = [_read(_Hunted, seat, "seats", n) for n, seat in enumerate(position["seats"]) if n > 0]
    _check_round_start(given, hunted)

    state = game.set_up(len(position["seats"]), options, revision)
    state.undealt = False
    state.round = given.round
    state.rescue_left = _on_track("rescue_left", given.rescue_left, state.rescue_left)
    state.assimilation_left = _on_track(
        "assimilation_left", given.assimilation_left, state.assimilation_left
    )
    state.beach_marker = given.beach_marker
    state.creature().allowance = given.hunt_allowance
    for player, seat in zip(state.seats[1:], hunted, strict=True):
        if seat.will > state.max_will:
            raise BadPosition(
                f"'seats.{player.seat}.will' cannot be {brief(seat.will)}. "
                f"Input should be less than or equal to {state.max_will}."
            )
        _seat(player, seat)
    _stock_reserve(state, given.reserve)

    named = [*creature.hunt_cards, *given.hunt_discard, *given.under_deck, *given.survival_discard]
    for name in (*named, *(card for seat in hunted for card in seat.survival_cards)):
        if name in options.get("without", ()):
            raise BadPosition(f"The card '{name}' is in play, but 'without' leaves it in the box.")
    hunt_deck, survival_deck = state.hunt_deck, state.survival_deck
    state.creature().cards = _set_of(_take(hunt_deck, creature.hunt_cards, revision))
    for card in _take(hunt_deck, given.hunt_discard, revision):
        hunt_deck.discard(card)
    for card in _take(hunt_deck, given.under_deck, revision):
        hunt_deck.put_under(card)
    for player, seat in zip(state.seats[1:], hunted, strict=True):
        player.cards = _set_of(_take(survival_deck, seat.survival_cards, revision))
    for card in _take(survival_deck, given.survival_discard, revision):
        survival_deck.discard(card)
    return state


def _read(model: type[P], data: object, *path: str | int) -> P:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(str(key) for key in (*path, *fault["loc"]))
        if fault["type"] == "missing":
            raise BadPosition(f"The position lacks {brief(where)}.") from None
        wanted = "Input should be an object" if fault["type"] == "model_type" else fault["msg"]
        raise BadPosition(f"{brief(where)} cannot be {brief(fault['input'])}. {wanted}.") from None


def _check_round_start(given: _Position, hunted: list[_Hunted]) -> None:
    start = "A position must be at the start of a round"
    if given.phase != "exploration":
        raise BadPosition(f"{start}: its phase is 'exploration', not {brief(given.phase)}.")
    if given.tokens.creature or given.tokens.target or given.tokens.artemia:
        raise BadPosition(f"{start}, with no token on a place.")
    if given.hunt_played:
        raise BadPosition(f"{start}, with no Hunt card played yet.")
    if any(seat.laid for seat in hunted):
        raise BadPosition(f"{start}, with no Place laid.")


def _on_track(key: str, steps_left: int, length: int) -> int:
    if not 1 <= steps_left <= length:
        raise BadPosition(f"'{key}' must be from 1 to {length} here, not {brief(steps_left)}.")
    return steps_left


def _seat(player: Player, seat: _Hunted) -> None:
    copies = Counter(seat.hand + seat.discard)
    for place in PLACE_IDS:
        if copies[place] > 1:
            raise BadPosition(f"Seat {player.seat} has Place {place} more than once.")
        if copies[place] == 0 and place <= board.ROVER:
            raise BadPosition(
                f"Seat {player.seat} has Place {place} neither in hand nor discarded."
            )
    player.will = seat.will
    player.hand = _set_of(seat.hand)
    player.discards = _set_of(seat.discard)
    player.owned = player.hand | player.discards
    player.lays_two = board.PLACE_NUMBERS[seat.lays_two] if seat.lays_two else 0


def _stock_reserve(state: GameState, reserve: dict[str, int]) -> None:
    places = range(board.SWAMP, board.ARTEFACT + 1)
    if set(reserve) != {str(place) for place in places}:
        raise BadPosition("'reserve' must give a count for exactly '6', '7', '8', '9' and '10'.")
    copies = board.reserve_copies(state.players)
    for place in places:
        left, owned = reserve[str(place)], state.owners(place)
        if left < 0 or left + owned != copies:
            raise BadPosition(
                f"Place {place} does not add up: the Hunted own {owned} and the reserve has "
                f"{brief(left)}, but {state.players} players play with {copies}."
            )
    state.in_reserve = _set_of(place for place in places if reserve[str(place)] > 0)


def _take(deck: Deck, names: list[str], revision: int) -> list[int]:
    """Take the named cards out of the stock."""
    kind, ids = ("Hunt", HUNT_IDS) if deck.number == HUNT_DECK else ("Survival", SURVIVAL_IDS)
    ids = tuple(card for card in ids if CARDS[card].since <= revision)
    for name in names:
        if name not in ids:
            raise BadPosition(f"Unknown {kind} card {brief(name)}. Choose from: {', '.join(ids)}.")
        card = _set_of([ids.index(name)])
        if not deck.stock & card:
            raise BadPosition(f"The {kind} card '{name}' appears twice, but there is only one.")
        deck.stock &= ~card
    return [ids.index(name) for name in names]


def _set_of(members: Iterable[int]) -> int:
    return sum(1 << member for member in members)
