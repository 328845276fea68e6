import pytest

import spieltisch
from tests.games.not_alone.rules.helpers import hunted, not_alone, play, until


def creature_wins(creature, others, players, games):
    wins = 0
    for seed in range(games):
        game = spieltisch.new_game("not-alone", players=players, seed=seed)
        names = [creature] + [others] * (players - 1)
        bots = [spieltisch.make_bot(name, seed * 7 + seat) for seat, name in enumerate(names)]
        while not game.is_over:
            seat = game.to_act[0]
            game.apply(seat, bots[seat].choose(game.seen_by(seat)))
        wins += game.winners == (0,)
    return wins


def choices(game, seat):
    seen = game.seen_by(seat)
    return {game.action_name(spieltisch.make_bot("easy", seed).choose(seen)) for seed in range(30)}


def test_it_beats_random_play_as_the_creature():
    assert creature_wins("easy", "random", players=4, games=50) >= 49


def test_it_beats_random_play_as_the_hunted():
    assert creature_wins("random", "easy", players=4, games=25) <= 2


def test_it_does_not_always_hide_in_the_same_place():
    assert len(choices(not_alone(), 1)) >= 3


def test_it_resists_rather_than_lay_its_only_place():
    assert choices(not_alone(hunted(discard=[1, 2, 3, 4])), 1) == {"resist:1"}


def test_it_hunts_only_where_somebody_can_be():
    game = play(not_alone(hunted(discard=[1, 2, 3])), "1 lay:beach")
    assert choices(game, 0) == {"creature:beach", "creature:rover"}


@pytest.mark.parametrize(("creature", "choice"), [("beach", "hunt:detour"), ("river", "pass")])
def test_it_plays_detour_only_into_danger(creature, choice):
    game = play(not_alone(hunt="detour"), f"1 lay:river, 0 creature:{creature}")
    assert choices(until(game, 0, "reckoning-window"), 0) == {choice}


def test_it_leaves_the_river_away_from_the_creature():
    game = play(not_alone(hunted(lays_two="river")), "1 lay:beach, 1 lay:lair, 0 creature:beach")
    assert choices(game, 1) == {"keep:lair"}
