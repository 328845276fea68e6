"""Stable-Baselines3 has a vector interface of its own. This puts it over Gymnasium's."""

from typing import Any

import numpy as np
from gymnasium import spaces
from stable_baselines3.common.vec_env import VecEnv

from spieltisch.gymnasium import Environment


class Sb3Env(VecEnv):
    """Most values are 0 or 1. The logarithm keeps the few large counts from drowning them."""

    def __init__(self, env: Environment) -> None:
        self.env = env
        inputs = spaces.Box(0, np.log1p(256), env.single_observation_space.shape)
        super().__init__(env.num_envs, inputs, env.single_action_space)

    def reset(self) -> np.ndarray:
        observations, _ = self.env.reset(seed=self._seeds[0])
        self._reset_seeds()
        return np.log1p(observations)

    def step_async(self, actions: np.ndarray) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        observations, rewards, done, _, _ = self.env.step(self.actions)
        return np.log1p(observations), rewards, done, [{} for _ in done]

    def env_method(self, method_name: str, *_: Any, **__: Any) -> list[Any]:
        """MaskablePPO asks for `action_masks` in this way."""
        return list(getattr(self.env, method_name)())

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.env, attr_name)] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.env, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        self.env.close()
