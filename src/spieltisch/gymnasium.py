"""A batch as a Gymnasium vector environment: one learner against bots. See docs/batches.md."""

import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spieltisch.bots import make_bot
from spieltisch.bots.opponents import Opponents
from spieltisch.engine.batch import Batch, checked_size
from spieltisch.engine.errors import BadInput, brief
from spieltisch.engine.features import LARGEST
from spieltisch.engine.game import setting_of
from spieltisch.engine.slots import Slot, SoloSlot
from spieltisch.starting import new_game

try:
    from gymnasium import error, spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f'This needs Gymnasium. In the checkout, run: pip install ".[gymnasium]" ({missing})',
        name=missing.name,
    ) from missing

__all__ = ["vector_env"]

Array = NDArray[Any]
Info = dict[str, Any]


def vector_env(
    name: str,
    num_envs: int = 64,
    players: int = 4,
    opponents: str = "random",
    seat: int | None = None,
    autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
    **options: Any,
) -> "Environment":
    """Without a `seat`, the learner gets one by lot in each game. Options are as in `new_game`."""
    return Environment(name, num_envs, players, opponents, seat, autoreset_mode, options)


class Environment(VectorEnv[Array, Array, Array]):
    def __init__(
        self,
        name: str,
        num_envs: int,
        players: int,
        opponents: str,
        seat: int | None,
        autoreset_mode: AutoresetMode | str,
        options: dict[str, Any],
    ) -> None:
        if "seed" in options:
            raise BadInput("An environment takes its seed in reset(seed=…).")
        game = new_game(name, players, **options)
        # These two refuse a wrong seat or bot now, not at the first reset.
        size = len(game.observation(0 if seat is None else seat))
        make_bot(opponents)
        self._setting = setting_of(game)
        self._opponents = None if opponents == "random" else Opponents(opponents, name)
        self._learners = (1 << game.players) - 1 if seat is None else 1 << int(seat)
        self._batch: Batch | None = None
        self.metadata = {"autoreset_mode": _checked_mode(autoreset_mode)}
        self._resets_next_step = self.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
        self.num_envs = checked_size(num_envs)
        self.single_observation_space = spaces.Box(0, LARGEST, (size,), np.float32)
        self.single_action_space = spaces.Discrete(game.num_actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def batch(self) -> Batch:
        """It holds every secret, so keep it from the learner."""
        if self._batch is None:
            raise error.ResetNeeded("Call reset() first.")
        return self._batch

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        if options and "reset_mask" in options:
            raise BadInput("All games are reset together: one that ends is dealt anew by itself.")
        super().reset(seed=seed)
        empty_slots = [self._slot() for _ in range(self.num_envs)]
        self._batch = Batch(self._setting, empty_slots, int(self.np_random.integers(1 << 63)))
        return self._batch.observations.copy(), self._info()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        batch = self.batch
        seats = batch.seats.copy()
        rewards, done = batch.step(actions)
        observations, info = batch.observations.copy(), self._info()
        if self._resets_next_step:
            # The next game is dealt already, and waits for one step.
            for index, game in batch.ended.items():
                observations[index] = game.observation(seats[index])
                info["seat"][index] = seats[index]
        elif batch.ended:
            last = np.full(self.num_envs, None, object)
            for index, game in batch.ended.items():
                last[index] = game.observation(seats[index])
            info |= {"final_obs": last, "_final_obs": done.copy()}
            info |= {"final_info": {}, "_final_info": done.copy()}
        own = rewards[np.arange(self.num_envs), seats]
        return observations, own, done, np.zeros(self.num_envs, np.bool_), info

    def action_masks(self) -> Array:
        return self.batch.masks.copy()

    def __copy__(self) -> "Environment":
        """A shallow one would share its games."""
        return copy.deepcopy(self)

    def _slot(self) -> Slot:
        slot = SoloSlot()
        slot.learners = self._learners
        slot.rests_between_games = self._resets_next_step
        slot.opponents = self._opponents
        return slot

    def _info(self) -> Info:
        info = {"action_mask": self.action_masks(), "seat": self.batch.seats.copy()}
        # Gymnasium's wrappers expect each key to say which environments have it.
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


def _checked_mode(given: AutoresetMode | str) -> AutoresetMode:
    for mode in (AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP):
        if given in (mode, mode.value):
            return mode
    raise BadInput(f"autoreset_mode is AutoresetMode.SAME_STEP or NEXT_STEP, not {brief(given)}.")
