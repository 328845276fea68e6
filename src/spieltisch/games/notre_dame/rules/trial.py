"""What a card or person would do for a seat right now, worked out by the rules themselves."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple, cast

from spieltisch.engine import bits
from spieltisch.engine.game import Seen, state_of
from spieltisch.engine.preview import preview
from spieltisch.engine.verbs import NO_CARD
from . import box, cards, packed, persons, verbs
from .event_types import Event, Gain, Move, Plague, is_gain
from .plague import rats_change
from .player import Player
from .state import GameState
from .view_types import Decision, View, view_of
from .views import decision


class Outcome(NamedTuple):
    """What some steps do for their seat, up to the first draw or reveal."""

    seen: Seen
    gains: list[Gain]
    moves: list[Move]
    plague: Plague | None
    """If the steps end the round."""
    follows: Decision | None
    """The next step of the same turn."""

    @property
    def view(self) -> View:
        return view_of(self.seen)

    @property
    def rats_ahead(self) -> int:
        """Where this round's plague would take the seat. A view would cost ten times as much."""
        state = state_of(self.seen.sample(), GameState)
        player = state.seats[self.seen.seat]
        return player.rats + rats_change(player, state.board.rats_on(state.on_show()))

    def options(self) -> list[str]:
        """The answers to what follows, besides passing."""
        legal = self.seen.legal_actions()
        return [self.seen.action_name(action) for action in legal if action != verbs.PASS]


def outcome(seen: Seen, steps: Sequence[int | str]) -> Outcome:
    tried = preview(seen, steps)
    events = cast(list[Event], tried.events)
    turn = list(takewhile(lambda event: event["type"] not in ("phase", "payout", "round"), events))
    plagues = (each for each in events if each["type"] == "plague" and each["seat"] == seen.seat)
    follows = None
    if not tried.unveils and seen.seat in tried.seen.to_act:
        state = state_of(tried.seen.sample(), GameState)
        follows = None if state.question.opens_turn else decision(state)
    return Outcome(
        tried.seen,
        [each for each in turn if is_gain(each) and each["seat"] == seen.seat],
        [each for each in turn if each["type"] == "move" and each["seat"] == seen.seat],
        next(plagues, None),
        follows,
    )


def trial_game(seen: Seen, action: str) -> Seen:
    """A made-up game in which this seat may now choose `play:CARD` or `hire:PERSON`.

    Pieces, coins and rats are as they stand. The hands are invented, and the seat starts the round,
    so that its turn never runs on into the plague.
    """
    number = seen.parse_action(action)
    game = seen.sample()
    state = state_of(game, GameState)
    state.to_act = bits.only(seen.seat)
    state.start_seat = seen.seat
    state.winners = 0
    state.lap = 0
    state.forget_steps()
    match verbs.verb_of(number):
        case "play":
            _invent_hands(state, number - verbs.PLAY)
            state.phase = box.ACTIONS
            state.ask(cards.PLAY_CARD)
        case "hire":
            _invent_hands(state, 0)
            _prepare_hiring(state, state.seats[seen.seat], verbs.HIRE.card_of(number))
            state.phase = box.HIRING
            state.ask(persons.HIRE_PERSON)
        case _:
            raise ValueError(f"Only playing a card or hiring can be tried, not {action}.")
    return game.seen_by(seen.seat)


def next_turn(seen: Seen) -> Seen | None:
    """The game as it stands, with this seat asked for its next card or person of this round."""
    game = seen.sample()
    state, seat = state_of(game, GameState), seen.seat
    if state.phase not in (box.ACTIONS, box.HIRING):
        return None
    places = [(each - state.start_seat) % state.players for each in (seat, seen.to_act[0])]
    lap = (state.lap if state.phase == box.ACTIONS else 2) + (places[0] < places[1])
    if lap > 2:
        return None
    state.to_act, state.start_seat, state.lap = bits.only(seat), seat, lap
    state.phase = box.ACTIONS if lap < 2 else box.HIRING
    state.forget_steps()
    state.ask(cards.PLAY_CARD if lap < 2 else persons.HIRE_PERSON)
    return game.seen_by(seat)


def _invent_hands(state: GameState, first_card: int) -> None:
    deal = packed.BLANK
    for slot in range(3):
        deal = packed.put(deal, state.first_place() + slot, (first_card + slot) % box.CARD_COUNT)
    state.first_draft = state.round_in_period()
    for player in state.seats:
        player.deal = deal
        player.held = bits.first(3)
        player.plays = packed.BLANK


def _prepare_hiring(state: GameState, player: Player, person: int) -> None:
    player.hired = NO_CARD
    if not bits.has(state.on_show(), person):
        is_brown = persons.PERSONS[person].deck == persons.BROWN
        state.put_person(state.first_place() + (0 if is_brown else 2), person)
    # Lent from outside the box, so that nobody else goes short.
    player.coins = max(player.coins, box.FEE)
