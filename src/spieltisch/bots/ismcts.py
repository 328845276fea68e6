"""Plain information-set tree search with random playouts, for any game of the engine.

This is single-observer IS-MCTS (Cowling, Powley and Whitehouse, 2012): one tree, a fresh sample
for each playout, and UCB that counts how often an action was available.
"""

from __future__ import annotations

import math
from typing import Final

from mypy_extensions import i64

from spieltisch.bots.base import choices
from spieltisch.engine import bits
from spieltisch.engine.actions import MAX_ACTIONS, ActionSet
from spieltisch.engine.draws import fresh_draws
from spieltisch.engine.game import Seen, state_of, title_of
from spieltisch.engine.interrupts import check_signals
from spieltisch.engine.playouts import play_out
from spieltisch.engine.rng import Rng, seeded
from spieltisch.engine.state import State

PLAYOUTS: Final = 1000
EXPLORATION: Final = 0.7


class Node:
    """The statistics of one seat's action, after the actions on the way to it."""

    def __init__(self, seat: i64) -> None:
        self.seat = seat
        self.visits: i64 = 0
        self.available: i64 = 0
        self.wins = 0.0
        self.children: dict[int, Node] = {}

    def promise(self) -> float:
        visits = float(self.visits)
        bonus = EXPLORATION * math.sqrt(math.log(float(self.available)) / visits)
        return self.wins / visits + bonus


class IsmctsBot:
    def __init__(self, seed: object = 0, playouts: int = PLAYOUTS) -> None:
        self.rng = seeded(seed, "ismcts bot")
        self.playouts = playouts

    def choose(self, seen: Seen) -> int:
        actions = choices(seen)
        if len(actions) == 1:
            return actions[0]
        sample = seen.sample(0)
        known, in_teams = state_of(sample, State), title_of(sample).in_teams
        root = Node(seen.seat)
        for _ in range(self.playouts):
            check_signals()
            state = known.sample(root.seat, self.rng)
            state.draws = fresh_draws(self.rng)
            path = _descend(root, state, self.rng)
            play_out(state, self.rng)
            _credit(path, state.winners, in_teams)
        _, _, key = max((node.visits, node.wins, key) for key, node in root.children.items())
        return key % MAX_ACTIONS


def _descend(root: Node, state: State, rng: Rng) -> list[Node]:
    """Play the most promising actions until one is new to the tree."""
    path: list[Node] = []
    node, seat = root, root.seat
    offered = ActionSet()
    while True:
        offered.clear()
        state.offer(seat, offered)
        action = _select(node, seat, offered, rng)
        node = node.children[seat * MAX_ACTIONS + action]
        path.append(node)
        state.act(seat, action)
        if node.visits == 0 or state.to_act == 0:
            return path
        # A seat finishes its own steps before the others make theirs.
        if not bits.has(state.to_act, seat):
            seat = bits.lowest(state.to_act)


def _select(node: Node, seat: i64, offered: ActionSet, rng: Rng) -> i64:
    untried = ActionSet()
    best: i64 = 0
    best_promise = -1.0
    for action in offered.listed():
        child = node.children.get(seat * MAX_ACTIONS + action)
        if child is None:
            untried.add(action)
            continue
        child.available += 1
        promise = child.promise()
        if promise > best_promise:
            best, best_promise = action, promise
    if untried.size() > 0:
        best = untried.pick(rng)
        child = Node(seat)
        child.available = 1
        node.children[seat * MAX_ACTIONS + best] = child
    return best


def _credit(path: list[Node], winners: i64, in_teams: bool) -> None:
    share = 1.0 if in_teams else 1.0 / float(bits.count(winners))
    for node in path:
        node.visits += 1
        if bits.has(winners, node.seat):
            node.wins += share
