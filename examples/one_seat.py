"""One seat of the PettingZoo environment, as the Gymnasium environment that most libraries want."""

from typing import Any

import gymnasium
import numpy as np

import spieltisch


class OneSeat(gymnasium.Env):
    """Each game, the learner gets a seat by lot. The other seats choose at random."""

    def __init__(self, game: str, players: int) -> None:
        self.table = spieltisch.pettingzoo.env(game, players=players).unwrapped
        self.learner = self.table.possible_agents[0]
        size = self.table.observation_space(self.learner)["observation"].shape
        self.observation_space = gymnasium.spaces.Box(0, np.log1p(256), size)
        self.action_space = self.table.action_space(self.learner)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        self.table.reset(seed=seed)
        self.learner = str(self.np_random.choice(self.table.possible_agents))
        return self._wait_for_turn(), {}

    def step(self, action: int) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        self.table.step(action)
        inputs = self._wait_for_turn()
        return inputs, self.table.rewards[self.learner], self.table.game.is_over, False, {}

    def action_masks(self) -> np.ndarray:
        return self._mask

    def _wait_for_turn(self) -> np.ndarray:
        table, game = self.table, self.table.game
        while not game.is_over and table.agent_selection != self.learner:
            legal = game.legal_actions(game.to_act[0])
            table.step(legal[self.np_random.integers(len(legal))])
        observed = table.observe(self.learner)
        self._mask = observed["action_mask"].astype(bool)
        # Most values are 0 or 1. The logarithm keeps the few large counts from drowning them.
        return np.log1p(observed["observation"])
