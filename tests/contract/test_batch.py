import copy
import pickle
import tracemalloc

import numpy as np
import pytest

import spieltisch
from spieltisch.registry import find_title
from tests.contract.helpers import at_every_table, house_rules, in_every_game


def chosen(masks, rng):
    return (rng.random(masks.shape) + masks).argmax(axis=1)


def run(batch, steps, seed=0):
    rng = np.random.default_rng(seed)
    return sum(batch.step(chosen(batch.masks, rng))[1].sum() for _ in range(steps))


@at_every_table
@pytest.mark.parametrize("rules", [lambda *_: {}, house_rules], ids=["plain", "house-rules"])
def test_a_batch_equals_its_games_played_singly(name, players, rules):
    batch = spieltisch.new_batch(name, 3, players, seed=players, **rules(name, players, players))
    games, rng, ended = [*map(batch.game, range(3))], np.random.default_rng(0), 0
    while ended < 6:
        for index, game in enumerate(games):
            seat = game.to_act[0]
            assert batch.seats[index] == seat
            assert np.array_equal(batch.observations[index], game.observation(seat))
            assert np.flatnonzero(batch.masks[index]).tolist() == game.legal_actions(seat)
        actions = chosen(batch.masks, rng)
        rewards, done = batch.step(actions)
        for index, game in enumerate(games):
            game.apply(game.to_act[0], actions[index])
            assert done[index] == game.is_over
            shares = find_title(name).shares(game.winners, players)
            assert rewards[index].tolist() == pytest.approx(shares)
            if game.is_over:
                assert batch.ended[index].position() == game.position()
                games[index], ended = batch.game(index), ended + 1
                assert games[index].view(None)["round"] == 1


@in_every_game
def test_the_arrays_are_as_promised_and_a_games_deals_do_not_depend_on_the_size(name):
    small, large = (spieltisch.new_batch(name, size=size, players=3, seed=5) for size in (2, 300))
    game = large.game(299)
    assert (large.observations.dtype, large.masks.dtype) == (np.float32, np.bool_)
    assert large.masks.shape == (300, game.num_actions)
    assert len({str(large.game(index).position()) for index in range(20)}) == 20
    ended = 0
    for _ in range(500):
        small.step(small.masks.argmax(axis=1))
        rewards, done = large.step(large.masks.argmax(axis=1).astype(np.uint8))
        assert np.array_equal(done, rewards.any(axis=1))
        assert sorted(large.ended) == np.flatnonzero(done).tolist()
        ended += done[299]
    assert ended
    assert rewards.shape == (300, 3)
    assert np.array_equal(small.observations, large.observations[:2])
    assert np.array_equal(large.observations[299], large.game(299).observation(large.seats[299]))


@in_every_game
def test_a_wrong_step_names_the_game_and_changes_none(name):
    batch = spieltisch.new_batch(name, 200, seed=0)
    legal, illegal = batch.masks.argmax(axis=1), batch.masks[150].argmin()
    before = [batch.game(index).position() for index in range(200)]
    batch.masks[:] = True  # The caller's array is not what decides.
    for wrong in (illegal, -1, batch.num_actions, 2**62):
        with pytest.raises(spieltisch.IllegalAction, match=r"^Game 150: "):
            batch.step([*legal[:150], wrong, *legal[151:]])
    ragged = [[1], *legal[1:]]
    for misshapen in (legal[1:], legal[:, None], legal.astype(float), 0, ["pass"] * 200, ragged):
        with pytest.raises(spieltisch.IllegalAction, match=r"shape \(200,\)"):
            batch.step(misshapen)
    assert [batch.game(index).position() for index in range(200)] == before


@in_every_game
@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_goes_on_alike(name, duplicate):
    batch = spieltisch.new_batch(name, 4, seed=0)
    run(batch, 50)
    twin = duplicate(batch)
    assert run(batch, 400) == run(twin, 400) > 0
    assert np.array_equal(batch.observations, twin.observations)


def test_without_a_seed_batches_differ():
    first, second = (spieltisch.new_batch("notre-dame", 4).observations for _ in range(2))
    assert not np.array_equal(first, second)


@in_every_game
def test_finished_games_leave_nothing_behind(name):
    batch = spieltisch.new_batch(name, 8, seed=0)
    run(batch, 300)
    tracemalloc.start()
    assert run(batch, 3000) > 50
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert size < 50_000


@pytest.mark.parametrize("size", [0, -1, 100_001, 2.0, True, "8"])
def test_a_wrong_size_is_refused(size):
    with pytest.raises(spieltisch.BadInput, match="1 to 100,000 games"):
        spieltisch.new_batch("not-alone", size)
