"""Searches the rest of a round that could end the game, with every card of a sample open."""

from typing import Final, cast

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from ..rules import samples, steps
from ..rules.player import CREATURE
from ..rules.state import GameState

# How a round ends for the Hunted.
LOST: Final = 0
GOES_ON: Final = 1
WON: Final = 2

REACH: Final = 3
"""The most steps that a counter takes once the tokens lie."""
_KEY_MASK: Final = (1 << 40) - 1


def could_end(state: GameState) -> bool:
    return state.step > steps.TOKENS and _worst(state) != _best(state)


class Search:
    """Minimax. Once its budget of moves is spent, whatever is left counts as going on.

    It serves one number of players.
    """

    def __init__(self, budget: i64) -> None:
        self.budget = budget
        self._round: i64 = 0
        self._known: dict[int, int] = {}
        self._scratch: list[GameState] = []  # One for each depth.

    def outcomes(self, state: GameState, seat: i64, actions: list[int]) -> list[int]:
        """Of each action, for the seat's own side."""
        self._round, self._known = state.round, {}
        found = [self._after(state, seat, action, 0) for action in actions]
        return [WON - each if seat == CREATURE else each for each in found]

    def _after(self, state: GameState, seat: i64, action: i64, depth: i64) -> i64:
        self.budget -= 1
        if depth == len(self._scratch):
            self._scratch.append(cast(GameState, state.clone()))
        after = self._scratch[depth]
        state.copy_to(after)
        after.draws = state.draws.copy()
        after.act(seat, action)
        if after.to_act == 0:
            return LOST if bits.has(after.winners, CREATURE) else WON
        if after.round != self._round or self.budget < 0 or not could_end(after):
            return GOES_ON
        key = _key(after)
        if key not in self._known:
            self._known[key] = self._best_reply(after, depth + 1)
        return self._known[key]

    def _best_reply(self, state: GameState, depth: i64) -> i64:
        seat, offered = bits.lowest(state.to_act), ActionSet()
        state.offer(seat, offered)
        best, hope = _worst(state), _best(state)
        if seat == CREATURE:
            best, hope = hope, best
        for action in offered.listed():
            outcome = self._after(state, seat, action, depth)
            best = min(best, outcome) if seat == CREATURE else max(best, outcome)
            if best == hope:
                break
        return best


def _worst(state: GameState) -> i64:
    return LOST if state.assimilation_left <= REACH and state.step <= steps.ASSIMILATE else GOES_ON


def _best(state: GameState) -> i64:
    return WON if state.rescue_left <= REACH else GOES_ON


def _key(state: GameState) -> i64:
    """Leaves out which Places are in hand. That seldom moves a counter before the round ends,
    and without it the many ways to take Places back all lead to one position.
    """
    key = _mixed(state.step, state.stage, state.to_act, state.visitor)
    key = _mixed(key, state.visit, state.unvisited, state.spent)
    key = _mixed(key, state.invited, 0, 0)
    key = _mixed(key, state.rescue_left, state.assimilation_left, state.beach_marker)
    key = _mixed(key, state.creature_token, state.target_token, state.artemia_token)
    key = _mixed(key, state.effects, state.disabled, state.last_named().seat)
    if len(state.plays) > 0:
        key = _mixed(key, len(state.plays), state.plays[-1].place, state.plays[-1].acts_as)
    for player in state.seats:
        places = player.revealed if samples.is_revealed(state) else player.laid
        key = _mixed(key, places, player.detoured, player.detoured_to)
        key = _mixed(key, player.cards, player.drawn, player.allowance)
        key = _mixed(key, player.will, player.caught, player.spared_step)
        if bits.has(state.to_act, player.seat):
            key = _mixed(key, hash(player.question.kind) & _KEY_MASK, player.picks_left, 0)
        key = _mixed(key, player.sealed, player.unmet, player.stopped)
        key = _mixed(key, player.met_target, player.met_artemia, 0)
    return key


def _mixed(key: i64, first: i64, second: i64, third: i64) -> i64:
    return _stirred(_stirred(_stirred(key, first), second), third)


def _stirred(key: i64, value: i64) -> i64:
    return (((key ^ (key >> 19)) + (value & _KEY_MASK)) * 2_654_435 + 1) & _KEY_MASK
