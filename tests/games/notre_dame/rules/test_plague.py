import pytest

from tests.games.notre_dame.rules.helpers import (
    after_hiring,
    each_seat,
    me,
    offered,
    refusal,
    with_rats,
)


def struck(rats_on_cards=3, **mine):
    return after_hiring(mine, **with_rats(rats_on_cards))


def test_example_the_cards_show_three_rats():
    game = after_hiring(
        {"rats": 4, "sectors": {"hospital": 2}},
        {"rats": 6, "sectors": {"bank": 2}, "prestige": 5},
        {"rats": 5, "sectors": {"hospital": 3}, "friend": "hospital"},
        **with_rats(3),
    )
    assert each_seat(game, "rats") == [5, 9, 4]
    assert (me(game, 1)["prestige"], me(game, 1)["sectors"]["bank"]) == (5, 2)


def test_the_rats_of_all_three_persons_count():
    game = after_hiring(persons=["hostess", "jester", "city-guard"])
    assert each_seat(game, "rats") == [3 + 1 + 2] * 3


def test_rats_never_go_below_zero():
    assert me(struck(1, rats=1, sectors={"hospital": 4}))["rats"] == 0


@pytest.mark.parametrize("rats_on_cards", [1, 9])
def test_past_nine_costs_two_prestige_and_a_cube_however_far(rats_on_cards):
    mine = me(struck(rats_on_cards, rats=9, prestige=7, sectors={"park": 4, "bank": 1}))
    assert (mine["rats"], mine["prestige"]) == (9, 5)
    assert (mine["sectors"]["park"], mine["cubes"], mine["supply_cubes"]) == (3, 4, 6)


def test_staying_on_nine_is_safe():
    assert me(struck(2, rats=9, prestige=7, sectors={"hospital": 2}))["prestige"] == 7


def test_prestige_never_goes_below_zero():
    assert me(struck(rats=9, prestige=1))["prestige"] == 0


def test_the_friend_makes_a_sector_the_fullest_but_stays():
    mine = me(struck(rats=9, sectors={"bank": 1, "inn": 1}, friend="inn"))
    assert (mine["sectors"]["bank"], mine["sectors"]["inn"], mine["friend"]) == (1, 0, "inn")


def test_a_sector_with_only_the_friend_is_passed_over():
    assert me(struck(rats=9, sectors={"bank": 1}, friend="inn"))["sectors"]["bank"] == 0


def test_the_cathedral_and_the_own_supply_lose_no_cube():
    game = struck(rats=9, cathedral=3, friend="inn")
    assert (me(game)["cathedral"], me(game)["cubes"], game.position()["round"]) == (3, 4, 2)


def test_each_player_chooses_on_a_tie():
    tied = {"rats": 9, "sectors": {"bank": 2, "inn": 1, "school": 1}, "friend": "inn"}
    game = after_hiring(tied, {}, tied, **with_rats(3))
    assert (game.position()["phase"], game.to_act) == ("plague", (0, 2))
    assert offered(game) == {"return:bank", "return:inn"}
    assert "fullest" in refusal(game, "return:school")
    game.apply(2, "return:inn")
    game.apply(0, "return:bank")
    assert [sectors["bank"] for sectors in each_seat(game, "sectors")] == [1, 0, 2]
    assert (me(game, 2)["sectors"]["inn"], game.position()["round"]) == (0, 2)
