"""Many games that move in step, so that a net decides for all of them at once."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.rng import Rng
from spieltisch.games.not_alone.bots import features
from spieltisch.games.not_alone.rules import verbs
from spieltisch.games.not_alone.rules.state import CREATURE, Table

FOR_EVER: Final = 1 << 30


class Rows:
    """One side's questions: for each a row of features, its game and its seat."""

    def __init__(self) -> None:
        self.cells: list[bytearray] = []
        self.games: list[int] = []
        self.seats: list[int] = []
        self.deciding: list[bool] = []


class Batch:
    def __init__(
        self, tables: list[Table], rng: Rng, last_round: i64 = FOR_EVER, glances: i64 = 0
    ) -> None:
        """Before `glances` in 100 decisions, a random seat is only asked how the game stands."""
        self.tables = tables
        self.rng = rng
        self.last_round = last_round
        self.glances = glances
        self.running = list(range(len(tables)))

    def questions(self) -> list[Rows]:
        """The next real choice of each game that goes on: the Creatures', then the Hunted's."""
        sides = [Rows(), Rows()]
        self.running = [game for game in self.running if self._ask(game, sides)]
        return sides

    def answer(self, rows: Rows, actions: list[int]) -> None:
        for index, action in enumerate(actions):
            if rows.deciding[index]:
                self.tables[rows.games[index]].act(rows.seats[index], action)

    def _ask(self, game: int, sides: list[Rows]) -> bool:
        table = self.tables[game]
        offered = ActionSet()
        while table.to_act != 0 and table.round <= self.last_round:
            offered.clear()
            deciding = self.rng.below(100) >= self.glances
            if deciding:
                seat = bits.lowest(table.to_act)
                table.offer(seat, offered)
            else:
                seat = self.rng.below(table.players)
                offered.add(verbs.PASS)
            if deciding and offered.size() == 1:
                table.act(seat, offered.pick(self.rng))
                continue
            rows = sides[0 if seat == CREATURE else 1]
            rows.cells.append(features.row(table, seat, offered))
            rows.games.append(game)
            rows.seats.append(seat)
            rows.deciding.append(deciding)
            return True
        return False
