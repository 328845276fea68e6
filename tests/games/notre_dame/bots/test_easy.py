import pytest

import spieltisch
from tests.games.notre_dame.rules.helpers import (
    BROWN,
    GRAY,
    at_hiring,
    each_seat,
    played,
    with_rats,
)


def finished(names, seed, bot_seed=0, **options):
    game = spieltisch.new_game("notre-dame", players=len(names), seed=seed, **options)
    bots = [spieltisch.make_bot(name, seed=bot_seed + seat) for seat, name in enumerate(names)]
    while not game.is_over:
        seat = game.to_act[0]
        game.apply(seat, bots[seat].choose(game.seen_by(seat)))
    return game


def choices(game):
    bots = [spieltisch.make_bot("easy", seed=seed) for seed in range(5)]
    return {game.action_name(bot.choose(game.seen_by(0))) for bot in bots}


def test_it_wins_nine_in_ten_against_three_random_bots():
    wins = 0
    for seed in range(20):
        names = ["easy" if seat == seed % 4 else "random" for seat in range(4)]
        wins += finished(names, seed, bot_seed=4 * seed).winners == (seed % 4,)
    assert wins >= 18


def test_its_seed_repeats_a_game_and_another_varies_it():
    first, again, other = (finished(["easy"] * 2, 1, seed).record() for seed in (0, 0, 5))
    assert first == again != other


@pytest.mark.parametrize(("players", "rats"), [(3, 0), (5, 3)])
def test_it_outscores_random_bots_with_other_components(players, rats):
    edges = ("inner-left", "inner-right", "outer-left", "outer-right", "next-centre")
    components = {
        "rats": {person: rats for deck in (BROWN, *GRAY) for person in deck},
        "streets": {"every-borough": [["centre", edge] for edge in edges]},
    }
    names = ["easy", *["random"] * (players - 1)]
    games = [finished(names, seed, components=components) for seed in range(5)]
    mine, *theirs = map(sum, zip(*(each_seat(game, "prestige") for game in games), strict=True))
    assert mine > max(theirs)


def test_it_calls_the_doctor_against_an_outbreak():
    assert choices(at_hiring({"rats": 7, "cubes": 14}, **with_rats(6))) == {"hire:doctor"}


def test_it_drives_to_the_message_that_it_may_take():
    game = played("coach-house", carriage="0-outer-right", messages=["0-inner-left"])
    assert choices(game) == {"drive:1-outer-left"}


def test_it_takes_a_coin_at_the_inn_when_it_has_none():
    assert choices(played("inn", coins=0, cubes=8)) == {"take:coin"}
