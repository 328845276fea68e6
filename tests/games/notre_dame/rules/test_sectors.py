"""The action cards, the park bonus and the limit on coins."""

import pytest

from tests.games.notre_dame.rules.helpers import (
    SECTORS,
    do,
    each_seat,
    events,
    hired,
    holding,
    me,
    offered,
    played,
    refusal,
)


@pytest.mark.parametrize("sector", SECTORS)
def test_a_sector_card_must_move_a_cube_from_the_own_supply(sector):
    game = played(sector, cubes=2, supply_cubes=0, sectors={sector: 12})
    assert (me(game)["cubes"], me(game)["sectors"][sector]) == (1, 13)
    assert "pass" not in offered(game)


def test_school_takes_a_cube_for_each_piece():
    game = played("school", sectors={"school": 2})
    assert (me(game)["cubes"], me(game)["supply_cubes"]) == (4 - 1 + 3, 8 - 3)


def test_school_takes_what_is_left():
    game = played("school", cubes=10, sectors={"school": 3})
    assert (me(game)["cubes"], me(game)["supply_cubes"]) == (10, 0)


def test_bank_takes_a_coin_for_each_piece():
    game = played("bank", sectors={"bank": 2}, friend="bank")
    assert (me(game)["coins"], game.position()["supply_coins"]) == (3 + 4, 16 - 4)


def test_residence_gains_prestige_for_each_piece():
    assert me(played("residence", sectors={"residence": 3}))["prestige"] == 4


@pytest.mark.parametrize("sector", ["park", "hospital"])
@pytest.mark.parametrize(("before", "after"), [(5, 4), (0, 0)])
def test_park_and_hospital_remove_one_rat_whatever_their_size(sector, before, after):
    assert me(played(sector, sectors={sector: 3}, rats=before))["rats"] == after


@pytest.mark.parametrize(
    ("reward", "key", "value"), [("coin", "coins", 4), ("cube", "cubes", 4), ("rat", "rats", 1)]
)
def test_inn_gives_one_reward_up_to_three_pieces(reward, key, value):
    game = played("inn", f"take:{reward}", sectors={"inn": 2}, rats=2)
    assert me(game)[key] == value
    assert game.to_act == (1,)


@pytest.mark.parametrize(("second", "coins", "rats"), [("coin", 5, 2), ("rat", 4, 1)])
def test_inn_gives_two_rewards_from_four_pieces(second, coins, rats):
    game = played("inn", "take:coin", f"take:{second}", sectors={"inn": 2}, friend="inn", rats=2)
    assert (me(game)["coins"], me(game)["rats"], game.to_act) == (coins, rats, (1,))


def test_inn_offers_no_rat_on_zero_and_no_cube_that_is_not_there():
    game = played("inn", cubes=11, sectors={"inn": 3}, rats=1)
    assert offered(game) == {"take:coin", "take:rat"}
    assert offered(do(game, "take:rat")) == {"take:coin"}
    assert "no rats" in refusal(game, "take:rat")
    assert "none of your cubes" in refusal(game, "take:cube")


def test_inn_offers_the_coin_even_if_nobody_can_pay_it():
    game = do(holding("inn", {"coins": 0}, {"coins": 0}, coins=25), "play:inn", "take:coin")
    assert me(game)["coins"] == 25


@pytest.mark.parametrize(("coins", "prestige"), [(1, 1), (2, 3), (3, 6)])
def test_cathedral_trades_coins_and_a_cube_for_prestige(coins, prestige):
    game = played("cathedral", f"donate:{coins}")
    mine = me(game)
    assert (mine["prestige"], mine["coins"]) == (prestige, 3 - coins)
    assert (mine["cubes"], mine["cathedral"], game.position()["supply_coins"]) == (3, 1, 16 + coins)


def test_cathedral_may_do_nothing_at_all():
    mine = me(played("cathedral", "pass"))
    assert (mine["cubes"], mine["cathedral"], mine["coins"], mine["prestige"]) == (4, 0, 3, 0)


@pytest.mark.parametrize(("coins", "most"), [(0, 0), (2, 2), (7, 3)])
def test_cathedral_takes_up_to_three_of_the_coins_held(coins, most):
    game = played("cathedral", coins=coins)
    assert offered(game) == {"pass", *(f"donate:{each + 1}" for each in range(most))}


def test_cathedral_needs_a_cube_from_elsewhere():
    game = played("cathedral", cubes=0, cathedral=2, friend="bank")
    assert offered(game) == {"pass"}
    assert "no cube" in refusal(game, "donate:1")


def test_cathedral_cube_leaves_the_park_before_prestige_is_counted():
    game = played("cathedral", "donate:2", cubes=0, cathedral=1, sectors={"park": 2})
    assert offered(game) == {"from:park", "pass"}
    assert me(do(game, "from:park"))["prestige"] == 3


def test_a_donation_without_its_cube_is_not_paid():
    mine = me(played("cathedral", "donate:3", "pass", cubes=0, sectors={"park": 2}))
    assert (mine["coins"], mine["prestige"], mine["cathedral"]) == (3, 0, 0)


def test_an_empty_supply_is_made_up_from_another_sector_or_the_cathedral():
    game = played("bank", cubes=0, sectors={"bank": 1, "inn": 1}, cathedral=1, friend="park")
    assert offered(game) == {"from:inn", "from:cathedral", "pass"}
    assert "friend cannot" in refusal(game, "from:friend")
    assert "another place" in refusal(game, "from:bank")
    mine = me(do(game, "from:cathedral"))
    assert (mine["cathedral"], mine["sectors"]["bank"], mine["coins"]) == (0, 2, 5)


def test_with_an_empty_supply_the_card_may_lapse():
    game = played("bank", "pass", cubes=0, sectors={"bank": 1, "inn": 1})
    assert (me(game)["coins"], me(game)["sectors"]["inn"], game.to_act) == (3, 1, (1,))


def test_friend_must_enter_a_sector_and_needs_no_cube():
    game = played("friend", cubes=0)
    assert offered(game) == {f"to:{sector}" for sector in SECTORS}
    mine = me(do(game, "to:residence"))
    assert (mine["friend"], mine["prestige"], mine["sectors"]["residence"]) == ("residence", 1, 0)


def test_friend_must_move_to_another_sector():
    game = played("friend", friend="bank")
    assert offered(game) == {f"to:{sector}" for sector in SECTORS if sector != "bank"}
    assert "must move" in refusal(game, "pass")


def test_example_friend_moves_to_a_bank_with_two_cubes():
    mine = me(played("friend", "to:bank", sectors={"bank": 2}, friend="inn"))
    assert (mine["coins"], mine["cubes"]) == (3 + 3, 4)


def test_example_park_two_and_a_third_cube_in_the_residence():
    assert me(played("residence", sectors={"park": 2, "residence": 2}))["prestige"] == 4


def test_example_park_five_and_two_coins_donated():
    assert me(played("cathedral", "donate:2", sectors={"park": 5}))["prestige"] == 5


def test_park_bonus_counts_the_friend_only_while_it_is_there():
    park = {"sectors": {"park": 1}, "friend": "park"}
    assert me(played("residence", **park))["prestige"] == 2
    assert me(played("friend", "to:residence", **park))["prestige"] == 1


def test_park_bonus_needs_a_gain():
    assert me(hired("beggar-king", rats=9, sectors={"park": 4}))["prestige"] == 0


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param([3, 8, 13], [7, 8, 10], id="the supply first, then the richest"),
        pytest.param([1, 12, 12], [5, 10, 10], id="whoever is richest at that moment"),
        pytest.param([10, 11, 4], [11, 10, 4], id="not from one who is poorer by then"),
        pytest.param([10, 10, 5], [11, 9, 5], id="from one who has just as many"),
        pytest.param([11, 10, 4], [11, 10, 4], id="nothing for the richest"),
        pytest.param([2, 11, 11], [6, 9, 10], id="on a tie from the next seat"),
    ],
)
def test_coins_that_the_supply_lacks_come_from_the_richest(before, after):
    others = [{"coins": coins} for coins in before[1:]]
    game = do(holding("bank", *others, coins=before[0], sectors={"bank": 3}), "play:bank")
    assert each_seat(game, "coins") == after
    assert game.position()["supply_coins"] == 0
    paid = events(game, "coins")[-1]
    assert (paid["due"], paid["amount"]) == (4, after[0] - before[0])


def test_a_tie_among_the_richest_is_counted_from_the_taker():
    taker = {"coins": 1, "offer": ["bank", "inn", "park"]}
    game = holding("park", taker, {"coins": 12}, coins=12)
    do(do(game, "play:park"), "play:bank", seat=1)
    assert each_seat(game, "coins") == [12, 2, 11]
