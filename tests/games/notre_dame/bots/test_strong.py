import numpy as np
import pytest

import spieltisch
from spieltisch.games.notre_dame.bots import features, value
from spieltisch.games.notre_dame.bots.surroundings import Surroundings
from spieltisch.games.notre_dame.bots.turns import Turns, actions_of
from tests.games.notre_dame.bots.test_easy import finished
from tests.games.notre_dame.rules.helpers import (
    BROWN,
    GRAY,
    at_hiring,
    each_seat,
    holding,
    played,
    random_game,
    with_rats,
)

both_levels = pytest.mark.parametrize("level", ["normal", "strong"])


def choices(level, game):
    bots = [spieltisch.make_bot(level, seed=seed) for seed in range(5)]
    return {game.action_name(bot.choose(game.seen_by(0))) for bot in bots}


def row(game, seat, with_cards):
    sheet = features.FeatureRows()
    features.describe(sheet, game._state, game._state.seats[seat], with_cards)
    return value.rows_of(sheet)[0].tolist()


@pytest.mark.parametrize(("better", "worse"), [("strong", "normal"), ("normal", "easy")])
def test_the_ladder_is_in_order(better, worse):
    wins = 0
    for seed in range(16):
        seat = seed % 2
        names = [worse, better] if seat else [better, worse]
        wins += finished(names, seed // 2, bot_seed=2 * seed).winners == (seat,)
    assert wins >= 12


def test_strong_beats_tree_search():
    assert [finished(["strong", "ismcts:200"], seed).winners for seed in range(2)] == [(0,), (0,)]


@both_levels
def test_its_seed_repeats_a_game_and_another_varies_it(level):
    first, again, other = (finished([level, "random"], 1, seed).record() for seed in (0, 0, 5))
    assert first == again != other


@pytest.mark.parametrize(("players", "rats"), [(3, 0), (5, 3)])
def test_strong_beats_easy_with_components_that_it_never_trained_on(players, rats):
    edges = ("inner-left", "inner-right", "outer-left", "outer-right", "next-centre")
    components = {
        "rats": {person: rats for deck in (BROWN, *GRAY) for person in deck},
        "streets": {"every-borough": [["centre", edge] for edge in edges]},
    }
    names = ["strong", *["easy"] * (players - 1)]
    games = [finished(names, seed, components=components) for seed in range(2)]
    mine, *theirs = map(sum, zip(*(each_seat(game, "prestige") for game in games), strict=True))
    assert mine > max(theirs)


def test_strong_calls_the_doctor_against_an_outbreak():
    mine = {"rats": 7, "cubes": 6, "prestige": 10, "sectors": {"park": 2, "bank": 1}}
    assert choices("strong", at_hiring(mine, **with_rats(6))) == {"hire:doctor"}


@both_levels
def test_it_takes_the_message_that_it_drove_to(level):
    assert choices(level, played("coach-house", "drive:0-outer-right")) == {"take:message"}


@pytest.mark.parametrize("players", [2, 3, 5])
def test_no_turn_changes_the_surroundings_that_all_turns_share(players):
    game, bot = spieltisch.new_game("notre-dame", players, players), spieltisch.make_bot("easy")
    while not game.is_over:
        seat, fresh = game.to_act[0], features.FeatureRows()
        turns = Turns([game._state], seat)
        for turn in turns.turns:
            after = game._state.clone()
            player = after.seats[seat]
            for action in actions_of(turn):
                after.answer(player, action)
            features.describe_turn(fresh, after, player, Surroundings(after, player, True))
        assert fresh.data == turns.features.data
        game.apply(seat, bot.choose(game.seen_by(seat)))


def test_turns_of_many_games_are_rated_as_each_row_is_by_itself():
    states, bot = [], spieltisch.make_bot("easy")
    for players in (2, 5, 3):
        game = spieltisch.new_game("notre-dame", players, players)
        while not game.is_over:
            states.append(game._state.clone())
            game.apply(game.to_act[0], bot.choose(game.seen_by(game.to_act[0])))
    together, apart = Turns(states), [Turns([state]) for state in states]
    rows = value.rows_of(together.features)
    assert np.array_equal(rows, value.rows_of(*(each.features for each in apart)))
    expected = value.forecasts(value.load(), rows)
    for questions in ([together], apart):
        assert np.allclose(value.forecasts_of_turns(value.load(), *questions), expected, atol=1e-3)


def test_a_turn_runs_through_all_its_steps():
    game = holding("cathedral", coins=2)
    turns = {tuple(map(game.action_name, actions_of(turn))) for turn in Turns([game._state]).turns}
    assert {turn[1:] for turn in turns if turn[0] == "play:cathedral"} == {
        ("pass",),
        ("donate:1",),
        ("donate:2",),
    }


@pytest.mark.parametrize("players", [2, 5])
def test_a_row_holds_no_secret_of_another_seat(players):
    for game in random_game(players, seed=1):
        sample = game.seen_by(0).sample(1)
        assert row(game, 0, with_cards=True) == row(sample, 0, with_cards=True)
        public = row(game, 1, with_cards=False)
        assert public == row(sample, 1, with_cards=False)
        whole, (start, end) = row(game, 1, with_cards=True), features.CARD_BYTES
        assert public == whole[:start] + [0] * (end - start) + whole[end:]
