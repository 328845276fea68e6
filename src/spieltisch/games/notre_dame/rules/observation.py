"""A seat's knowledge as a vector. `fields` and `observe` list the same things in the same order."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.features import Features
from spieltisch.engine.title import Field
from . import box, cards, packed
from .box import BOROUGH_SIZE, CARD_COUNT, FIRST_PERSONS
from .persons import LATER_PERSONS, coming
from .player import Player
from .questions import FIRST_QUESTIONS
from .samples import ruled_out, seen_among, seen_earlier
from .state import GameState

_PLACES: Final = box.CATHEDRAL + 1
_KINDS: Final = 4
_DECISIONS: Final = {question.kind: number for number, question in enumerate(FIRST_QUESTIONS)}


def fields(players: int) -> list[Field]:
    boroughs: int = box.boroughs_for(players)
    markets = boroughs * BOROUGH_SIZE
    found = [
        Field("seat", players, "the observer's seat, one-hot"),
        Field("round", box.ROUNDS, "one-hot"),
        Field("phase", len(box.PHASES), "one-hot"),
        Field("second", 1, "1 during the second pick or play of a round"),
        Field("decision", len(_DECISIONS), "its kind, one-hot"),
        Field("from", _PLACES, "the place that pieces are about to leave, one-hot"),
        Field("to", _PLACES, "the place that the card or person is acting on, one-hot"),
        Field("amount", 1, "the decision's streets, rewards left, coins or cubes"),
        Field("with_friend", 1, "1 if the friend is about to move"),
        Field("supply_coins", 1, "coins in the general supply"),
        Field("persons", FIRST_PERSONS, "1 for each on show"),
        Field("coming_persons", FIRST_PERSONS, "1 for each still in this period's decks"),
        Field("person_rats", FIRST_PERSONS, "the rats on each person"),
        Field("plague_rats", 1, "the rats on show"),
        Field("messages", markets * _KINDS, "for each market its message, one-hot"),
        Field("hand", CARD_COUNT, "how many of each card the observer holds"),
    ]
    of_a_seat = [
        Field("to_act", 1, "1 if it is asked"),
        Field("starts", 1, "1 for the start seat"),
        Field("stock", 5, "cubes, supply cubes, coins, prestige (255 at most), rats"),
        Field("placed", _PLACES, "cubes in each sector and the cathedral"),
        Field("friend", box.SECTOR_COUNT, "its sector, one-hot"),
        Field("carriage", markets, "its market, one-hot"),
        Field("messages", boroughs, "how many it holds of each colour"),
        Field("hired", FIRST_PERSONS, "this round's person, one-hot"),
        Field("held", 3, "1 for its first, second and third kept card while it holds it"),
        Field("cards", 3 * CARD_COUNT, "what each of the three cards it drew can be; 0 if unseen"),
        Field("not_cards", 3 * CARD_COUNT, "what the plays so far rule out for each of them"),
        Field("used", CARD_COUNT, "the cards of its colour seen in this period's earlier rounds"),
    ]
    for steps in range(players):
        found += [Field(f"seat+{steps}.{f.name}", f.size, f.meaning) for f in of_a_seat]
    for person in LATER_PERSONS:
        meaning = "on show, coming, its rats, hired by each `seat+N`, each of its decisions"
        found.append(Field(f"person.{person.id}", 3 + players + len(person.questions), meaning))
    return found


def observe(state: GameState, seat: i64, features: Features) -> None:
    features.one_of(seat, state.players)
    features.one_of(state.round - 1, box.ROUNDS)
    features.one_of(state.phase, len(box.PHASES))
    features.number(state.lap)
    features.one_of(_DECISIONS.get(state.question.kind, -1), len(_DECISIONS))
    _one_or_none(features, state.origin, _PLACES)
    _one_or_none(features, state.target, _PLACES)
    features.number(state.amount)
    features.flag(state.with_friend)
    features.number(state.supply_coins)
    on_show = state.on_show()
    features.members(on_show & bits.first(FIRST_PERSONS), FIRST_PERSONS)
    features.members(coming(state) & bits.first(FIRST_PERSONS), FIRST_PERSONS)
    features.numbers(state.board.first_rats, FIRST_PERSONS)
    features.number(state.board.rats_on(on_show))
    for market in range(state.board.boroughs * BOROUGH_SIZE):
        features.put(state.message_at(market), (state.messages >> market) & 1)
        features.filled += _KINDS
    _observe_hand(state, state.seats[seat], features)
    for steps in range(state.players):
        player = state.seats[state.seat_after(seat, steps)]
        _observe_player(state, player, features)
        _observe_colour(state, seat, player, features)
    for later in range(len(LATER_PERSONS)):
        _observe_later_person(state, seat, FIRST_PERSONS + later, features)


def _observe_later_person(state: GameState, seat: i64, person: i64, features: Features) -> None:
    """All that it adds stands together at the end, so that no earlier field moves."""
    features.flag(bits.has(state.on_show(), person))
    features.flag(bits.has(coming(state), person))
    features.number(state.board.rats_on(bits.only(person) & state.board.persons))
    for steps in range(state.players):
        features.flag(state.seats[state.seat_after(seat, steps)].hired == person)
    for question in LATER_PERSONS[person - FIRST_PERSONS].questions:
        features.flag(question.kind == state.question.kind)


def _observe_hand(state: GameState, player: Player, features: Features) -> None:
    counts: i64 = 0
    for slot in range(i64(3)):
        if bits.has(player.held, slot):
            card = cards.card_in(state, player.seat, slot)
            counts = packed.add(counts, card, 1)
            features.put(card, packed.get(counts, card))
    features.filled += CARD_COUNT


def _observe_player(state: GameState, player: Player, features: Features) -> None:
    features.flag(bits.has(state.to_act, player.seat))
    features.flag(player.seat == state.start_seat)
    features.number(player.cubes)
    features.number(player.supply_cubes)
    features.number(player.coins)
    features.number(player.prestige)
    features.number(player.rats)
    features.numbers(player.placed, _PLACES)
    _one_or_none(features, player.friend, box.SECTOR_COUNT)
    features.one_of(player.carriage, state.board.boroughs * BOROUGH_SIZE)
    messages: i64 = 0
    markets = player.messages
    while markets != 0:
        messages = packed.add(messages, bits.lowest(markets) // BOROUGH_SIZE, 1)
        markets = bits.without_lowest(markets)
    features.numbers(messages, state.board.boroughs)
    _one_or_none(features, player.hired, FIRST_PERSONS)
    features.members(player.held, 3)


def _observe_colour(state: GameState, seat: i64, owner: Player, features: Features) -> None:
    now = state.round_in_period()
    for slot in range(i64(3)):
        features.members(seen_among(state, seat, owner, now, slot), CARD_COUNT)
    for slot in range(i64(2)):
        features.members(ruled_out(state, owner, now, slot), CARD_COUNT)
    features.filled += CARD_COUNT  # Nothing rules out the last card.
    features.members(seen_earlier(state, seat, owner), CARD_COUNT)


def _one_or_none(features: Features, index: i64, size: i64) -> None:
    if index >= size:  # `NONE`, or a later person
        index = -1
    features.one_of(index, size)
