"""Putting the Creature's three tokens on places."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.games.not_alone.rules import refusals, verbs
from spieltisch.games.not_alone.rules.board import ALL_PLACES, adjacent
from spieltisch.games.not_alone.rules.state import Player, Question, Table


class Token(Question):
    """Asked once for each place that the token is to cover."""

    first_action: i64 = 0
    refusal = refusals.NOT_BESIDE_TOKEN

    def places(self, table: Table) -> i64:
        raise NotImplementedError

    def put(self, table: Table, places: i64) -> None:
        raise NotImplementedError

    def offer(self, table: Table, player: Player, actions: ActionSet) -> None:
        covered = self.places(table)
        if covered == 0:
            actions.add_each(self.first_action, ALL_PLACES)
        else:
            actions.add_each(self.first_action, adjacent(covered))

    def answer(self, table: Table, player: Player, action: i64) -> None:
        place = action - self.first_action
        self.put(table, self.places(table) | bits.only(place))
        if table.telling:
            table.tell({"type": "token", "token": self.verb, "place": place})
        if player.picks_left > 1:
            table.ask(player, self)

    def move(self, table: Table, player: Player, place: i64) -> None:
        if table.telling:
            table.tell(
                {
                    "type": "token-moved",
                    "seat": player.seat,
                    "token": self.verb,
                    "from": bits.listed(self.places(table)),
                    "to": place,
                }
            )
        self.put(table, bits.only(place))


class CreatureToken(Token):
    kind = "place-creature"
    verb = "creature"
    first_action: i64 = verbs.CREATURE

    def places(self, table: Table) -> i64:
        return table.creature_token

    def put(self, table: Table, places: i64) -> None:
        table.creature_token = places


class TargetToken(Token):
    kind = "place-target"
    verb = "target"
    first_action: i64 = verbs.TARGET

    def places(self, table: Table) -> i64:
        return table.target_token

    def put(self, table: Table, places: i64) -> None:
        table.target_token = places


class ArtemiaToken(Token):
    kind = "place-artemia"
    verb = "artemia"
    first_action: i64 = verbs.ARTEMIA

    def places(self, table: Table) -> i64:
        return table.artemia_token

    def put(self, table: Table, places: i64) -> None:
        table.artemia_token = places


CREATURE: Final = CreatureToken()
TARGET: Final = TargetToken()
ARTEMIA: Final = ArtemiaToken()
