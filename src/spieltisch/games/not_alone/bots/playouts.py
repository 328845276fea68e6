"""Plays on from what a seat knows, with the nets in all seats, and sees what comes of a move."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import cast

import numpy as np
from numpy.random import Generator

from spieltisch.bots.advice import Measure
from spieltisch.bots.net import Nets, one_thread
from spieltisch.engine import bits
from spieltisch.engine.build import COMPILED
from spieltisch.engine.game import Seen
from spieltisch.engine.rng import Rng
from ..rules import steps
from ..rules.player import CREATURE, Player
from ..rules.state import GameState
from . import hiding, policy
from .batch import Batch

DEALS = 200 if COMPILED else 24
_NOISE = 4096
_HOLDINGS: dict[str, tuple[Callable[[Player], int], float]] = {
    "will": (lambda player: player.will, 0.4),
    "hand": (lambda player: bits.count(player.hand), 0.15),
    "owned": (lambda player: bits.count(player.owned), 0.4),
    "survival": (lambda player: bits.count(player.cards), 0.3),
}
"""Each with its worth to the Hunted, in steps of a track."""
_Measured = tuple[str, Callable[[GameState], int], float]
"""A measure's name, its value at the end of the round, and its worth to the Hunted."""


def play_out(seen: Seen, turns: list[list[int]]) -> list[Measure]:
    """To the end of the round."""
    nets, rng, seat = policy.load(), np.random.default_rng(0), seen.seat
    with one_thread():
        deals = deal(nets, seen, DEALS, rng)
        states = played(nets, deals, seat, turns, rng)
    start, sign = deals[0], -1 if seat == CREATURE else 1
    return [
        Measure(name, start.round, np.reshape([*map(of, states)], (len(turns), -1)), sign * worth)
        for name, of, worth in [*_outcomes(start, seat), *_holdings(start, seat)]
    ]


def _outcomes(start: GameState, seat: int) -> Iterator[_Measured]:
    def rescue(end: GameState) -> int:
        return start.rescue_left - end.rescue_left

    def assimilation(end: GameState) -> int:
        return start.assimilation_left - end.assimilation_left

    yield "rescued", lambda end: end.rescue_left == 0, 3
    yield "assimilated", lambda end: end.assimilation_left == 0, -3
    yield "assimilation", lambda end: assimilation(end) > 0, -1
    yield "assimilation-twice", lambda end: assimilation(end) > 1, -1
    yield "rescue", lambda end: rescue(end) > 1, 1
    yield "no-rescue", lambda end: rescue(end) == 0 and end.to_act != 0, -1
    yield "marker", lambda end: end.beach_marker, 0.5
    yield "hunt-twice", lambda end: end.creature().allowance > 1, -0.4
    if seat != CREATURE:
        yield "lays-two", lambda end: end.seats[seat].lays_two != 0, 0.4


def _holdings(start: GameState, seat: int) -> Iterator[_Measured]:
    def total(count: Callable[[Player], int], seats: list[int], end: GameState) -> int:
        return sum(count(end.seats[each]) for each in seats)

    others = [each for each in range(1, start.players) if each != seat]
    whose, seats = ("all-", others) if seat == CREATURE else ("", [seat])
    for name, (count, worth) in _HOLDINGS.items():
        yield whose + name, partial(total, count, seats), worth
    if seat != CREATURE:
        count, worth = _HOLDINGS["will"]
        yield "team-will", partial(total, count, others), worth


def deal(nets: Nets, seen: Seen, count: int, rng: Generator) -> list[GameState]:
    hidden = hiding.hiding_places(nets, seen)
    return [
        hiding.lay_afresh(policy.sample_state(seen, number), hidden, rng)
        for number in rng.integers(1 << 32, size=count).tolist()
    ]


def played(
    nets: Nets, deals: list[GameState], seat: int, turns: Sequence[Sequence[int]], rng: Generator
) -> list[GameState]:
    """Each turn on each deal, to the end of the round."""
    states = [after(each, seat, turn) for turn in turns for each in deals]
    finish(nets, Batch(states, Rng(), deals[0].round), len(deals), rng)
    return states


def finish(nets: Nets, batch: Batch, deals: int, rng: Generator) -> None:
    """The states of one deal share their luck, so that they differ by the action alone."""
    noise = rng.gumbel(size=_NOISE)
    players = batch.states[0].players
    offsets = rng.integers(_NOISE, size=(deals, players, steps.OVER))
    while batch.running:
        for name, rows in zip(policy.names_for(players), batch.questions(), strict=True):
            if rows.games:
                evaluation = policy.evaluate_rows(nets[name], rows.cells)
                moments = [batch.states[game].step for game in rows.games]
                offset = offsets[np.array(rows.games) % deals, rows.seats, moments]
                options = evaluation.draw(
                    noise[(offset[evaluation.rows] + evaluation.actions) % _NOISE]
                )
                batch.answer(rows, evaluation.actions[options].tolist())


def after(deal: GameState, seat: int, turn: Sequence[int]) -> GameState:
    state = cast(GameState, deal.clone())
    state.draws = deal.draws.copy()
    for action in turn:
        state.act(seat, action)
    return state
