"""The arena's arithmetic, on games whose winners are given."""

import tracemalloc
from concurrent.futures import Future

import pytest
from scipy.stats import binomtest

from spieltisch.lab.arena.standings import Standings
from spieltisch.lab.intervals import wilson
from spieltisch.lab.runner.outcome import MoveTimes, Outcome
from spieltisch.lab.runner.plan import Plan
from spieltisch.lab.runner.runners import ParallelRunner


def outcome(plan, number, winners):
    times = [MoveTimes(2, seat + 1, seat + 0.5) for seat in range(plan.players)]
    return Outcome(number, winners, times, None, None)


def standings(game, bots, *winners):
    plan = Plan(game, tuple(bots), len(winners))
    result = Standings(plan)
    for number, seats in enumerate(winners):
        result.add(outcome(plan, number, seats))
    return result.as_json()


def rates(entries):
    return [entry["win_rate"] for entry in entries]


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (0, 50), (7, 20), (981, 1000)])
def test_wilson_agrees_with_scipy(wins, games):
    expected = binomtest(wins, games).proportion_ci(method="wilson")
    assert wilson(wins, games) == pytest.approx((expected.low, expected.high))


def test_bots_move_on_by_one_seat_each_game():
    plan = Plan("notre-dame", ("a", "b", "c"), 4)
    assert ["".join(plan.seating(number)) for number in range(4)] == ["abc", "cab", "bca", "abc"]


def test_a_shared_win_is_split():
    result = standings("notre-dame", "ab", (0, 1), (1,))
    assert rates(result["bots"]) == [0.75, 0.25]
    assert rates(result["bots"][0]["by_seat"]) == [0.5, 1]
    assert result["bots"][0]["by_side"] == []


def test_each_of_a_team_wins_in_full():
    result = standings("not-alone", "abc", (1, 2), (1, 2), (0,))
    assert rates(result["bots"]) == pytest.approx([1 / 3, 1, 1 / 3])
    sides = [(s["side"], s["games"], s["win_rate"]) for s in result["bots"][0]["by_side"]]
    assert sides == [("The Creature", 1, 0), ("Hunted", 2, 0.5)]


def test_a_bot_named_twice_is_listed_twice_and_pooled_by_game():
    result = standings("notre-dame", "abb", (1,), (0,), (0,), (0,))
    assert [bot["name"] for bot in result["bots"]] == ["a", "b", "b"]
    assert rates(result["bots"]) == [0.25, 0.5, 0.25]
    pooled = result["by_name"][1]
    assert (pooled["games"], pooled["win_rate"]) == (4, 0.375)
    assert pooled["ci95"] == pytest.approx([end / 2 for end in wilson(3, 4)])


def test_a_seat_never_taken_has_no_rate():
    unplayed = standings("notre-dame", "ab", (0,))["bots"][0]["by_seat"][1]
    assert unplayed == {"seat": 1, "games": 0, "win_rate": None, "ci95": [0, 1]}


def test_time_follows_a_bot_through_the_seats():
    time = standings("notre-dame", "abc", (0,), (0,))["time_per_move"][0]
    assert time == {"name": "a", "moves": 4, "mean_seconds": 0.75, "worst_seconds": 1.5}


class Instant(ParallelRunner):
    """Finishes each batch at once, the worst case for results piling up."""

    batch_seconds = 10**9  # So that the size of a batch does not depend on the clock.

    def workers(self):
        return 2

    def submit(self, plan, numbers):
        future = Future()
        future.set_result([outcome(plan, number, (number % 3 % 2,)) for number in numbers])
        return future

    def close(self):
        pass


def test_memory_stays_flat_as_games_grow_tenfold():
    def peak(games):
        plan = Plan("notre-dame", ("a", "b"), games)
        result = Standings(plan)
        tracemalloc.start()
        for each in Instant().outcomes(plan):
            result.add(each)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert result.games == games
        return most

    assert peak(20_000) < 1.5 * peak(2_000)


def test_an_interrupt_keeps_games_that_finished_behind_a_slow_one():
    class Interrupted(Instant):
        asked = 0

        def workers(self):
            self.asked += 1
            if self.asked == 2:
                raise KeyboardInterrupt
            return 1

        def submit(self, plan, numbers):
            return Future() if numbers.start == 0 else super().submit(plan, numbers)

    outcomes = Interrupted().outcomes(Plan("notre-dame", ("a", "b"), 100))
    assert [next(outcomes).number for _ in range(3)] == [1, 2, 3]
    with pytest.raises(KeyboardInterrupt):
        next(outcomes)
