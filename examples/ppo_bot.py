"""Plays the policy that `examples.train_ppo` saved in the current folder."""

from functools import cache
from pathlib import Path

import numpy as np

import spieltisch


class PpoBot:
    def __init__(self, seed: int = 0) -> None:
        self.rng = np.random.default_rng(seed)

    def choose(self, seen: spieltisch.Seen) -> int:
        *hidden, (weights, biases) = load(weights_file(seen.name, seen.players))
        values = np.log1p(seen.observation())
        for hidden_weights, hidden_biases in hidden:
            values = np.tanh(hidden_weights @ values + hidden_biases)
        legal = seen.legal_actions()
        logits = (weights @ values + biases)[legal]
        # The largest logit after adding Gumbel noise is a draw from the policy.
        return legal[np.argmax(logits + self.rng.gumbel(size=len(legal)))]


def weights_file(game: str, players: int) -> Path:
    return Path(f"ppo-{game}-{players}.npz").absolute()


@cache
def load(path: Path) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each layer's weights and biases."""
    if not path.exists():
        raise FileNotFoundError(f"There is no {path}. Train it with python -m examples.train_ppo.")
    with np.load(path) as file:
        arrays = list(file.values())
    return list(zip(arrays[::2], arrays[1::2], strict=True))
