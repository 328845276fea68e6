import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

import spieltisch
from spieltisch.gymnasium import vector_env
from tests.contract.helpers import in_every_game
from tests.contract.test_batch import chosen


@in_every_game
@pytest.mark.parametrize("opponents", ["random", "easy"])
def test_the_learner_plays_its_own_seat_and_is_paid_for_winning(name, opponents):
    env, rng, seats, ends = vector_env(name, 16, 2, opponents), np.random.default_rng(0), set(), 0
    observations, info = env.reset(seed=1)
    while ends < 8:
        assert observations in env.observation_space
        own = info["seat"]
        for index, seat in enumerate(own):
            game = env.batch.game(index)
            assert np.array_equal(observations[index], game.observation(seat))
            assert np.flatnonzero(info["action_mask"][index]).tolist() == game.legal_actions(seat)
        observations, rewards, over, cut, info = env.step(chosen(env.action_masks(), rng))
        assert not cut.any()
        assert not rewards[~over].any()
        assert np.array_equal(info["seat"][~over], own[~over])
        for index in np.flatnonzero(over):
            game, ends = env.batch.ended[index], ends + 1
            assert (rewards[index] > 0) == (own[index] in game.winners)
            assert np.array_equal(info["final_obs"][index], game.observation(own[index]))
        seats.update(own)
    assert seats == {0, 1}


def win_rate(env, games):
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(env)
    (_, info), rng = env.reset(seed=0), np.random.default_rng(0)
    while len(env.return_queue) < games:
        *_, info = env.step(chosen(info["action_mask"], rng))
    return np.mean(env.return_queue)


def first_games(env, wanted, resting_action=None):
    """For each environment, its first games as lists of seat, observation and reward."""
    observations, info = env.reset(seed=2)
    games = [[[(info["seat"][i], observations[i].tolist(), 0)]] for i in range(env.num_envs)]
    over = np.zeros(env.num_envs, bool)
    while min(map(len, games)) <= wanted:
        actions, before = info["action_mask"].argmax(axis=1), info["seat"]
        assert info["action_mask"].any(axis=1).all()
        was_over = over
        if resting_action is not None:
            actions[was_over] = resting_action
        observations, rewards, over, _, info = env.step(actions)
        for i, own in enumerate(games):
            step = info["seat"][i], observations[i].tolist(), rewards[i]
            if resting_action is None and over[i]:
                own[-1].append((before[i], info["final_obs"][i].tolist(), rewards[i]))
                own.append([(*step[:2], 0)])
            elif resting_action is not None and was_over[i]:
                assert not over[i]
                own.append([step])
            else:
                own[-1].append(step)
    return [own[:wanted] for own in games]


@in_every_game
@pytest.mark.parametrize("ignored", [-1, 0])
def test_next_step_plays_the_same_games_and_ignores_the_action_between_two(name, ignored):
    later = vector_env(name, 3, 2, autoreset_mode=AutoresetMode.NEXT_STEP)
    assert first_games(later, 3, ignored) == first_games(vector_env(name, 3, 2), 3)


def test_observations_can_be_normalized_with_next_step():
    env = vector_env("notre-dame", 10, 2, autoreset_mode="NextStep")
    normalized = gymnasium.wrappers.vector.NormalizeObservation(env)
    assert 0.3 < win_rate(normalized, 60) < 0.7
    assert normalized.obs_rms.mean.max() > 1


def test_the_named_bot_takes_the_other_seats():
    assert win_rate(vector_env("notre-dame", 10, 2, "easy"), 20) < 0.15
    assert win_rate(vector_env("notre-dame", 10, 2), 60) > 0.3


def test_a_fixed_seat_and_house_rules_hold_and_the_bots_get_their_events():
    env = vector_env("not-alone", 2, 3, "strong", seat=2, rescue_steps=3)
    assert 0 <= win_rate(env, 4) <= 1
    game = env.batch.game(0)
    assert (env.batch.seats.tolist(), game.options["rescue_steps"]) == ([2, 2], 3)
    assert game.events(0)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_copies_differ_until_seeded_and_go_on_alike_afterwards(duplicate):
    env = vector_env("notre-dame", 2, 2, "easy")
    assert not np.array_equal(duplicate(env).reset()[0], duplicate(env).reset()[0])
    assert np.array_equal(duplicate(env).reset(seed=3)[0], env.reset(seed=3)[0])
    twin = duplicate(env)
    for _ in range(100):
        actions = env.action_masks().argmax(axis=1)
        assert np.array_equal(env.step(actions)[0], twin.step(actions)[0])


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"opponents": "clever"}, "Unknown bot"),
        ({"seat": 4}, "no seat 4"),
        ({"num_envs": 0}, "1 to 100,000"),
        ({"seed": 1}, "reset"),
        ({"will": 9}, "will"),
        ({"autoreset_mode": AutoresetMode.DISABLED}, "SAME_STEP or NEXT_STEP"),
        ({"autoreset_mode": "later"}, "SAME_STEP or NEXT_STEP"),
    ],
)
def test_a_mistake_is_refused_at_once(wrong, cause):
    with pytest.raises(spieltisch.BadInput, match=cause):
        vector_env("not-alone", **wrong)


def test_a_step_needs_a_reset():
    with pytest.raises(gymnasium.error.ResetNeeded):
        vector_env("not-alone", 1).step([0])
