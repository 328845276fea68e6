"""Putting the Creature's three tokens on places."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.errors import N_
from spieltisch.games.not_alone.rules import verbs
from spieltisch.games.not_alone.rules.board import ALL_PLACES, adjacent
from spieltisch.games.not_alone.rules.player import ALWAYS, Player, Question
from spieltisch.games.not_alone.rules.state import GameState

_NOT_BESIDE: Final = N_("The token's second place must be adjacent to its first.")


class Token(Question):
    """Asked once for each place that the token is to cover."""

    first_action: i64 = 0
    refusal = _NOT_BESIDE
    public = ALWAYS

    def places(self, state: GameState) -> i64:
        raise NotImplementedError

    def put(self, state: GameState, places: i64) -> None:
        raise NotImplementedError

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        covered = self.places(state)
        if covered == 0:
            actions.add_each(self.first_action, ALL_PLACES)
        else:
            actions.add_each(self.first_action, adjacent(covered))

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        place = action - self.first_action
        self.put(state, self.places(state) | bits.only(place))
        if state.telling:
            state.tell({"type": "token", "token": self.verb, "place": place})
        if player.picks_left > 1:
            state.ask(player, self)

    def move(self, state: GameState, player: Player, place: i64) -> None:
        if state.telling:
            seat, token, left = player.seat, self.verb, bits.listed(self.places(state))
            state.tell(
                {"type": "token-moved", "seat": seat, "token": token, "from": left, "to": place}
            )
        self.put(state, bits.only(place))


class CreatureToken(Token):
    kind = "place-creature"
    verb = "creature"
    first_action: i64 = verbs.CREATURE

    def places(self, state: GameState) -> i64:
        return state.creature_token

    def put(self, state: GameState, places: i64) -> None:
        state.creature_token = places


class TargetToken(Token):
    kind = "place-target"
    verb = "target"
    first_action: i64 = verbs.TARGET

    def places(self, state: GameState) -> i64:
        return state.target_token

    def put(self, state: GameState, places: i64) -> None:
        state.target_token = places


class ArtemiaToken(Token):
    kind = "place-artemia"
    verb = "artemia"
    first_action: i64 = verbs.ARTEMIA

    def places(self, state: GameState) -> i64:
        return state.artemia_token

    def put(self, state: GameState, places: i64) -> None:
        state.artemia_token = places


CREATURE: Final = CreatureToken()
TARGET: Final = TargetToken()
ARTEMIA: Final = ArtemiaToken()
