"""Both sides learn by self-play: policy gradient (PPO) with a reward for staying unreadable."""

from typing import NamedTuple, cast

import numpy as np
from numpy.random import Generator

from spieltisch.bots.net import Array, Net, Nets
from spieltisch.bots.not_alone.batch import Batch
from spieltisch.bots.not_alone.features import KINDS
from spieltisch.bots.not_alone.policy import GUESSES, INPUTS, OUTPUTS, SIDES, Opinion, stacked
from spieltisch.bots.training.adam import Adam
from spieltisch.bots.training.course import Course, Experience
from spieltisch.engine.draws import fresh_draws
from spieltisch.engine.rng import Rng
from spieltisch.games.not_alone import state
from spieltisch.games.not_alone.table import CREATURE, Table

HIDDEN = (128, 64)
GAMES = 256
PLAYERS = (2, 2, 2, 3, 3, 4, 4, 5, 6, 7)
"""Small tables are dealt more often, since they yield fewer decisions."""
GLANCES = 4
ROWS = 1024
"""For one update."""
TRACE = 0.7
"""How much of a decision's credit comes from beyond the seat's next one (lambda)."""
CLIP = 0.2

COOLING = 0.5
"""The last part of a run, in which each of these four falls from its first value to its second."""
RATE = (1.5e-3, 2e-4)
ENTROPY = (0.06, 0.03)
GUESS_ENTROPY = (0.16, 0.12)
"""In hide-and-seek. With less, the two sides chase each other round the places."""
LEAD_WORTH = (0.25, 0.1)
"""Against a win. The lead speeds up learning, and keeps play sharp once a game is decided."""
MEMORY = 50
"""Learners circle round the balance. Bots play their average over about this many last steps."""

_GUESS_FLAGS = [KINDS[kind] for kind in GUESSES]
_USUAL_ADVANTAGE = 0.1
_CHANCE_WEIGHT = 4
_LEAD_WEIGHT = 1


class Tick(NamedTuple):
    """What one side decided in all games at once. A forecast is a chance and a lead."""

    cells: Array
    games: Array
    seats: Array
    picks: Array
    log_shares: Array
    forecasts: Array


class NotAloneCourse(Course):
    steps = 500

    def untrained(self, rng: Generator) -> Nets:
        nets = {side: Net.untrained((INPUTS, *HIDDEN, OUTPUTS), rng) for side in SIDES}
        return nets | {f"{side} learner": Net(net.parameters) for side, net in nets.items()}

    def play(self, nets: Nets, progress: float, rng: Generator) -> Experience:
        dice = Rng(*rng.integers(1 << 32, size=2).tolist())
        tables = [_dealt(dice) for _ in range(GAMES)]
        ticks = _played(nets, Batch(tables, dice, glances=GLANCES), rng)
        results = np.array([_result(table) for table in tables], np.float32)
        experience = {"creature wins": results[:, 0]}
        for side, outcomes in zip(SIDES, (results, (1, 0) - results), strict=True):
            columns = map(np.concatenate, zip(*ticks[side], strict=True))
            experience |= {
                f"{side} {name}": column for name, column in zip(Tick._fields, columns, strict=True)
            }
            experience[f"{side} targets"] = _targets(ticks[side], outcomes)
        return experience

    def learn(
        self, learners: dict[str, Adam], experience: Experience, progress: float, rng: Generator
    ) -> dict[str, float]:
        figures = {"creature wins": float(experience["creature wins"].mean())}
        for side in SIDES:
            learner = learners[f"{side} learner"]
            lessons = Tick(*(experience[f"{side} {name}"] for name in Tick._fields))
            targets = experience[f"{side} targets"]
            for rows in np.array_split(rng.permutation(len(targets)), len(targets) // ROWS + 1):
                some = Tick(*(column[rows] for column in lessons))
                gradients = _gradients(learner.net, some, targets[rows], progress)
                learner.update(gradients, _between(RATE, progress))
            _follow(learners[side].net, learner.net, progress)
            figures[f"{side} entropy"] = float(-lessons.log_shares.mean())
        return figures


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * max(1 - (1 - progress) / COOLING, 0)


def _follow(average: Net, learner: Net, progress: float) -> None:
    """Before the cooling there is nothing worth keeping."""
    kept = 1 - 1 / MEMORY if progress > 1 - COOLING else 0
    for old, new in zip(average.parameters, learner.parameters, strict=True):
        old[...] = kept * old + (1 - kept) * new


def _dealt(dice: Rng) -> Table:
    options = {"board": "ab"[dice.below(2)], "expert": dice.below(8) == 0}
    table = state.set_up(PLAYERS[dice.below(len(PLAYERS))], options)
    # A head start for either side shows the nets lopsided games too.
    if dice.below(3) == 0:
        table.rescue_left -= dice.below(5)
        table.assimilation_left -= dice.below(4)
    table.draws = fresh_draws(dice)
    table.begin()
    return cast(Table, table)


def _played(nets: Nets, batch: Batch, rng: Generator) -> dict[str, list[Tick]]:
    ticks: dict[str, list[Tick]] = {side: [] for side in SIDES}
    while batch.running:
        for side, rows in zip(SIDES, batch.questions(), strict=True):
            if not rows.games:
                continue
            cells = stacked(rows.cells)
            opinion = Opinion(nets[f"{side} learner"], cells)
            options = opinion.draw(rng.gumbel(size=len(opinion.scores)))
            batch.answer(rows, opinion.actions[options].tolist())
            games, seats = np.array(rows.games), np.array(rows.seats)
            forecasts = np.column_stack([opinion.chances, opinion.leads])
            picks, log_shares = options - opinion.starts, opinion.log_shares()[options]
            ticks[side].append(Tick(cells, games, seats, picks, log_shares, forecasts))
    return ticks


def _result(table: Table) -> tuple[float, float]:
    """The Creature's win and lead. The Rescue counter moves nearly twice as fast as its own."""
    won = table.winners == table.seats[CREATURE].alone()
    return won, (0.6 * int(table.rescue_left) - int(table.assimilation_left)) / 4


def _targets(ticks: list[Tick], outcomes: Array) -> Array:
    """What each forecast should have been, by the seat's later ones and the end of the game."""
    later = np.repeat(outcomes[:, None].astype(np.float32), max(PLAYERS), axis=1)
    targets = []
    for tick in reversed(ticks):
        targets.append(later[tick.games, tick.seats])
        later[tick.games, tick.seats] = TRACE * targets[-1] + (1 - TRACE) * tick.forecasts
    return np.concatenate(targets[::-1])


def _gradients(net: Net, lessons: Tick, targets: Array, progress: float) -> list[Array]:
    opinion = Opinion(net, lessons.cells)
    log_shares = opinion.log_shares()
    shares, chosen = np.exp(log_shares), opinion.starts + lessons.picks
    surprise = targets - lessons.forecasts
    advantage = surprise[:, 0] + _between(LEAD_WORTH, progress) * surprise[:, 1]
    ratio = np.exp(log_shares[chosen] - lessons.log_shares)
    far_enough = np.sign(advantage) * (ratio - 1) > CLIP
    push = np.where(far_enough, 0, ratio * advantage / _USUAL_ADVANTAGE)

    entropy = -opinion.totals(shares * log_shares)
    guessing = lessons.cells[:, _GUESS_FLAGS].any(axis=1)
    weight = np.where(guessing, _between(GUESS_ENTROPY, progress), _between(ENTROPY, progress))
    evenness = weight[opinion.rows] * (log_shares + entropy[opinion.rows])
    by_score = shares * (push[opinion.rows] + evenness)
    by_score[chosen] -= push
    by_chance = _CHANCE_WEIGHT * (opinion.chances - targets[:, 0])
    by_lead = _LEAD_WEIGHT * (opinion.leads - targets[:, 1])
    return opinion.gradients(by_score / ROWS, by_chance / ROWS, by_lead / ROWS)


COURSE = NotAloneCourse()
