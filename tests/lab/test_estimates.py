"""The balance report's intervals."""

import random
from functools import reduce

import pytest
from scipy import stats

from spieltisch.lab.balance.estimates import Sums, effect, mean, share
from spieltisch.lab.balance.measures import Figure, Measure
from spieltisch.lab.intervals import wilson


def sums(games):
    return reduce(lambda so_far, game: so_far.with_game(*game), games, Sums())


def wins(won, games):
    return sums([(1, 1)] * won + [(0, 1)] * (games - won))


def test_a_mean_has_students_interval():
    values = [3, 9, 4, 4, 12]
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean(sums((value, 1) for value in values)) == (6.4, pytest.approx(tuple(expected)), 5)


def test_one_game_gives_a_mean_no_interval():
    assert mean(sums([(7, 2)])) == (3.5, None, 1)


@pytest.mark.parametrize("won", [0, 7, 20])
def test_one_chance_a_game_has_wilsons_interval(won):
    assert share(wins(won, 20)) == (won / 20, pytest.approx(wilson(won, 20)), 20)


def test_chances_that_fall_alike_within_a_game_count_as_one():
    assert share(sums([(50, 50)] * 7 + [(0, 50)] * 13))[1] == pytest.approx(wilson(7, 20))


def test_a_card_dealt_more_often_where_its_side_wins_anyway_has_no_effect():
    few_players, many_players = (wins(2, 10), wins(20, 100)), (wins(40, 50), wins(80, 100))
    assert effect([few_players, many_players])[0] == pytest.approx(0)


def test_a_card_in_every_game_has_nothing_to_be_compared_with():
    assert effect([(wins(1, 2), wins(1, 2))]) is None


def test_an_effects_interval_holds_the_truth_nineteen_times_in_twenty():
    rng = random.Random(1)

    def table(rate):
        with_card = sum(rng.random() < rate + 0.1 for _ in range(30))
        without = sum(rng.random() < rate for _ in range(170))
        return Sums(30, with_card), Sums(200, with_card + without)

    intervals = [effect([table(0.3), table(0.6)])[1] for _ in range(1000)]
    assert 930 <= sum(low < 0.1 < high for low, high in intervals) <= 970


def test_one_of_twenty_must_clear_a_wider_margin():
    measure = Measure("card", "", "effect", "", par=lambda row: 0)
    # Among twenty, 3.02 standard errors take the place of 1.96: the margin grows by 1.54.
    verdicts = {
        value: [
            Figure(measure, {}, value, (value - 1, value + 1), 9).stands_out(n) for n in (1, 20)
        ]
        for value in (0.9, 1.5, 1.6, -1.6)
    }
    assert verdicts == {0.9: [0, 0], 1.5: [1, 0], 1.6: [1, 1], -1.6: [-1, -1]}
