"""Trains an agent with sb3-contrib's MaskablePPO, and saves it for `examples.ppo_bot`.

In the checkout:

    pip install ".[gymnasium]" sb3-contrib
    python -m examples.train_ppo notre-dame
    spieltisch arena notre-dame --bots examples.ppo_bot:PpoBot,random,random,random --games 1000
"""

import argparse

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecMonitor

import spieltisch
from examples.ppo_bot import weights_file
from examples.sb3_env import Sb3Env


def train(game: str, players: int, opponents: str, steps: int, seed: int) -> MaskablePPO:
    torch.set_num_threads(1)  # The net is too small to gain from more.
    tables = VecMonitor(Sb3Env(spieltisch.gymnasium.vector_env(game, 64, players, opponents)))
    model = MaskablePPO(
        "MlpPolicy",
        tables,
        learning_rate=1e-3,
        n_steps=128,
        batch_size=1024,
        n_epochs=3,
        gamma=1.0,  # The only reward is the win, and a late one is as good as an early one.
        ent_coef=0.01,
        seed=seed,
        device="cpu",
        verbose=1,
    )
    return model.learn(steps, log_interval=5)


def save(model: MaskablePPO, game: str, players: int) -> None:
    """The policy's layers as plain arrays, so that playing needs no PyTorch."""
    layers = [*model.policy.mlp_extractor.policy_net, model.policy.action_net]
    arrays = [values.detach().numpy() for layer in layers for values in layer.parameters()]
    np.savez(weights_file(game, players), *arrays)
    print(f"Saved {weights_file(game, players)}.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train an agent against built-in bots.")
    parser.add_argument("game", choices=spieltisch.game_names())
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--opponents", default="random", help="the bot in the other seats")
    parser.add_argument("--steps", type=int, default=500_000, help="the learner's decisions")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    model = train(args.game, args.players, args.opponents, args.steps, args.seed)
    save(model, args.game, args.players)


if __name__ == "__main__":
    main()
