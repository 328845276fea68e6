import pytest

from tests.games.notre_dame.rules.helpers import (
    SECTORS,
    at_hiring,
    do,
    each_seat,
    events,
    hired,
    me,
    offered,
    refusal,
    skip,
    with_rats,
)

# With the friend: 3, 2, 2 and 1 pieces in four sectors, and two cubes in the cathedral.
BOROUGH = {
    "sectors": {"bank": 3, "school": 2, "inn": 1, "hospital": 1},
    "friend": "inn",
    "cathedral": 2,
    "rats": 2,
    "messages": ["0-inner-left", "1-inner-left", "2-inner-left", "0-outer-left", "1-outer-left"],
}


def test_hiring_is_one_of_the_three_persons_or_none():
    game = at_hiring(persons=["monk", "jester", "bishop"])
    assert offered(game) == {"hire:monk", "hire:jester", "hire:bishop", "pass"}
    assert "not on show" in refusal(game, "hire:doctor")
    assert me(do(game, "pass"))["coins"] == 3


def test_hiring_costs_a_coin_and_several_may_hire_the_same_person():
    game = at_hiring(start_seat=1)
    for seat in (1, 2):
        assert game.to_act == (seat,)
        game.apply(seat, "hire:monk")
    assert (each_seat(game, "coins"), game.position()["supply_coins"]) == ([3, 2, 2], 18)
    assert (each_seat(game, "hired"), game.to_act) == ([None, "monk", "monk"], (0,))


def test_without_a_coin_nobody_can_be_hired():
    game = at_hiring({"coins": 0}, persons=["money-lender"])
    assert offered(game) == {"pass"}
    assert "costs a coin" in refusal(game, "hire:money-lender")


@pytest.mark.parametrize(
    ("person", "prestige"),
    [
        ("city-guard", 10),
        ("night-watchman", 3),
        ("beggar-king", 7),
        ("guild-master", 6),
        ("advocate", 6),
        ("mayor", 3),
        ("lady", 3),
        ("carpenter", 4),
    ],
)
def test_a_gray_person_scores_the_borough(person, prestige):
    game = hired(person, **BOROUGH)
    assert (me(game)["prestige"], me(game)["coins"], game.to_act) == (prestige, 2, (1,))


@pytest.mark.parametrize(
    ("person", "prestige"),
    [("night-watchman", 6), ("guild-master", 0), ("mayor", 0), ("lady", 1), ("carpenter", 1)],
)
def test_the_friend_fills_a_sector_and_the_cathedral_is_none(person, prestige):
    assert me(hired(person, friend="bank", cathedral=3))["prestige"] == prestige


def test_a_person_brings_the_park_bonus_once():
    assert me(hired("mayor", sectors={"park": 4, "bank": 2}, friend="bank"))["prestige"] == 6 + 2


def test_example_lady_with_five_pieces_in_each_of_two_sectors():
    assert me(hired("lady", sectors={"bank": 5, "inn": 4}, friend="inn"))["prestige"] == 5


@pytest.mark.parametrize(
    ("reward", "key", "value"), [("coin", "coins", 3), ("cube", "cubes", 5), ("rat", "rats", 1)]
)
def test_hostess_gives_three_prestige_and_one_reward(reward, key, value):
    game = hired("hostess", f"take:{reward}", rats=2, sectors={"inn": 4})
    assert (me(game)["prestige"], me(game)[key], game.to_act) == (3, value, (1,))
    assert events(game, key)[-1]["source"] == "hostess"


def test_hostess_offers_only_rewards_that_do_something():
    assert offered(hired("hostess", cubes=14)) == {"take:coin"}


def test_doctor_wards_off_the_cards_rats_and_the_hospital_still_subtracts():
    sick = {"rats": 5, "sectors": {"hospital": 2}}
    game = skip(do(at_hiring(sick, sick, **with_rats(4)), "hire:doctor"), "hiring")
    assert each_seat(game, "rats") == [3, 7, 4]


def test_doctor_helps_for_one_round_only():
    game = skip(do(at_hiring(), "hire:doctor"), "hiring")
    for phase in ("draft", "actions", "hiring"):
        skip(game, phase)
    mine = [event["doctor"] for event in events(game, "plague") if event["seat"] == 0]
    assert mine == [True, False]


def test_money_lender_gives_two_coins_and_one_prestige():
    mine = me(hired("money-lender"))
    assert (mine["coins"], mine["prestige"]) == (3 - 1 + 2, 1)


def test_money_lender_pays_back_the_fee_before_the_richest_is_asked():
    game = at_hiring({"coins": 1}, {"coins": 20}, {"coins": 4}, persons=["money-lender"])
    assert each_seat(do(game, "hire:money-lender"), "coins") == [2, 19, 4]


@pytest.mark.parametrize(("before", "after"), [(4, 6), (13, 14), (14, 14)])
def test_monk_gives_two_cubes_and_one_prestige(before, after):
    mine = me(hired("monk", cubes=before))
    assert (mine["cubes"], mine["prestige"]) == (after, 1)


def test_jester_moves_any_piece_or_a_cathedral_cube():
    game = hired("jester", sectors={"bank": 1}, friend="inn", cathedral=1)
    assert offered(game) == {"from:bank", "from:friend", "from:cathedral", "pass"}
    assert offered(do(game, "from:cathedral")) == {f"to:{sector}" for sector in SECTORS}
    mine = me(do(game, "to:bank"))
    assert (mine["cathedral"], mine["sectors"]["bank"], mine["coins"]) == (0, 2, 2 + 2)


@pytest.mark.parametrize(("piece", "friend", "cubes"), [("friend", "bank", 1), ("inn", "inn", 0)])
def test_jester_moves_the_friend_or_the_cube_beside_it(piece, friend, cubes):
    game = hired("jester", f"from:{piece}", sectors={"inn": 1}, friend="inn")
    assert "another sector" in refusal(game, "to:inn")
    mine = me(do(game, "to:bank"))
    assert (mine["friend"], mine["sectors"]["inn"], mine["coins"]) == (friend, cubes, 2 + 1)


def test_jester_at_the_inn_is_served_by_the_inn():
    game = hired("jester", "from:bank", "to:inn", "take:coin", sectors={"bank": 1, "inn": 3})
    assert game.view(0)["decision"] == {"kind": "reward", "seats": [0], "source": "inn", "left": 1}


def test_example_jester_moves_a_bank_cube_to_a_coach_house_with_two():
    game = hired("jester", "from:bank", "to:coach-house", sectors={"bank": 1, "coach-house": 2})
    assert "drive:1-centre" in offered(game)
    assert game.view(0)["decision"]["streets"] == 3


@pytest.mark.parametrize(
    ("cubes", "friend", "groups"),
    [
        (2, None, {"1", "2"}),
        (5, "inn", {"1", "2", "3"}),
        (1, "bank", {"1", "friend", "friend-and-1"}),
        (4, "bank", {"1", "2", "3", "friend", "friend-and-1", "friend-and-2"}),
    ],
)
def test_minstrel_moves_one_to_three_pieces(cubes, friend, groups):
    game = hired("minstrel", "from:bank", sectors={"bank": cubes}, friend=friend)
    assert offered(game) == {f"move:{group}" for group in groups}


@pytest.mark.parametrize(
    ("group", "cubes", "friend"),
    [("3", 3, "bank"), ("friend", 0, "residence"), ("friend-and-2", 2, "residence")],
)
def test_minstrel_takes_no_action(group, cubes, friend):
    steps = ("from:bank", f"move:{group}", "to:residence")
    mine = me(hired("minstrel", *steps, sectors={"bank": 4}, friend="bank"))
    assert (mine["sectors"]["bank"], mine["sectors"]["residence"]) == (4 - cubes, cubes)
    assert (mine["friend"], mine["prestige"]) == (friend, 0)


@pytest.mark.parametrize("origin", ["bank", "inn"])
def test_minstrel_moves_a_lone_piece_to_another_sector(origin):
    game = hired("minstrel", sectors={"bank": 1}, friend="inn", cathedral=2)
    assert offered(game) == {"from:bank", "from:inn", "pass"}
    do(game, f"from:{origin}")
    assert offered(game) == {f"to:{sector}" for sector in SECTORS if sector != origin}
    pieces = me(do(game, "to:park"))["pieces"]
    assert (pieces[origin], pieces["park"]) == (0, 1)


def test_bishop_fills_an_empty_sector_from_the_general_supply_and_takes_its_action():
    game = hired("bishop", **BOROUGH | {"friend": "park"})
    assert offered(game) == {"to:residence", "to:coach-house", "pass"}
    mine = me(do(game, "to:residence"))
    assert (mine["cubes"], mine["supply_cubes"], mine["prestige"]) == (4, 0, 1)


def test_bishop_needs_a_cube_in_the_general_supply():
    assert offered(hired("bishop", cubes=14)) == {"pass"}


@pytest.mark.parametrize("person", ["jester", "minstrel", "bishop"])
def test_an_effect_that_moves_pieces_may_be_declined(person):
    mine = me(hired(person, "pass", **BOROUGH))
    assert (mine["coins"], mine["friend"], mine["supply_cubes"]) == (2, "inn", 1)
    assert mine["sectors"] == dict.fromkeys(SECTORS, 0) | BOROUGH["sectors"]


@pytest.mark.parametrize("person", ["jester", "minstrel"])
def test_a_person_may_be_hired_to_no_effect(person):
    assert offered(hired(person)) == {"pass"}
