import random

import pytest

import spieltisch
from spieltisch.bots.advice import advise, winning_chance
from spieltisch.games.not_alone.bots.advice import likely_places
from tests.games.not_alone.rules.helpers import hunted, not_alone, play, random_states, until


def chances(game, seat):
    return {game.action_name(each.action): each.chance for each in advise(game.seen_by(seat))}


@pytest.mark.parametrize("players", [2, 3, 7])
def test_any_seat_gets_an_answer_at_any_moment(players):
    rng = random.Random(players)
    game = spieltisch.new_game("not-alone", players, players)
    for state in random_states(game, players):
        seen = state.seen_by(rng.randrange(players))
        assert 0 <= winning_chance(seen) <= 1
        for odds in likely_places(seen).values():
            assert sum(odds.values()) == pytest.approx(1, abs=1e-4)
        if seen.legal_actions() and rng.random() < 0.1:
            advice = advise(seen)
            assert sorted(each.action for each in advice) == seen.legal_actions()
            assert sum(each.share for each in advice) == pytest.approx(1)
            assert advice[0].share == max(each.share for each in advice)
    for seat in range(players):
        assert winning_chance(game.seen_by(seat)) == (seat in game.winners)


def test_advice_follows_from_the_seed_and_not_from_secrets():
    games = [
        until(play(not_alone(hunted(card)), f"1 lay:{place}"), 0, "place-creature")
        for card, place in (("dodge", "lair"), ("gate", "beach"))
    ]
    assert advise(games[0].seen_by(0), 5) == advise(games[1].seen_by(0), 5)


def test_a_winning_move_is_certain():
    game = not_alone(hunted(extra=[8]), rescue_left=1, assimilation_left=1)
    until(play(game, "1 lay:wreck, 0 creature:lair, 0 artemia:lair"), 1, "use")
    assert chances(game, 1)["power:wreck"] == 1


def test_giving_up_the_last_step_loses():
    rated = chances(not_alone(hunted(discard=[1]), assimilation_left=1, rescue_left=2), 1)
    assert rated["give-up"] == 0 < rated["lay:jungle"]


def test_the_token_is_worth_most_where_the_hunted_must_be():
    game = not_alone(hunted(discard=[1, 2, 3, 5]), rescue_left=8, assimilation_left=4)
    rated = chances(until(play(game, "1 lay:beach"), 0, "place-creature"), 0)
    assert rated.pop("creature:beach") > max(rated.values()) + 0.1


def test_the_tracks_move_both_sides_chances():
    near, far = not_alone(rescue_left=2, assimilation_left=6), not_alone(assimilation_left=1)
    assert winning_chance(near.seen_by(1)) > 0.9 > 0.1 > winning_chance(near.seen_by(0))
    assert winning_chance(far.seen_by(0)) > 0.9 > 0.1 > winning_chance(far.seen_by(1))


def test_likely_places_leave_out_what_is_discarded():
    odds = likely_places(not_alone(hunted(discard=[1]), hunted(discard=[1, 2, 3])).seen_by(1))
    assert set(odds) == {0, 2}
    assert set(odds[2]) == {4, 5}
    assert odds[0][4] + odds[0][5] > 0.5
