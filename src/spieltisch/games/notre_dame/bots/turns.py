"""Every way to finish a turn, on many tables at once, so that one product rates them all."""

from typing import Final, cast

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.games.notre_dame.bots.features import Sheet, describe, open_messages
from spieltisch.games.notre_dame.rules import carriage, questions
from spieltisch.games.notre_dame.rules.state import Table
from spieltisch.games.notre_dame.rules.verbs import (
    ASK_DRIVE,
    ASK_MESSAGE,
    ASK_NOTHING,
    DRIVE,
    TAKE_MESSAGE,
)

# A turn is its actions, each plus one, as the digits of a number. The first is the lowest.
_DIGIT: Final = 8
FIRST_TO_ACT: Final = -1


class Turns:
    """The sheet has a row for each turn: where it leaves its seat, before anything is drawn."""

    def __init__(self, tables: list[Table], seat: i64 = FIRST_TO_ACT) -> None:
        self.tables = tables
        self.sheet = Sheet()
        self.seats: list[int] = []
        self.turns: list[int] = []
        self._ends: list[int] = []
        for table in tables:
            actor = bits.lowest(table.to_act) if seat == FIRST_TO_ACT else seat
            self._expand(table, actor, 0, 0)
            self.seats.append(actor)
            self._ends.append(len(self.turns))

    def best(self, values: list[float]) -> list[int]:
        """For each table, its row with the highest value."""
        found: list[int] = []
        start: i64 = 0
        for end in self._ends:
            best = start
            for row in range(start, i64(end)):
                if values[row] > values[best]:
                    best = row
            found.append(best)
            start = end
        return found

    def play(self, rows: list[int]) -> None:
        """Takes a row for each table."""
        for index in range(len(rows)):
            play_turn(self.tables[index], self.seats[index], self.turns[rows[index]])

    def _expand(self, table: Table, seat: i64, turn: i64, steps: i64) -> None:
        actions = ActionSet()
        table.offer(seat, actions)
        if steps > 0:
            _narrow(table, seat, actions)
        for action in actions.listed():
            after = cast(Table, table.clone())
            after.decision = ASK_NOTHING
            questions.answer(after, after.seats[seat], table.decision, action)
            longer = turn | (i64(action) + 1) << (_DIGIT * steps)
            if after.decision == ASK_NOTHING:
                describe(self.sheet, after, after.seats[seat], True, True)
                self.turns.append(longer)
            else:
                self._expand(after, seat, longer, steps + 1)


def actions_of(turn: i64) -> list[int]:
    actions: list[int] = []
    while turn != 0:
        actions.append((turn & bits.first(_DIGIT)) - 1)
        turn >>= _DIGIT
    return actions


def play_turn(table: Table, seat: i64, turn: i64) -> None:
    for action in actions_of(turn):
        table.act(seat, action)


def standings(tables: list[Table]) -> Sheet:
    """A row of public facts for each seat of each table."""
    sheet = Sheet()
    for table in tables:
        for player in table.seats:
            describe(sheet, table, player, False, False)
    return sheet


def _narrow(table: Table, seat: i64, actions: ActionSet) -> None:
    """Looking ahead, a carriage that can fetch a message does. That spares most of the rows."""
    if table.decision == ASK_MESSAGE:
        actions.clear()
        actions.add(TAKE_MESSAGE)
    elif table.decision == ASK_DRIVE:
        player = table.seats[seat]
        markets = carriage.destinations(table, player) & open_messages(table, player)
        if markets != 0:
            actions.clear()
            actions.add_each(DRIVE, markets)
