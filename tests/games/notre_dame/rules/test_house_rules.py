import pytest

import spieltisch
from tests.games.notre_dame.rules.helpers import after_hiring, each_seat


@pytest.mark.parametrize(("coins", "cubes"), [(0, 0), (5, 8)])
def test_the_start_comes_out_of_the_supplies(coins, cubes):
    game = spieltisch.new_game("notre-dame", 5, start_coins=coins, start_cubes=cubes)
    assert game.view(None)["supply_coins"] == 25 - 5 * coins
    assert each_seat(game, "coins") == [coins] * 5
    assert each_seat(game, "cubes") == [cubes] * 5
    assert each_seat(game, "supply_cubes") == [14 - cubes] * 5


@pytest.mark.parametrize(("payout", "prestige"), [(0, [0, 0, 0]), (29, [18, 9, 0])])
def test_the_cathedral_shares_out_its_payout(payout, prestige):
    options = {"cathedral_payout": payout}
    game = after_hiring({"cathedral": 2}, {"cathedral": 1}, round=3, options=options)
    assert [each["cathedral"] for each in each_seat(game, "prestige_sources")] == prestige
    assert each_seat(game, "cathedral") == [0, 0, 0]
    assert game.view(None)["payout"] == payout
