"""`Game`, a game in play, and `Seen`, what one seat knows of it."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from typing import Any, Final, TypeVar

from mypy_extensions import i64

from spieltisch.engine import bits, history
from spieltisch.engine.actions import MAX_ACTIONS, ActionSet
from spieltisch.engine.draws import Draws, ScriptedDraws, fresh_draws
from spieltisch.engine.errors import N_, BadInput, IllegalAction, Translatable, brief
from spieltisch.engine.features import VectorWriter
from spieltisch.engine.history import CHANCE, SPECTATOR, Event, Json, detached
from spieltisch.engine.rng import Rng, seeded
from spieltisch.engine.setting import Setting
from spieltisch.engine.state import State
from spieltisch.engine.title import Title

S = TypeVar("S", bound=State)

RECORD_FORMAT: Final = 1
_USUAL: Final = seeded(0, "sample")
"""Seeding costs more than a sample does."""
_SEAT_TUPLES: Final[list[tuple[int, ...]]] = [
    tuple(bits.listed(seats)) for seats in range(1 << SPECTATOR)
]


class Game:
    """Made by `spieltisch.new_game`, `from_position` or `replay`."""

    def __init__(self, setting: Setting, state: State, start: Json | None = None) -> None:
        self._setting = setting
        self._state = state
        self._start = start

    @property
    def name(self) -> str:
        return self._setting.title.name

    @property
    def options(self) -> Json:
        return dict(detached(self._setting.options))

    @property
    def players(self) -> int:
        return self._state.players

    @property
    def num_actions(self) -> int:
        return self._setting.num_actions

    @property
    def is_over(self) -> bool:
        return self._state.to_act == 0

    @property
    def winners(self) -> tuple[int, ...]:
        return _SEAT_TUPLES[self._state.winners]

    @property
    def to_act(self) -> tuple[int, ...]:
        return _SEAT_TUPLES[self._state.to_act]

    def action_name(self, action: object) -> str:
        title = self._setting.title
        number = _plain(action)
        if number < self._setting.num_actions:
            return title.action_names[number]
        return title.action_name(action)

    def parse_action(self, name: object) -> int:
        return self._setting.title.parse_action(name)

    def legal_actions(self, seat: object) -> list[int]:
        return self._offered(self._seat(seat)).listed()

    def apply(self, seat: object, action: object) -> None:
        """Play an action, given as a number or a name. A refused action changes nothing."""
        try:
            actor = self._seat(seat)
        except BadInput as error:
            raise IllegalAction(error.sentence, str(error), **error.values) from None
        choice = self._legal_action(actor, action)
        self._state.keep_move(actor, choice, 0)
        self._state.act(actor, choice)

    def view(self, seat: object) -> Json:
        return self._headed(self._state.view(self._onlooker(seat)))

    def position(self) -> Json:
        return self._headed(self._state.position())

    def events(self, seat: object) -> list[Json]:
        return list(detached(history.told_to(self._onlooker(seat), self._last_event())))

    def observation(self, seat: object) -> Any:
        actor, writers = self._seat(seat), self._setting.writers
        try:
            writer = writers.pop()
        except IndexError:
            writer = VectorWriter(self._setting.observation_size)
        self._state.observe(actor, writer.features)
        vector = writer.take()
        writers.append(writer)
        return vector

    def seen_by(self, seat: object, talk: Sequence[Json] = ()) -> Seen:
        """All that a bot gets. It does not change when the game goes on."""
        actor = self._seat(seat)
        events = history.told_to(actor, self._last_event())
        return Seen(self._sample(actor, Rng()), actor, events, list(talk))

    def record(self) -> Json:
        if not self._state.recording:
            raise ValueError("A sample has no past, so it has no record.")
        title, revision = self._setting.title, self._setting.revision
        record: Json = {
            "format": RECORD_FORMAT,
            "game": title.name,
            "rules": revision,
            "players": self.players,
            "options": detached(title.recorded_options(self._setting.options, revision)),
        }
        if self._start is not None:
            record["position"] = detached(self._start)
        record["moves"] = _named(title, self._state.moves())
        return record

    def copy(self) -> Game:
        state = self._state
        twin = state.clone()
        twin.draws = state.draws.copy()
        twin.recording = state.recording
        twin.telling = state.telling
        twin.last_event = state.last_event
        twin.earlier_moves = state.earlier_moves
        twin.last_moves = state.last_moves
        return Game(self._setting, twin, self._start)

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        # The chains go as flat lists: pickle would recurse once for each link.
        state = self._state
        bare = state.clone()
        bare.draws = state.draws
        bare.recording = state.recording
        bare.telling = state.telling
        moves = state.moves()
        events = history.events_until(state.last_event)
        return _unpickled, (self._setting, bare, self._start, moves, events)

    def __repr__(self) -> str:
        status = f"won by {self.winners}" if self.is_over else f"{self.to_act} to act"
        return f"<Game {self.name}, {self.players} players, {status}>"

    def _last_event(self) -> Event | None:
        """Events cost more than the rules do, so a game keeps none until it is first asked."""
        state = self._state
        if state.recording and not state.telling:
            state.last_event = _retold(self._setting, state.moves())
            state.telling = True
        return state.last_event

    def _seat(self, seat: Any) -> i64:
        number = _plain(seat)
        if number < self._state.players:
            return number
        if not isinstance(seat, int) and hasattr(seat, "__index__"):
            return self._seat(operator.index(seat))  # NumPy's integers
        sentence = N_("There is no seat %(given)s. Seats are 0 to %(last)s.")
        raise BadInput(sentence, given=brief(seat), last=self.players - 1)

    def _onlooker(self, seat: object) -> i64:
        return SPECTATOR if seat is None else self._seat(seat)

    def _action(self, action: object) -> i64:
        number = _plain(action)
        if number < self._setting.num_actions:
            return number
        if isinstance(action, str):
            return self.parse_action(action)
        return self.parse_action(self.action_name(action))

    def _legal_action(self, seat: i64, action: object) -> i64:
        choice = self._action(action)
        if not self._offered(seat).has(choice):
            reason = self._refusal(seat, choice)
            raise IllegalAction(
                N_("Seat %(seat)s cannot choose %(name)s. %(cause)s"),
                reason,
                seat=seat,
                name=self.action_name(choice),
                cause=Translatable(reason),
            )
        return choice

    def _offered(self, seat: i64) -> ActionSet:
        actions = ActionSet()
        if bits.has(self._state.to_act, seat):
            self._state.offer(seat, actions)
        return actions

    def _refusal(self, seat: i64, action: i64) -> str:
        if self.is_over:
            return N_("The game is over.")
        if not bits.has(self._state.to_act, seat):
            return N_("It is not your turn.")
        # Asked of a sample, so that the reason cannot rest on a secret.
        return self._state.sample(seat, Rng()).why_not(seat, action)

    def _sample(self, seat: i64, rng: Rng) -> Game:
        state = self._state.sample(seat, rng)
        state.draws = fresh_draws(rng)
        return Game(self._setting, state)

    def _headed(self, view: Mapping[str, Any]) -> Json:
        return {"game": self.name, "options": self.options, **view}


class Seen:
    """One seat's knowledge of a game.

    It never holds the real game, only a sample of it in which every secret is made up.
    """

    def __init__(self, stand_in: Game, seat: int, events: list[Json], talk: list[Json]) -> None:
        self._stand_in = stand_in
        self._seat = seat
        self._events = events
        self._news: list[Json] = []
        """Those of a preview, which shares the earlier ones."""
        self._talk = talk

    @property
    def seat(self) -> int:
        return self._seat

    @property
    def name(self) -> str:
        return self._stand_in.name

    @property
    def players(self) -> int:
        return self._stand_in.players

    @property
    def to_act(self) -> tuple[int, ...]:
        return self._stand_in.to_act

    def legal_actions(self) -> list[int]:
        return self._stand_in.legal_actions(self._seat)

    def action_name(self, action: object) -> str:
        return self._stand_in.action_name(action)

    def parse_action(self, name: object) -> int:
        return self._stand_in.parse_action(name)

    def checked_action(self, action: object) -> int:
        """The number of an action, given as a number or a name. Raises what `Game.apply` would."""
        return self._stand_in._legal_action(self._seat, action)

    def why_not(self, action: object) -> str | None:
        """Why this seat cannot choose an action now, or `None` if it can."""
        game = self._stand_in
        choice = game._action(action)
        return None if game._offered(self._seat).has(choice) else game._refusal(self._seat, choice)

    def view(self) -> Json:
        return self._stand_in.view(self._seat)

    def events(self) -> list[Json]:
        return list(detached(self._events + self._news))

    def observation(self) -> Any:
        return self._stand_in.observation(self._seat)

    def talk(self) -> list[Json]:
        return list(detached(self._talk))

    def sample(self, seed: object = 0) -> Game:
        """A playable game with all that this seat cannot know dealt afresh. It keeps no events."""
        is_usual = type(seed) is int and seed == 0
        rng = Rng(_USUAL.key, _USUAL.counter) if is_usual else seeded(seed, "sample")
        return self._stand_in._sample(self._seat, rng)

    def __reduce__(self) -> tuple[Any, ...]:
        return Seen, (self._stand_in, self._seat, self._events + self._news, self._talk)

    def __repr__(self) -> str:
        return f"<Seen by seat {self._seat} of {self.name}>"


def start(setting: Setting, state: State, draws: Draws, position: Json | None = None) -> Game:
    state.draws = draws
    state.recording = True
    state.telling = position is not None  # Only a game from the box can be retold.
    state.begin()
    return Game(setting, state, position)


def seen_with(game: Game, seat: int, events: list[Json], talk: list[Json]) -> Seen:
    """As `seen_by`, for whoever has the seat's events at hand."""
    return Seen(game._sample(game._seat(seat), Rng()), seat, events, talk)


def state_of(game: Game, kind: type[S]) -> S:
    """The rules' own state, for search. A bot has only samples, so it finds no secret."""
    state = game._state
    assert isinstance(state, kind)
    return state


def stand_in_of(seen: Seen, kind: type[S]) -> S:
    """The state of the sample that a `Seen` holds. Read it, but never change it."""
    return state_of(seen._stand_in, kind)


def title_of(game: Game) -> Title:
    return game._setting.title


def setting_of(game: Game) -> Setting:
    return game._setting


def draw_from(game: Game, draws: Draws) -> None:
    """Replace the source of a game's future draws."""
    game._state.draws = draws


def resume_draws(game: Game, draws: Draws) -> None:
    """Have a game draw from seeded streams, each as far along as if it always had."""
    for seat, card, deck in game._state.moves():
        if seat == CHANCE:
            draws.draw(deck, bits.only(card))
    game._state.draws = draws


def tell_from_now(sample: Game) -> None:
    """Have a sample keep the events of its further moves, and no earlier ones."""
    sample._state.last_event = None
    sample._state.telling = True


def told(sample: Game, seat: int) -> list[Json]:
    """As `events`, without copying them. For a sample that nobody else holds."""
    return history.told_to(seat, sample._state.last_event)


def news_for(seen: Seen, events: int, lines: int) -> tuple[list[Json], list[Json]]:
    """The events and the talk after so many of each, without copying them. Only to be read."""
    return (seen._events + seen._news)[events:], seen._talk[lines:]


def since(game: Game, earlier: Game | None) -> tuple[list[list[Any]], list[tuple[int, Json]]]:
    """The moves, and the events with their audiences, since a copy that this game grew from."""
    known: i64 = 0
    last_event = None
    if earlier is not None:
        known = history.count_moves(earlier._state.earlier_moves, earlier._state.last_moves)
        last_event = earlier._last_event()
    moves = game._state.moves(known)
    events = history.events_until(game._last_event(), last_event)
    return _named(game._setting.title, moves), events


def _retold(setting: Setting, moves: list[tuple[int, int, int]]) -> Event | None:
    state = setting.undealt()
    state.draws = ScriptedDraws(tuple(card for seat, card, _ in moves if seat == CHANCE))
    state.telling = True
    state.begin()
    for seat, action, _ in moves:
        if seat != CHANCE:
            state.act(seat, action)
    return state.last_event


def _named(title: Title, moves: list[tuple[int, int, int]]) -> list[list[Any]]:
    names = title.action_names
    return [
        ["chance", title.draw_name(deck, choice)] if seat == CHANCE else [seat, names[choice]]
        for seat, choice, deck in moves
    ]


def _plain(value: object) -> i64:
    """A whole number that may be a seat or an action. Anything else gives one beyond them all."""
    if isinstance(value, int) and not isinstance(value, bool) and 0 <= value < MAX_ACTIONS:
        return value
    return MAX_ACTIONS


def _unpickled(
    setting: Setting,
    state: State,
    position: Json | None,
    moves: list[tuple[int, int, int]],
    events: list[tuple[int, Json]],
) -> Game:
    for seat, choice, deck in moves:
        state.keep_move(seat, choice, deck)
    for audience, data in events:
        state.last_event = Event(state.last_event, audience, data)
    return Game(setting, state, position)
