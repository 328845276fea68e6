"""All of the training example that runs without PyTorch."""

import numpy as np
import pytest

import spieltisch
from examples.ppo_bot import PpoBot, weights_file
from spieltisch.lab import run_arena


def save_policy(game, favourite):
    """A net with one hidden unit, which is on for seat 0 and then speaks for one action."""
    hidden = np.zeros((1, len(game.observation(0))))
    hidden[0, 0] = 10
    output = np.zeros((game.num_actions, 1))
    output[favourite] = 100
    arrays = hidden, np.zeros(1), output, np.zeros(game.num_actions)
    np.savez(weights_file(game.name, game.players), *arrays)


def test_the_bot_follows_the_saved_policy_among_the_legal_actions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = spieltisch.new_game("notre-dame", players=2, seed=1)
    favourite = game.legal_actions(0)[1]
    save_policy(game, favourite)
    chosen = [{PpoBot(seed).choose(game.seen_by(seat)) for seed in range(30)} for seat in (0, 1)]
    assert chosen == [{favourite}, set(game.legal_actions(1))]


def test_the_arena_loads_the_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_policy(spieltisch.new_game("not-alone", players=2), favourite=0)
    result = run_arena("not-alone", ["examples.ppo_bot:PpoBot", "random"], 2)
    assert result["games"] == 2


def test_an_untrained_bot_says_how_to_train_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match=r"examples\.train_ppo"):
        PpoBot().choose(spieltisch.new_game("notre-dame").seen_by(0))
