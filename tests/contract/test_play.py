"""What holds for every game at every player count."""

import copy
import importlib
import json
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spieltisch
from spieltisch.engine.actions import MAX_ACTIONS
from spieltisch.engine.features import Features
from spieltisch.engine.game import since
from spieltisch.registry import find_title
from tests.contract.helpers import (
    at_every_table,
    dealt,
    everything,
    finished,
    in_every_game,
    midgame,
    random_moves,
)

pytestmark = pytest.mark.usefixtures("any_rules")
seeds = st.integers(0, 2**32)


@at_every_table
@settings(max_examples=10)
@given(seed=seeds)
def test_random_games_end_with_no_seat_stuck_and_nothing_lost(name, players, seed):
    helpers = importlib.import_module(f"tests.games.{name.replace('-', '_')}.rules.helpers")
    game = dealt(name, players, seed)
    for _ in random_moves(game, seed):
        assert game.winners == ()
        assert list(game.to_act) == sorted(set(game.to_act))
        for seat in range(players):
            actions = game.legal_actions(seat)
            assert bool(actions) == (seat in game.to_act)
            assert actions == sorted(set(actions))
            assert all(0 <= action < game.num_actions for action in actions)
        helpers.check_conservation(game.position())
    helpers.check_conservation(game.position())
    assert game.to_act == ()
    assert game.winners
    assert game.view(None)["phase"] == "over"


@at_every_table
@settings(max_examples=8)
@given(seed=seeds)
def test_a_refused_action_changes_nothing(name, players, seed):
    game = midgame(name, players, seed)
    untouched = game.copy()
    for seat in range(players):
        for action in set(range(game.num_actions)) - set(game.legal_actions(seat)):
            with pytest.raises(spieltisch.IllegalAction, match=r"cannot choose .*\. \w.*\.$"):
                game.apply(seat, action)
    assert everything(game) == everything(untouched)
    assert finished(game, seed).record() == finished(untouched, seed).record()


@at_every_table
@pytest.mark.parametrize(
    "duplicate",
    [lambda game: game.copy(), copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
    ids=["copy", "deepcopy", "pickle"],
)
@settings(max_examples=5)
@given(seed=seeds)
def test_copies_are_independent_and_draw_alike(name, players, duplicate, seed):
    game = midgame(name, players, seed)
    before = everything(game)
    twin = duplicate(game)
    assert everything(twin) == before
    finished(twin, seed)
    assert everything(game) == before
    assert everything(finished(game, seed)) == everything(twin)


@at_every_table
@settings(max_examples=3)
@given(seed=seeds)
def test_a_copy_at_every_step_forgets_nothing(name, players, seed):
    game, heir = dealt(name, players, seed), dealt(name, players, seed)
    for seat, action in random_moves(game, seed):
        heir = heir.copy()
        assert heir.position() == game.position()
        assert (heir.observation(seat) == game.observation(seat)).all()
        heir.apply(seat, action)
    assert everything(heir) == everything(game)


@at_every_table
@settings(max_examples=5)
@given(seed=seeds)
def test_records_replay_finished_or_not(name, players, seed):
    for game in midgame(name, players, seed), finished(dealt(name, players, seed), seed):
        again = spieltisch.replay(json.loads(json.dumps(game.record())))
        assert everything(again) == everything(game)
        assert finished(again, seed).winners


@at_every_table
def test_a_game_from_its_first_position_plays_and_replays(name, players):
    position = dealt(name, players, 1).position()
    game = spieltisch.from_position(position, seed=2)
    assert game.position() == position
    finished(game, 3)
    assert everything(spieltisch.replay(game.record())) == everything(game)


@at_every_table
def test_all_output_is_json_and_the_callers_to_keep(name, players):
    def wreck(data):
        if isinstance(data, dict | list):
            for part in list(data.values() if isinstance(data, dict) else data):
                wreck(part)
            data.clear()

    game = midgame(name, players, 1)
    seen = game.seen_by(0)
    for ask in (
        game.position,
        game.record,
        lambda: game.view(0),
        lambda: game.events(0),
        seen.view,
        seen.events,
    ):
        kept = json.loads(json.dumps(ask()))
        wreck(ask())
        assert ask() == kept


@at_every_table
def test_observations_fill_their_documented_fields(name, players):
    size = sum(field.size for field in find_title(name).observation_fields(players))
    game = dealt(name, players, 1)
    for seat, _ in random_moves(game, 1):
        features = Features(size)
        game._state.observe(seat, features)
        assert features.filled == size
    assert game.observation(0).dtype == np.float32
    assert game.observation(0).shape == (size,)


@at_every_table
def test_playouts_repeat_by_seed_and_leave_the_game_alone(name, players):
    game = midgame(name, players, 2)
    before = everything(game)
    result = spieltisch.random_playouts(game, 20, seed=1)
    assert result == spieltisch.random_playouts(game, np.int64(20), seed=1)
    assert result.decisions >= 20
    assert len(result.wins) == players
    assert sum(result.wins) >= 20
    assert everything(game) == before


@in_every_game
def test_action_names_map_both_ways(name):
    game = dealt(name, 4, 1)
    assert game.num_actions <= MAX_ACTIONS
    actions = list(range(game.num_actions))
    assert [game.parse_action(game.action_name(action)) for action in actions] == actions


@in_every_game
def test_numpy_integers_and_names_are_actions_too(name):
    game = dealt(name, 4, 1)
    by_numpy, by_name = game.copy(), game.copy()
    for seat, action in random_moves(game, 1):
        by_numpy.apply(np.int32(seat), np.int64(action))
        by_name.apply(seat, game.action_name(action))
    assert by_numpy.record() == by_name.record() == game.record()


@in_every_game
@pytest.mark.parametrize("junk", [-1, 10**30, True, 1.0, None, "fly:away", [0], b"pass"])
def test_junk_is_an_illegal_action(name, junk):
    game = dealt(name, 4, 1)
    seat = game.to_act[0]
    with pytest.raises(spieltisch.IllegalAction, match="has no action"):
        game.apply(seat, junk)
    with pytest.raises(spieltisch.IllegalAction, match="There is no seat"):
        game.apply(junk, game.legal_actions(seat)[0])


@in_every_game
def test_seeds_decide_the_deal(name):
    def record(seed):
        return finished(spieltisch.new_game(name, players=4, seed=seed), 0).record()

    assert record(1) == record(np.int64(1))
    assert len({json.dumps(record(seed)) for seed in (1, -1, 2, 2**64 + 1, None, None)}) == 6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "chess"}, "not-alone, notre-dame"),
        ({"name": "not-alone", "players": 8}, "2, 3, 4, 5, 6 or 7 players, not 8"),
        ({"name": "notre-dame", "players": "4"}, "2, 3, 4 or 5 players, not '4'"),
        ({"name": "not-alone", "bord": "a"}, "'bord'. Choose from: board, expert"),
        ({"name": "not-alone", "board": "c"}, "'c'. Choose from: 'a', 'b'"),
        ({"name": "not-alone", "expert": 1}, "Choose from: False, True"),
        ({"name": "notre-dame", "seed": "x"}, "A seed is a whole number"),
    ],
)
def test_a_wrong_set_up_lists_what_is_valid(arguments, message):
    with pytest.raises(ValueError, match=message):
        spieltisch.new_game(**arguments)


def test_options_may_be_numpy_values_and_tuples():
    given = {"will": np.int64(2), "expert": np.True_, "without": ("dodge",)}
    plain = {"board": "a", "will": 2, "expert": True, "without": ["dodge"]}
    assert json.loads(json.dumps(spieltisch.new_game("not-alone", **given).options)) == plain


@in_every_game
def test_a_game_deals_the_same_whatever_was_played_before_it(name):
    first = spieltisch.new_game(name, 3, seed=1)
    fresh = everything(first)
    finished(first, 1)
    assert everything(spieltisch.new_game(name, 3, seed=1)) == fresh


@in_every_game
def test_since_gives_only_what_a_move_added(name):
    earlier = midgame(name, 4, 1)
    game = finished(earlier.copy(), 1)
    moves, events = since(game, earlier)
    assert earlier.record()["moves"] + moves == game.record()["moves"]
    assert since(earlier, None)[1] + events == since(game, None)[1]
