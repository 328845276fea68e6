"""What a card or person would do for a seat right now, worked out by the rules themselves."""

from collections.abc import Sequence
from typing import cast

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.game import Game, Seen, state_of, told
from spieltisch.engine.preview import try_steps
from spieltisch.engine.verbs import NO_CARD
from . import box, cards, packed, persons, verbs
from .event_types import Event, Gain, Move, Plague, is_gain
from .plague import rats_change
from .player import Player
from .state import GameState
from .view_types import Decision, View
from .views import decision


class Outcome:
    """What some steps do for their seat, up to the first draw or reveal."""

    def __init__(self, sample: Game, seat: int, steps: Sequence[int | str]) -> None:
        self._game, last = try_steps(sample, seat, steps)
        self._state = state = state_of(self._game, GameState)
        self.seat = seat
        self.gains: list[Gain] = []
        self.moves: list[Move] = []
        self.plague: Plague | None = None
        """If the steps end the round."""
        self.follows: Decision | None = None
        """The next step of the same turn."""
        self._read(cast(list[Event], told(last, seat)))
        if last is self._game and bits.has(state.to_act, seat) and not state.question.opens_turn:
            self.follows = decision(state)

    def _read(self, events: list[Event]) -> None:
        is_own_turn = True
        for event in events:
            is_own_turn = is_own_turn and event["type"] not in ("phase", "payout", "round")
            if event["type"] == "plague" and event["seat"] == self.seat:
                self.plague = event
            elif is_own_turn and is_gain(event) and event["seat"] == self.seat:
                self.gains.append(event)
            elif is_own_turn and event["type"] == "move" and event["seat"] == self.seat:
                self.moves.append(event)

    @property
    def view(self) -> View:
        """It costs more than the steps do."""
        return cast(View, self._game.view(self.seat))

    @property
    def coins(self) -> int:
        return self._state.seats[self.seat].coins

    @property
    def plague_rats(self) -> int:
        return self._state.board.rats_on(self._state.on_show())

    @property
    def rats_ahead(self) -> int:
        """Where this round's plague would take the seat."""
        player = self._state.seats[self.seat]
        return player.rats + rats_change(player, self.plague_rats)

    def answers(self) -> list[int]:
        """To what follows."""
        return self._game.legal_actions(self.seat)

    def options(self) -> list[str]:
        """The answers besides passing."""
        return [self._game.action_name(one) for one in self.answers() if one != verbs.PASS]

    def then(self, step: int | str) -> "Outcome":
        """Of a further step alone."""
        return Outcome(self._game, self.seat, [step])


def outcome(seen: Seen, steps: Sequence[int | str]) -> Outcome:
    return Outcome(seen.sample(), seen.seat, steps)


def outcome_now(seen: Seen, action: str) -> Outcome:
    """Of an action in its `trial_game`."""
    return Outcome(_made_up(seen, action), seen.seat, [action])


def trial_game(seen: Seen, action: str) -> Seen:
    """A made-up game in which this seat may now choose `play:CARD` or `hire:PERSON`.

    Pieces, coins and rats are as they stand. The hands are invented, and the seat starts the round,
    so that its turn never runs on into the plague.
    """
    return _made_up(seen, action).seen_by(seen.seat)


def _made_up(seen: Seen, action: str) -> Game:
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
    return game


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


def _invent_hands(state: GameState, first_card: i64) -> None:
    deal = packed.BLANK
    for slot in range(3):
        deal = packed.put(deal, state.first_place() + slot, (first_card + slot) % box.CARD_COUNT)
    state.first_draft = state.round_in_period()
    for player in state.seats:
        player.deal = deal
        player.held = bits.first(3)
        player.plays = packed.BLANK


def _prepare_hiring(state: GameState, player: Player, person: i64) -> None:
    player.hired = NO_CARD
    if not bits.has(state.on_show(), person):
        is_brown = persons.PERSONS[person].deck == persons.BROWN
        state.put_person(state.first_place() + (0 if is_brown else 2), person)
    # Lent from outside the box, so that nobody else goes short.
    player.coins = max(player.coins, box.FEE)
