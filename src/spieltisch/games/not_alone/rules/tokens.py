"""Putting the Creature's three tokens on places."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.errors import N_
from . import verbs
from .board import ALL_PLACES, adjacent
from .player import Player, Question
from .state import GameState

_NOT_BESIDE: Final = N_("The token's second place must be adjacent to its first.")


class Token(Question):
    """Asked once for each place that the token is to cover."""

    refusal = _NOT_BESIDE
    is_public = True

    def __init__(self, verb: str = "", first_action: i64 = 0) -> None:
        self.kind = f"place-{verb}"
        self.verb = verb
        self.first_action = first_action

    def places(self, state: GameState) -> i64:
        if self.first_action == verbs.CREATURE:
            return state.creature_token
        if self.first_action == verbs.TARGET:
            return state.target_token
        return state.artemia_token

    def put(self, state: GameState, places: i64) -> None:
        if self.first_action == verbs.CREATURE:
            state.creature_token = places
        elif self.first_action == verbs.TARGET:
            state.target_token = places
        else:
            state.artemia_token = places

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


CREATURE: Final = Token("creature", verbs.CREATURE)
TARGET: Final = Token("target", verbs.TARGET)
ARTEMIA: Final = Token("artemia", verbs.ARTEMIA)
