"""Weights of every format still play, and their nets say what they said when they were written.

Each folder holds small random nets, and `opinions` as the version that wrote them gave it.
"""

import json
import random
from pathlib import Path

import pytest

import spieltisch
from spieltisch.games.not_alone.bots import policy
from spieltisch.games.notre_dame.bots import search, value

FORMATS = sorted((Path(__file__).parent / "weights").iterdir())


def positions(name):
    game, dice = spieltisch.new_game(name, players=4, seed=1), random.Random(1)
    while not game.is_over:
        seat = game.to_act[0]
        if dice.random() < 0.1:
            yield game.seen_by(seat)
        game.apply(seat, dice.choice(game.legal_actions(seat)))


def opinions(name, weights):
    found = []
    for seen in positions(name):
        if name == "not-alone":
            states = [policy.sample_state(seen)]
            said = policy.evaluate(policy.load(weights), states, seen.seat, seen.legal_actions())
            found += [said.scores.max(), said.chances[0]]
        else:
            plans = search.plans_for(value.load(weights), search.sampled_state(seen), seen.seat)
            found += [plans[0].prestige, plans[-1].prestige]
    return [round(float(each), 4) for each in found]


@pytest.mark.parametrize("name", ["not-alone", "notre-dame"])
@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_kept_weights_play_and_judge_as_they_did(folder, name):
    weights = folder / f"{name}.npz"
    expected = json.loads((folder / "opinions.json").read_text("utf-8"))[name]
    assert opinions(name, weights) == pytest.approx(expected, abs=1e-3)
    bot = spieltisch.make_bot(f"strong:{weights}")
    assert all(bot.choose(seen) in seen.legal_actions() for seen in positions(name))
