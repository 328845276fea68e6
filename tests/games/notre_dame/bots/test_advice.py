import pytest

import spieltisch
from spieltisch.bots.advice import advise, winning_chance
from tests.games.notre_dame.rules.helpers import at_draft, at_hiring, do, random_game


def last_hire(mine, theirs):
    """Seat 0 makes the last choice of the game. The lady pays 4, the hostess 3 and a reward."""
    persons = ["hostess", "monk", "lady"]
    me = {"prestige": mine, "coins": 1, "cubes": 0, "sectors": {"hospital": 4}}
    rival = {"prestige": theirs, "coins": 0, "cubes": 0, "sectors": {"hospital": 4}}
    game = at_hiring(me, rival, players=2, round=9, start_seat=1, persons=persons)
    return do(game, "pass", seat=1)


def chances(game):
    return {game.action_name(each.action): each.chance for each in advise(game.seen_by(0))}


@pytest.mark.parametrize("players", [2, 5])
def test_advice_ranks_every_legal_action_and_its_follow_up_can_be_played(players):
    for move, game in enumerate(random_game(players, seed=2)):
        if move % 13 or game.is_over:
            continue
        seat = game.to_act[0]
        advice = advise(game.seen_by(seat), seed=1)
        assert sorted(each.action for each in advice) == game.legal_actions(seat)
        ranked = [1, *(each.chance for each in advice), 0]
        assert ranked == sorted(ranked, reverse=True)
        assert [each.share for each in advice] == [1] + [0] * (len(advice) - 1)
        for each in advice:
            do(game.copy(), each.action, *each.follow_up, seat=seat)


def test_its_seed_repeats_advice():
    seen = spieltisch.new_game("notre-dame", players=3, seed=1).seen_by(0)
    assert advise(seen, seed=1) == advise(seen, seed=1) != advise(seen, seed=2)


def test_the_last_choice_is_rated_exactly():
    # The lady's 4 win outright, the hostess's 3 by the tie-break of her reward.
    assert chances(last_hire(50, 53)) == pytest.approx(
        {"hire:lady": 1, "hire:hostess": 1, "hire:monk": 0, "pass": 0}
    )
    # Now the lady draws level, with neither coin nor cube on either side: a shared win.
    assert chances(last_hire(50, 54)) == pytest.approx(
        {"hire:lady": 0.5, "hire:hostess": 0, "hire:monk": 0, "pass": 0}
    )


@pytest.mark.parametrize("players", [2, 4])
def test_every_seat_has_a_chance_at_every_moment_and_at_the_end_its_result(players):
    for game in random_game(players, seed=3):
        each = [winning_chance(game.seen_by(seat)) for seat in range(players)]
        assert 0 <= min(each) <= max(each) <= 1
    assert each == pytest.approx([float(seat in game.winners) for seat in range(players)])


def test_the_chance_counts_what_a_seat_has_built_and_not_only_its_score():
    built = {"prestige": 10, "sectors": {"park": 4, "hospital": 2, "bank": 2}}
    game = at_draft(built, {"prestige": 15, "rats": 8}, players=2, round=4, persons=[])
    assert winning_chance(game.seen_by(0)) > 0.9 > 0.1 > winning_chance(game.seen_by(1))


def test_a_seat_that_is_not_to_act_gets_no_advice():
    with pytest.raises(ValueError, match="Seat 1 is not to act"):
        advise(last_hire(50, 50).seen_by(1))
