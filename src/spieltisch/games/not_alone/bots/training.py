"""Both sides learn by self-play: each moves its shares toward the actions that the critic rates
best, with a reward for staying unreadable (magnetic mirror descent).

Learners of such a game circle round its balance. So each is drawn toward its own running
average, and the bots play that average. The last steps are for two players: only the duellists'
averages follow the learners there.
"""

from typing import cast

import numpy as np
from numpy.random import Generator

from spieltisch.bots.net import Net, Nets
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
from .policy import DUELLISTS, INPUTS, OUTPUTS, SIDES
from .self_play import Lessons, play_batch
from .teaching import Settings, teach_critic, teach_side

HIDDEN = (192, 96)
PLAYERS = (2, 2, 2, 3, 3, 4, 4, 5, 6, 7)
"""Small tables are dealt more often, since they yield fewer decisions."""
DUEL_PLAYERS = (*[2] * 38, 4, 7)
"""A few larger tables keep the critic fit for them."""
VALUE_PROBES = 4


class NotAloneCourse(Course):
    steps = 3500
    duels_from = 0.8
    """The progress at which the nets for all tables are done."""
    games = 512
    first = Settings(
        1.2e-3, 1.5e-3, entropy=0.003, guess_entropy=0.006, pull=0.1, memory=3.45, lead_worth=0.35
    )
    last = Settings(
        2e-5, 5e-5, entropy=0.0006, guess_entropy=0.0016, pull=0.04, memory=23, lead_worth=0.1
    )
    first_duel = last._replace(rate=3e-4, critic_rate=4e-4)
    last_duel = last._replace(entropy=0.0004, guess_entropy=0.001)

    def untrained(self, rng: Generator) -> Nets:
        sides = {side: Net.untrained((INPUTS, *HIDDEN, OUTPUTS), rng) for side in SIDES}
        return with_learners(sides) | critic.untrained(rng)

    def for_play(self, nets: Nets) -> Nets:
        return {name: nets[name] for name in (*SIDES, *DUELLISTS)}

    def play(self, nets: Nets, games: int, progress: float, rng: Generator) -> Experience:
        dealer = Rng(*rng.integers(1 << 32, size=2).tolist())
        sizes = PLAYERS if progress < self.duels_from else DUEL_PLAYERS
        states = [_dealt(dealer, sizes) for _ in range(games)]
        states.sort(key=lambda each: -each.players)
        players = {side: nets[learner_of(side)] for side in SIDES}
        batch = Batch(states, dealer, value_probes=VALUE_PROBES)
        return play_batch(players, nets, batch, self.settings(progress).lead_worth, rng)

    def learn(
        self, learners: dict[str, Soap], experience: Experience, progress: float, rng: Generator
    ) -> dict[str, float]:
        settings = self.settings(progress)
        memory = 1 + (settings.memory - 1) * (self.steps / type(self).steps) ** 0.5
        for side, duellist in zip(SIDES, DUELLISTS, strict=True):
            if f"{side} cells" in experience:
                learner, average = learners[learner_of(side)], learners[duellist]
                lessons = Lessons(*(experience[f"{side} {field}"] for field in Lessons._fields))
                teach_side(learner, average, lessons, settings, rng)
                average.approach(learner, 1 / memory)
                if progress < self.duels_from:
                    learners[side].approach(learner, 1 / memory)
        error = teach_critic(learners, experience, settings, rng)
        return {N_("creature wins"): float(experience["wins"].mean()), N_("error"): error}

    def settings(self, progress: float) -> Settings:
        ends, share = (self.first, self.last), progress / self.duels_from
        if share >= 1:
            ends = self.first_duel, self.last_duel
            share = (progress - self.duels_from) / (1 - self.duels_from)
        between = np.average(ends, 0, [1 - share, share])
        return Settings(*map(float, between))


def learner_of(side: str) -> str:
    return f"{side} learner"


def with_learners(nets: Nets) -> Nets:
    """Three fresh copies of each side's net: its two averages, and its learner."""
    return {
        name: Net(nets[side].parameters)
        for side, duellist in zip(SIDES, DUELLISTS, strict=True)
        for name in (side, duellist, learner_of(side))
    }


def _dealt(dealer: Rng, sizes: tuple[int, ...]) -> GameState:
    options: Json = {"board": "ab"[dealer.below(2)], "expert": dealer.below(8) == 0}
    if dealer.below(6) == 0:
        options["will"] = 2 + 2 * dealer.below(2)
    if dealer.below(10) == 0:
        options["without"] = [
            card for card in (*HUNT_IDS, *SURVIVAL_IDS[:9]) if not dealer.below(4)
        ]
    state = game.set_up(sizes[dealer.below(len(sizes))], options, TITLE.revision)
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


COURSE = NotAloneCourse()
