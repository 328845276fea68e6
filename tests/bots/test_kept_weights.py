"""Weights of every format still play, and their nets say what they said when they were written.

Each folder holds small random nets, and `opinions` as the version that wrote them gave it.
"""

import json
import random
import shutil
from pathlib import Path

import pytest

import spieltisch
from spieltisch.bots.net import load_nets, packed, write_arrays
from spieltisch.games.not_alone.bots import policy
from spieltisch.games.notre_dame.bots import search, value

KEPT = Path(__file__).parent / "weights"


def positions(name, players=4):
    game, dice = spieltisch.new_game(name, players, seed=1), random.Random(1)
    while not game.is_over:
        seat = game.to_act[0]
        if dice.random() < 0.1:
            yield game.seen_by(seat)
        game.apply(seat, dice.choice(game.legal_actions(seat)))


def opinions(name, weights, players=4):
    found = []
    for seen in positions(name, players):
        if name == "not-alone":
            states = [policy.sample_state(seen)]
            said = policy.evaluate(policy.load(weights), states, seen.seat, seen.legal_actions())
            found += [said.scores.max(), said.chances[0]]
        else:
            plans = search.plans_for(value.load(weights), search.sampled_state(seen), seen.seat)
            found += [plans[0].prestige, plans[-1].prestige]
    return [round(float(each), 4) for each in found]


def kept_opinions(weights):
    return json.loads(weights.with_name("opinions.json").read_text("utf-8"))


@pytest.mark.parametrize(
    "weights", sorted(KEPT.glob("*/*.npz")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_kept_weights_play_and_judge_as_they_did(weights):
    name = weights.stem
    expected = kept_opinions(weights)[name]
    assert opinions(name, weights) == pytest.approx(expected, abs=1e-3)
    bot = spieltisch.make_bot(f"strong:{weights}")
    assert all(bot.choose(seen) in seen.legal_actions() for seen in positions(name))


@pytest.mark.parametrize("name", ["not-alone", "notre-dame"])
def test_a_file_is_read_anew_once_it_has_changed(tmp_path, name):
    for version in ("1", "2"):
        kept = KEPT / version / f"{name}.npz"
        shutil.copy(kept, tmp_path / "weights.npz")
        expected = kept_opinions(kept)[name]
        assert opinions(name, tmp_path / "weights.npz") == pytest.approx(expected, abs=1e-3)


def test_two_players_meet_the_duellists_or_else_the_nets_for_all_tables(tmp_path):
    weights, without = KEPT / "3" / "not-alone.npz", tmp_path / "without.npz"
    write_arrays(without, packed({side: load_nets(weights)[side] for side in policy.SIDES}))
    kept = kept_opinions(weights)
    assert kept["duel"] != kept["duel without duellists"]
    for file, key in ((weights, "duel"), (without, "duel without duellists")):
        assert opinions("not-alone", file, 2) == pytest.approx(kept[key], abs=1e-3)
