"""Both sides learn by self-play: policy gradient (PPO) with a reward for staying unreadable.

Learners of such a game circle round its balance. So each is drawn toward its own running
average, and the bots play that average.
"""

from typing import NamedTuple, cast

import numpy as np
from numpy.random import Generator

from spieltisch.bots.net import Array, Net, Nets
from spieltisch.bots.training.adam import Adam
from spieltisch.bots.training.course import Course, Experience
from spieltisch.engine.draws import fresh_draws
from spieltisch.engine.errors import N_
from spieltisch.engine.rng import Rng
from ..rules import game
from ..rules.state import GameState
from ..title import TITLE
from .batch import Batch
from .policy import INPUTS, OUTPUTS, SIDES, Evaluation, is_guess
from .self_play import Decisions, play_batch

HIDDEN = (160, 80)
GAMES = 256
PLAYERS = (2, 2, 2, 3, 3, 4, 4, 5, 6, 7)
"""Small tables are dealt more often, since they yield fewer decisions."""
VALUE_PROBES = 4
ROWS = 512
"""For one update."""
CLIP = 0.2
SHARING = 0.75
"""One of many Hunted moves the game less, so the same entropy weight would blur its choices more.
The weight is divided by the size of the team to this power."""

_USUAL_ADVANTAGE = 0.1
_CHANCE_WEIGHT = 4
_LEAD_WEIGHT = 1
_FIGURES = {
    "creature": (N_("creature wins"), N_("creature entropy")),
    "hunted": (N_("hunted wins"), N_("hunted entropy")),
}


class Settings(NamedTuple):
    rate: float
    entropy: float
    guess_entropy: float
    """In hide-and-seek."""
    pull: float
    """Toward the average's guesses. It damps the circling, and unlike entropy costs no strength."""
    memory: float
    """The average is over about this many last steps, and over fewer in a shortened run."""
    lead_worth: float
    """Against a win. The lead speeds up learning, and keeps play sharp once a game is decided."""


class NotAloneCourse(Course):
    steps = 1400
    first = Settings(1e-3, entropy=0.03, guess_entropy=0.06, pull=0.15, memory=3, lead_worth=0.4)
    last = Settings(1e-4, entropy=0.012, guess_entropy=0.03, pull=0.15, memory=60, lead_worth=0.2)

    def untrained(self, rng: Generator) -> Nets:
        return with_learners(
            {side: Net.untrained((INPUTS, *HIDDEN, OUTPUTS), rng) for side in SIDES}
        )

    def play(self, nets: Nets, progress: float, rng: Generator) -> Experience:
        dealer = Rng(*rng.integers(1 << 32, size=2).tolist())
        batch = Batch([_dealt(dealer) for _ in range(GAMES)], dealer, value_probes=VALUE_PROBES)
        return play_batch({side: nets[learner_of(side)] for side in SIDES}, batch, rng)

    def learn(
        self, learners: dict[str, Adam], experience: Experience, progress: float, rng: Generator
    ) -> dict[str, float]:
        settings = Settings(
            *map(float, np.average([self.first, self.last], 0, [1 - progress, progress]))
        )
        memory = 1 + (settings.memory - 1) * self.steps / type(self).steps
        figures = {}
        for side, (wins, entropy) in _FIGURES.items():
            learner, average = learners[learner_of(side)], learners[side].net
            names = (*Decisions._fields, "targets", "sizes")
            columns = [experience[f"{side} {name}"] for name in names]
            count = len(columns[0])
            for rows in np.array_split(rng.permutation(count), count // ROWS + 1):
                *decisions, targets, sizes = (column[rows] for column in columns)
                gradients = _gradients(
                    learner.net, average, Decisions(*decisions), targets, sizes, settings
                )
                learner.update(gradients, settings.rate)
            for old, new in zip(average.parameters, learner.net.parameters, strict=True):
                old += (new - old) / memory
            figures[wins] = float(experience[f"{side} wins"].mean())
            figures[entropy] = float(-experience[f"{side} log_shares"].mean())
        return figures


def learner_of(side: str) -> str:
    return f"{side} learner"


def with_learners(nets: Nets) -> Nets:
    """Two fresh copies of each side's net: the average, and its learner."""
    return {name: Net(nets[side].parameters) for side in SIDES for name in (side, learner_of(side))}


def _dealt(dealer: Rng) -> GameState:
    options = {"board": "ab"[dealer.below(2)], "expert": dealer.below(8) == 0}
    state = game.set_up(PLAYERS[dealer.below(len(PLAYERS))], options, TITLE.revision)
    # A head start for either side shows the nets lopsided games too.
    if dealer.below(3) == 0:
        state.rescue_left -= dealer.below(5)
        state.assimilation_left -= dealer.below(4)
    state.draws = fresh_draws(dealer)
    state.begin()
    return cast(GameState, state)


def _gradients(
    net: Net, average: Net, decisions: Decisions, targets: Array, sizes: Array, settings: Settings
) -> list[Array]:
    evaluation = Evaluation(net, decisions.cells)
    log_shares = evaluation.log_shares()
    shares, chosen = np.exp(log_shares), evaluation.starts + decisions.picks
    surprise = targets - decisions.forecasts
    advantage = surprise[:, 0] + settings.lead_worth * surprise[:, 1]
    ratio = np.exp(log_shares[chosen] - decisions.log_shares)
    far_enough = np.sign(advantage) * (ratio - 1) > CLIP
    push = np.where(far_enough, 0, ratio * advantage / _USUAL_ADVANTAGE)

    guessing = is_guess(decisions.cells)
    weight = np.where(guessing, settings.guess_entropy, settings.entropy) / sizes**SHARING
    cost = weight[evaluation.rows] * log_shares
    if settings.pull and guessing.any():
        guesses = guessing[evaluation.rows]
        usual = Evaluation(average, decisions.cells[guessing]).log_shares()
        cost[guesses] += settings.pull * (log_shares[guesses] - usual)
    by_score = shares * (cost + (push - evaluation.totals(shares * cost))[evaluation.rows])
    by_score[chosen] -= push
    by_chance = _CHANCE_WEIGHT * (evaluation.chances - targets[:, 0])
    by_lead = _LEAD_WEIGHT * (evaluation.leads - targets[:, 1])
    return evaluation.gradients(by_score / ROWS, by_chance / ROWS, by_lead / ROWS)


COURSE = NotAloneCourse()
