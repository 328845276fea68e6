"""Learning to foresee prestige by self-play, with temporal differences: Peng's Q(lambda)."""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from spieltisch.bots.net import Array, Net, Nets
from spieltisch.bots.training.adam import Adam
from spieltisch.bots.training.course import Course, Experience
from spieltisch.engine.draws import fresh_draws
from spieltisch.engine.errors import N_
from spieltisch.engine.rng import WORD, Rng
from ..rules import components, gains
from ..rules.board import GameBoard
from ..rules.box import GENERAL_SUPPLY, MAX_BOROUGHS, SECTOR_COUNT, SPOTS
from ..rules.game import set_up
from ..rules.persons import PERSON_IDS
from ..rules.state import GameState
from ..title import TITLE
from .features import CARD_BYTES, INPUTS, FeatureRows, describe
from .turns import Turns
from .value import NET, UNIT, final_prestige, inputs_of, rows_of

LAYERS = (INPUTS, 128, 32, 1)
GAMES = 64
BATCH = 256
PLAYERS = (2, 2, 3, 4, 4, 4, 5, 3)
# Each of these falls from the first value to the second in the course of a run.
RATE = (8e-4, 1e-5)
TRACE = (0.8, 0.5)
NOISE = (0.6, 0.15)


class Ply(NamedTuple):
    """One turn on each state."""

    seats: Array
    """Numbered through all states."""
    rows: Array
    values: Array
    best_values: Array
    public_rows: Array
    """From before the turn."""


class NotreDameCourse(Course):
    steps = 700

    def untrained(self, rng: Generator) -> Nets:
        return {NET: Net.untrained(LAYERS, rng)}

    def play(self, nets: Nets, progress: float, rng: Generator) -> Experience:
        chance = Rng(int(rng.integers(WORD)), int(rng.integers(WORD)))
        other_box = _other_box(chance)
        states = [_deal(PLAYERS[game % len(PLAYERS)], other_box, chance) for game in range(GAMES)]
        plies = []
        while any(state.to_act for state in states):
            plies.append(_ply(nets[NET], states, _between(NOISE, progress), rng))
        outcomes = np.zeros((GAMES, MAX_BOROUGHS), np.float32)
        for outcome, state in zip(outcomes, states, strict=True):
            outcome[: state.players] = [player.prestige for player in state.seats]
        scores = np.array([player.prestige for state in states for player in state.seats])
        return _examples(plies, outcomes.ravel(), _between(TRACE, progress), rng) | {
            "scores": scores
        }

    def learn(
        self, learners: dict[str, Adam], experience: Experience, progress: float, rng: Generator
    ) -> dict[str, float]:
        learner, rows = learners[NET], experience["rows"]
        to_come = (experience["targets"] - rows[:, 0])[:, None] / UNIT
        errors = []
        for batch in np.array_split(rng.permutation(len(rows)), len(rows) // BATCH):
            trace = learner.net.trace(inputs_of(rows[batch]))
            error = trace[-1] - to_come[batch]
            gradients = learner.net.gradients(trace, error / len(batch))
            learner.update(gradients, _between(RATE, progress))
            errors.append(np.mean(error**2))
        mean_error = UNIT * math.sqrt(np.mean(errors))
        return {N_("prestige"): float(experience["scores"].mean()), N_("error"): mean_error}


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress


def _other_box(chance: Rng) -> dict[int, GameBoard]:
    """Other rats, and the stand-in streets with some of a borough's ring missing."""
    rats = {person: chance.below(components.MAX_RATS_ON_A_CARD + 1) for person in PERSON_IDS}
    streets = [["centre", spot] for spot in SPOTS[1:]] + [["outer-right", "next-outer-left"]]
    ring = ["inner-left", "outer-left", "outer-right", "inner-right"]
    optional = [[ring[side - 1], ring[side]] for side in range(len(ring))]
    streets += [each for each in [*optional, ["inner-right", "next-inner-left"]] if chance.below(2)]
    values = components.complete({"rats": rats, "streets": {"every-borough": streets}})
    return {
        players: components.board_for(players, values, TITLE.revision) for players in set(PLAYERS)
    }


def _deal(players: int, other_box: dict[int, GameBoard], chance: Rng) -> GameState:
    board = (
        other_box[players]
        if chance.below(4) == 0
        else components.board_for(players, None, TITLE.revision)
    )
    state = set_up(players, board, TITLE.revision, {})
    for player in state.seats:
        # A head start in some sector makes the net try plans that it does not believe in yet.
        if chance.below(5) == 0:
            sector = chance.below(SECTOR_COUNT)
            gains.move_pieces(state, player, GENERAL_SUPPLY, sector, 1 + chance.below(2))
    state.draws = fresh_draws(chance)
    state.begin()
    return state


def _ply(net: Net, states: list[GameState], noise: float, rng: Generator) -> Ply:
    live = [number for number, state in enumerate(states) if state.to_act]
    turns = Turns([states[number] for number in live])
    rows = rows_of(turns.features)
    values = final_prestige(net, rows)
    chosen = turns.best((values + noise * rng.standard_normal(len(values))).tolist())
    public = FeatureRows()
    for state, seat in zip(turns.states, turns.seats, strict=True):
        describe(public, state, state.seats[seat], False, False)
    turns.play(chosen)
    seats = np.array(live) * MAX_BOROUGHS + turns.seats
    best_values = values[turns.best(values.tolist())]
    return Ply(seats, rows[chosen], values[chosen], best_values, rows_of(public))


def _examples(plies: list[Ply], outcomes: Array, trace: float, rng: Generator) -> Experience:
    """Backwards from the end. A noisy choice is not held against the turns before it."""
    rows, targets = [], []
    for ply in reversed(plies):
        after = outcomes[ply.seats]
        before = ply.best_values + trace * (after - ply.values)
        outcomes[ply.seats] = before
        # Rivals are judged without their cards, so some rows are learned that way too.
        public = np.concatenate([ply.public_rows, ply.rows])
        public[:, -CARD_BYTES:] = 0
        kept = rng.random(len(public)) < np.repeat([0.4, 0.1], len(before))
        rows += [ply.rows, public[kept]]
        targets += [after, np.concatenate([before, after])[kept]]
    return {"rows": np.concatenate(rows), "targets": np.concatenate(targets)}


COURSE = NotreDameCourse()
