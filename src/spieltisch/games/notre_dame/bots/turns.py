"""Every way to finish a turn, on many states at once, so that one product rates them all."""

from typing import Final, cast

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from ..rules import carriage
from ..rules.state import GameState
from ..rules.verbs import DRIVE, TAKE_MESSAGE
from .features import FeatureRows, describe, describe_turn
from .surroundings import Surroundings

# A turn is its actions, each plus one, as the digits of a number. The first is the lowest.
_DIGIT: Final = 8
FIRST_TO_ACT: Final = -1


class Plan:
    def __init__(self, turn: i64, prestige: float, worth: float) -> None:
        self.turn = turn
        self.prestige = prestige  # At the end of the game, as the net expects at first sight.
        self.worth = worth  # That, less what the turn lets the rivals gain.

    @property
    def actions(self) -> list[int]:
        return actions_of(self.turn)


class Turns:
    """The features has a row for each turn: where it leaves its seat, before anything is drawn."""

    def __init__(self, states: list[GameState], seat: i64 = FIRST_TO_ACT) -> None:
        self.states = states
        self.features = FeatureRows()
        self.seats: list[int] = []
        self.turns: list[int] = []
        self.counts: list[int] = []  # Of each state's turns.
        scratch: list[GameState] = []  # One for each step of a turn.
        for state in states:
            if scratch and scratch[0].players != state.players:
                scratch.clear()
            actor = bits.lowest(state.to_act) if seat == FIRST_TO_ACT else seat
            around, before = Surroundings(state, state.seats[actor], True), len(self.turns)
            self._expand(state, actor, around, scratch, 0, 0)
            self.seats.append(actor)
            self.counts.append(len(self.turns) - before)

    def best(self, values: list[float]) -> list[int]:
        """For each state, its row with the highest value."""
        found: list[int] = []
        start: i64 = 0
        for count in self.counts:
            best, end = start, start + i64(count)
            for row in range(start, end):
                if values[row] > values[best]:
                    best = row
            found.append(best)
            start = end
        return found

    def plans(self, prestige: list[float], worths: list[float]) -> list[Plan]:
        """For each first action of a single state, its best turn. The best of them comes first."""
        rows: list[int] = []
        opening: i64 = -1
        for row in range(len(self.turns)):  # Those of one first action lie together.
            if first_action(self.turns[row]) != opening:
                opening = first_action(self.turns[row])
                rows.append(row)
            elif worths[row] > worths[rows[-1]]:
                rows[-1] = row
        rows.sort(key=worths.__getitem__, reverse=True)
        return [Plan(self.turns[row], prestige[row], worths[row]) for row in rows]

    def play(self, rows: list[int]) -> None:
        """Takes a row for each state."""
        for index in range(len(rows)):
            play_turn(self.states[index], self.seats[index], self.turns[rows[index]])

    def _expand(
        self,
        state: GameState,
        seat: i64,
        around: Surroundings,
        scratch: list[GameState],
        turn: i64,
        steps: i64,
    ) -> None:
        actions = ActionSet()
        state.offer(seat, actions)
        if steps > 0:
            _narrow(state, seat, actions)
        if steps == len(scratch):
            scratch.append(cast(GameState, state.clone()))
        after = scratch[steps]
        for action in actions.listed():
            state.copy_to(after)
            longer = turn | (i64(action) + 1) << (_DIGIT * steps)
            if after.answer(after.seats[seat], action):
                describe_turn(self.features, after, after.seats[seat], around)
                self.turns.append(longer)
            else:
                self._expand(after, seat, around, scratch, longer, steps + 1)


def first_action(turn: i64) -> i64:
    return (turn & bits.first(_DIGIT)) - 1


def actions_of(turn: i64) -> list[int]:
    actions: list[int] = []
    while turn != 0:
        actions.append(first_action(turn))
        turn >>= _DIGIT
    return actions


def play_turn(state: GameState, seat: i64, turn: i64) -> None:
    for action in actions_of(turn):
        state.act(seat, action)


def standings(states: list[GameState]) -> FeatureRows:
    """A row of public facts for each seat of each state."""
    features = FeatureRows()
    for state in states:
        for player in state.seats:
            describe(features, state, player, False)
    return features


def _narrow(state: GameState, seat: i64, actions: ActionSet) -> None:
    """Looking ahead, a carriage that can fetch a message does. That spares most of the rows."""
    if state.question is carriage.COLLECT:
        actions.clear()
        actions.add(TAKE_MESSAGE)
    elif state.question is carriage.DRIVE_CARRIAGE:
        player = state.seats[seat]
        markets = carriage.destinations(state, player) & carriage.open_messages(state, player)
        if markets != 0:
            actions.clear()
            actions.add_each(DRIVE, markets)
