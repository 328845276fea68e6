"""Both sides learn by self-play: each moves its shares toward the actions that the critic rates
best, with a reward for staying unreadable (magnetic mirror descent).

Learners of such a game circle round its balance. So each is drawn toward its own running
average, and the bots play that average.
"""

from collections.abc import Iterator
from typing import NamedTuple, cast

import numpy as np
from numpy.random import Generator

from spieltisch.bots.net import Array, Net, Nets
from spieltisch.bots.training.course import Course, Experience
from spieltisch.bots.training.soap import Soap
from spieltisch.engine.draws import fresh_draws
from spieltisch.engine.errors import N_
from spieltisch.engine.history import Json
from spieltisch.engine.rng import Rng
from ..rules import game
from ..rules.card_lists import HUNT_IDS, SURVIVAL_IDS
from ..rules.state import GameState
from ..title import TITLE
from . import critic
from .batch import Batch
from .overview import HUNTED_COUNT
from .policy import INPUTS, OUTPUTS, SIDES, Evaluation, is_guess
from .self_play import LIKELY, play_batch

HIDDEN = (192, 96)
GAMES = 96
PLAYERS = (2, 2, 2, 3, 3, 4, 4, 5, 6, 7)
"""Small tables are dealt more often, since they yield fewer decisions."""
VALUE_PROBES = 4
ROWS = 1024
"""For one update."""
FLOOR = -6
"""No share is pushed below this logarithm, so that an action can come back."""
SHARING = 0.75
"""One of many Hunted moves the game less, so the same entropy and pull would weigh more.
They are divided by the size of the team to this power."""

_USUAL_ADVANTAGE = 0.03
_FORECAST_WEIGHTS = np.array([2, 0.3], np.float32)
_CRITIC_WEIGHTS = np.array([4, 1], np.float32)


class Settings(NamedTuple):
    rate: float
    critic_rate: float
    entropy: float
    """Like `pull`, it is weighed against the chance of winning."""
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
    first = Settings(
        2e-3, 2e-3, entropy=0.003, guess_entropy=0.006, pull=0.04, memory=8, lead_worth=0.4
    )
    last = Settings(
        5e-5, 1e-4, entropy=0.0007, guess_entropy=0.002, pull=0.02, memory=50, lead_worth=0.12
    )

    def untrained(self, rng: Generator) -> Nets:
        sides = {side: Net.untrained((INPUTS, *HIDDEN, OUTPUTS), rng) for side in SIDES}
        return with_learners(sides) | critic.untrained(rng)

    def for_play(self, nets: Nets) -> Nets:
        return {name: nets[name] for name in SIDES}

    def play(self, nets: Nets, progress: float, rng: Generator) -> Experience:
        dealer = Rng(*rng.integers(1 << 32, size=2).tolist())
        states = sorted((_dealt(dealer) for _ in range(GAMES)), key=lambda each: -each.players)
        players = {side: nets[learner_of(side)] for side in SIDES}
        batch = Batch(states, dealer, value_probes=VALUE_PROBES)
        return play_batch(players, nets, batch, self.settings(progress).lead_worth, rng)

    def learn(
        self, learners: dict[str, Soap], experience: Experience, progress: float, rng: Generator
    ) -> dict[str, float]:
        settings = self.settings(progress)
        memory = 1 + (settings.memory - 1) * self.steps / type(self).steps
        for side in SIDES:
            if f"{side} cells" not in experience:
                continue
            learner, average = learners[learner_of(side)], learners[side].net
            columns = [experience[f"{side} {name}"] for name in Lesson._fields]
            for rows in _batches(len(columns[0]), rng):
                lesson = Lesson(*(column[rows] for column in columns))
                learner.update(_gradients(learner.net, average, lesson, settings), settings.rate)
            for old, new in zip(average.parameters, learner.net.parameters, strict=True):
                old += (new - old) / memory
        error = _teach_critic(learners, experience, settings.critic_rate, rng)
        return {N_("creature wins"): float(experience["wins"].mean()), N_("error"): error}

    def settings(self, progress: float) -> Settings:
        between = np.average([self.first, self.last], 0, [1 - progress, progress])
        return Settings(*map(float, between))


class Lesson(NamedTuple):
    cells: Array
    worths: Array
    targets: Array
    sizes: Array


def learner_of(side: str) -> str:
    return f"{side} learner"


def with_learners(nets: Nets) -> Nets:
    """Two fresh copies of each side's net: the average, and its learner."""
    return {name: Net(nets[side].parameters) for side in SIDES for name in (side, learner_of(side))}


def _dealt(dealer: Rng) -> GameState:
    options: Json = {"board": "ab"[dealer.below(2)], "expert": dealer.below(8) == 0}
    if dealer.below(6) == 0:
        options["will"] = 2 + 2 * dealer.below(2)
    if dealer.below(10) == 0:
        options["without"] = [
            card for card in (*HUNT_IDS, *SURVIVAL_IDS[:9]) if not dealer.below(4)
        ]
    state = game.set_up(PLAYERS[dealer.below(len(PLAYERS))], options, TITLE.revision)
    # Other tracks show the nets house rules, and lopsided games.
    if dealer.below(16) == 0:
        state.rescue_left = 3 + dealer.below(28)
        state.assimilation_left = max(3, state.rescue_left * (3 + dealer.below(6)) // 10)
    elif dealer.below(3) == 0:
        state.rescue_left += dealer.below(9) - 4
        state.assimilation_left -= dealer.below(4)
    state.draws = fresh_draws(dealer)
    state.begin()
    return cast(GameState, state)


def _batches(count: int, rng: Generator) -> Iterator[Array]:
    return iter(np.array_split(rng.permutation(count), count // ROWS + 1))


def _teach_critic(
    learners: dict[str, Soap], experience: Experience, rate: float, rng: Generator
) -> float:
    """Returns the usual error of its chances."""
    cells, nets = experience["critic cells"], {name: learners[name].net for name in critic.NETS}
    errors = []
    for batch in _batches(len(cells), rng):
        rows = batch[np.argsort(cells[batch, HUNTED_COUNT], kind="stable")[::-1]]
        verdict = critic.Verdict(nets, cells[rows])
        error = verdict.forecasts - experience["critic targets"][rows]
        slope = error * _CRITIC_WEIGHTS / ROWS
        for name, gradients in zip(critic.NETS, verdict.gradients(slope), strict=True):
            learners[name].update(gradients, rate)
        errors.append(np.mean(error[:, 0] ** 2))
    return float(np.mean(errors) ** 0.5)


def _gradients(net: Net, average: Net, lesson: Lesson, settings: Settings) -> list[Array]:
    evaluation = Evaluation(net, lesson.cells)
    rows, log_shares = evaluation.rows, evaluation.log_shares()
    guessing = is_guess(lesson.cells)
    cost = np.where(guessing, settings.guess_entropy, settings.entropy)[rows] * log_shares
    if settings.pull and guessing.any():
        guesses = guessing[rows]
        usual = Evaluation(average, lesson.cells[guessing]).log_shares()
        cost[guesses] += settings.pull * (log_shares[guesses] - usual)
    cost = cost / lesson.sizes[rows] ** SHARING - lesson.worths[rows, evaluation.actions]
    # An unlikely action is rated seldom, so it counts for more when it is.
    weights = np.maximum(np.exp(log_shares), LIKELY)
    cost -= (evaluation.totals(weights * cost) / evaluation.totals(weights))[rows]
    by_score = weights * cost / _USUAL_ADVANTAGE
    by_score[(log_shares < FLOOR) & (cost > 0)] = 0
    by_score -= np.exp(log_shares) * evaluation.totals(by_score)[rows]
    forecasts = np.column_stack([evaluation.chances, evaluation.leads])
    by_chance, by_lead = ((forecasts - lesson.targets) * _FORECAST_WEIGHTS).T
    return evaluation.gradients(by_score / ROWS, by_chance / ROWS, by_lead / ROWS)


COURSE = NotAloneCourse()
