"""Streets and messages. In these games the messages lie as in `helpers.EDGES`."""

import pytest

from tests.games.notre_dame.rules.helpers import EDGES, do, holding, me, offered, played, refusal


def markets(game):
    return {action.removeprefix("drive:") for action in offered(game)}


def test_one_street_from_the_centre_reaches_the_own_borough():
    assert markets(played("coach-house")) == {"0-centre", *(f"0-{edge}" for edge in EDGES)}


@pytest.mark.parametrize(
    ("start", "neighbours"),
    [
        ("0-inner-left", {"0-outer-left", "0-inner-right", "2-inner-right"}),
        ("0-inner-right", {"0-outer-right", "0-inner-left", "1-inner-left"}),
        ("0-outer-left", {"0-inner-left", "0-outer-right", "2-outer-right"}),
        ("0-outer-right", {"0-inner-right", "0-outer-left", "1-outer-left"}),
    ],
)
def test_an_edge_market_joins_the_centre_the_ring_and_the_borough_next_door(start, neighbours):
    assert markets(played("coach-house", carriage=start)) == {start, "0-centre", *neighbours}


def test_each_piece_drives_one_street():
    game = played("coach-house", friend="coach-house", players=5)
    beyond = {market for market in markets(game) if not market.startswith("0")}
    assert beyond == {"1-inner-left", "1-outer-left", "4-inner-right", "4-outer-right"}
    assert "too far" in refusal(game, "drive:1-centre")


def test_a_full_coach_house_reaches_every_market_and_no_other():
    game = played("coach-house", cubes=1, sectors={"coach-house": 13}, friend="coach-house")
    assert len(markets(game)) == 15
    assert "not on this board" in refusal(game, "drive:3-centre")


def test_carriages_share_a_market():
    game = holding("coach-house", {"carriage": "0-outer-left"})
    assert me(do(game, "play:coach-house", "drive:0-outer-left"))["carriage"] == "0-outer-left"


def test_the_carriage_may_stay_and_take_the_message_there():
    game = played("coach-house", "drive:0-outer-right", "take:message", carriage="0-outer-right")
    assert me(game)["prestige"] == 4


@pytest.mark.parametrize(
    ("market", "prestige", "coins", "cubes", "rats"),
    [
        ("0-inner-left", 1, 4, 3, 2),
        ("0-inner-right", 2, 3, 4, 2),
        ("0-outer-left", 3, 3, 3, 1),
        ("0-outer-right", 4, 3, 3, 2),
    ],
    ids=EDGES.values(),
)
def test_a_message_pays_at_once(market, prestige, coins, cubes, rats):
    game = played("coach-house", f"drive:{market}", "take:message", rats=2)
    keys = ("prestige", "coins", "cubes", "rats", "messages")
    assert [me(game)[key] for key in keys] == [prestige, coins, cubes, rats, [market]]
    assert market not in game.position()["messages"]


def test_a_message_brings_the_park_bonus():
    game = played("coach-house", "drive:0-inner-left", "take:message", sectors={"park": 4})
    assert me(game)["prestige"] == 1 + 2


def test_a_message_may_be_left():
    game = played("coach-house", "drive:0-outer-right", "pass")
    assert (me(game)["prestige"], game.position()["messages"]["0-outer-right"]) == (0, "prestige")


def may_take_colour_0(mine, theirs=(), players=3):
    game = holding("coach-house", {"messages": list(theirs)}, messages=mine, players=players)
    return "take:message" in offered(do(game, "play:coach-house", "drive:0-outer-right"))


def test_a_second_message_of_a_colour_needs_one_of_each_other():
    assert not may_take_colour_0(["0-inner-left"])
    assert not may_take_colour_0(["0-inner-left", "1-inner-left"])
    assert may_take_colour_0(["0-inner-left", "1-inner-left", "2-inner-left"])


def test_a_third_message_of_a_colour_needs_two_of_each_other():
    two_each = [f"{colour}-inner-{side}" for colour in range(3) for side in ("left", "right")]
    assert not may_take_colour_0(two_each[:-1])
    assert may_take_colour_0(two_each)


def test_a_colour_that_has_left_the_board_does_not_count():
    colour_2 = [f"2-{edge}" for edge in EDGES]
    assert may_take_colour_0(["0-inner-left", "1-inner-left"], colour_2)
    assert not may_take_colour_0(["0-inner-left", "1-inner-left"], colour_2[1:])


def test_the_neutral_colours_count_with_two_players():
    assert not may_take_colour_0(["0-inner-left", "2-inner-left"], players=2)
    assert may_take_colour_0([f"{colour}-inner-left" for colour in range(4)], players=2)
