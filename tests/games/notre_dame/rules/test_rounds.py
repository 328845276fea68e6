"""Set-up, the draft, the order of play, the cathedral's payout and the end."""

import pytest

import spieltisch
from tests.games.notre_dame.rules.helpers import (
    BROWN,
    CARDS,
    EDGES,
    GRAY,
    after_hiring,
    at_draft,
    check_conservation,
    do,
    each_seat,
    events,
    me,
    offered,
    random_game,
    refusal,
    skip,
    with_rats,
)

OFFERS = [
    {"offer": ["school", "bank", "residence"]},
    {"offer": ["inn", "park", "hospital"]},
    {"offer": ["bank", "cathedral", "friend"]},
]


def all_keep(game, *cards):
    for seat, card in enumerate(cards):
        game.apply(seat, f"keep:{card}")
    return game


@pytest.mark.parametrize(
    ("players", "homes", "boroughs"),
    [(2, [0, 2], 4), (3, [0, 1, 2], 3), (4, [0, 1, 2, 3], 4), (5, [0, 1, 2, 3, 4], 5)],
)
def test_set_up(players, homes, boroughs):
    start = spieltisch.new_game("notre-dame", players=players, seed=1).position()
    assert (start["round"], start["start_seat"], start["supply_coins"]) == (1, 0, 25 - 3 * players)
    for seat, home in zip(start["seats"], homes, strict=True):
        keys = ("cubes", "supply_cubes", "coins", "prestige", "rats", "friend", "carriage")
        assert [seat[key] for key in keys] == [4, 10, 3, 0, 0, None, f"{home}-centre"]
    assert len(start["messages"]) == 4 * boroughs
    for borough in range(boroughs):
        assert {start["messages"][f"{borough}-{edge}"] for edge in EDGES} == set(EDGES.values())


def test_messages_lie_at_random():
    starts = [spieltisch.new_game("notre-dame", seed=seed).position() for seed in range(25)]
    assert {start["messages"]["1-outer-left"] for start in starts} == set(EDGES.values())


def test_the_draft_passes_to_the_next_seat_twice_and_the_last_card_is_kept():
    game = all_keep(at_draft(*OFFERS), "bank", "inn", "friend")
    passed = [["bank", "cathedral"], ["school", "residence"], ["park", "hospital"]]
    assert each_seat(game, "offer") == passed
    all_keep(game, "cathedral", "school", "park")
    assert each_seat(game, "hand") == [
        ["bank", "cathedral", "hospital"],
        ["inn", "school", "bank"],
        ["friend", "park", "residence"],
    ]
    assert each_seat(game, "hand_colours") == [[0, 2, 1], [1, 0, 2], [2, 1, 0]]


def test_nobody_sees_passed_cards_before_all_have_passed():
    game = do(at_draft(*OFFERS), "keep:bank")
    assert (game.to_act, game.view(1)["seats"][1]["offer"]) == ((1, 2), OFFERS[1]["offer"])
    assert "not among" in refusal(game, "keep:school", seat=1)
    assert events(game, "receive", seat=1) == []


def test_two_players_end_with_two_own_cards_and_one_of_the_other():
    game = all_keep(all_keep(at_draft(*OFFERS[:2], players=2), "bank", "inn"), "park", "school")
    hands = [["bank", "park", "residence"], ["inn", "school", "hospital"]]
    assert each_seat(game, "hand") == hands
    assert each_seat(game, "hand_colours") == [[0, 1, 0], [1, 0, 1]]


def test_of_two_cards_of_a_kind_the_one_kept_first_is_played():
    game = all_keep(all_keep(at_draft(*OFFERS), "bank", "inn", "friend"), "bank", "school", "park")
    assert offered(game) == {"play:bank", "play:hospital"}
    do(game, "play:bank")
    assert (me(game)["played"], me(game)["hand_colours"]) == (
        [{"card": "bank", "colour": 0}],
        [2, 1],
    )


def test_each_plays_one_card_from_the_start_seat_then_one_more_and_discards_the_third():
    game = skip(skip(at_draft(start_seat=2), "draft"), "actions")
    assert [event["seat"] for event in events(game, "play")] == [2, 0, 1, 2, 0, 1]
    assert each_seat(game, "hand") == [[], [], []]
    assert [len(cards) for cards in each_seat(game, "discarded")] == [1, 1, 1]
    assert (game.position()["phase"], game.to_act) == ("hiring", (2,))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_whole_game(players):
    for game in random_game(players, seed=players):
        check_conservation(game.position())
    rounds = events(game, "round")
    assert [each["start_seat"] for each in rounds] == [index % players for index in range(9)]
    assert (game.position()["round"], game.position()["phase"]) == (9, "over")
    for period, gray in enumerate(GRAY):
        three = slice(3 * period, 3 * period + 3)
        shown = [each["persons"] for each in rounds[three]]
        assert sorted(person for persons in shown for person in persons[:2]) == sorted(BROWN)
        assert sorted(persons[2] for persons in shown) == sorted(gray)
        for seat in range(players):
            drawn = [card for each in events(game, "draw", seat)[three] for card in each["cards"]]
            assert sorted(drawn) == sorted(CARDS)


def test_example_the_cathedral_holds_two_green_cubes_and_one_blue():
    game = after_hiring({"cathedral": 2}, {"cathedral": 1}, players=4, round=3)
    assert each_seat(game, "prestige") == [6, 3, 0, 0]
    assert each_seat(game, "cathedral") == [0] * 4
    assert (each_seat(game, "supply_cubes"), each_seat(game, "cubes")) == ([10] * 4, [4] * 4)


@pytest.mark.parametrize(("players", "payout"), [(2, 6), (3, 8), (4, 10), (5, 12)])
def test_the_payout_grows_with_the_players(players, payout):
    assert me(after_hiring({"cathedral": 1}, players=players, round=6))["prestige"] == payout


@pytest.mark.parametrize("round_", range(1, 10))
def test_the_cathedral_pays_after_every_third_round(round_):
    mine = me(after_hiring({"cathedral": 1}, round=round_))
    assert (mine["prestige"], mine["cathedral"]) == ((8, 0) if round_ in (3, 6, 9) else (0, 1))


def test_the_payout_is_one_gain_for_the_park():
    park = {"sectors": {"park": 2}}
    game = after_hiring({"cathedral": 4, **park}, park, round=3)
    assert each_seat(game, "prestige") == [8 + 1, 0, 0]


def test_a_payout_rounded_down_to_nothing_brings_no_park_bonus():
    game = after_hiring({"cathedral": 5, "sectors": {"park": 2}}, {"cathedral": 4}, round=3)
    assert (each_seat(game, "prestige"), each_seat(game, "cathedral")) == ([0] * 3, [0] * 3)


def test_the_plague_comes_before_the_payout():
    sick = {"cathedral": 1, "rats": 9, "sectors": {"park": 2}}
    assert me(after_hiring(sick, round=3, **with_rats(1)))["prestige"] == 8


@pytest.mark.parametrize(
    ("seats", "winners"),
    [
        pytest.param([{"coins": 9}, {"prestige": 1}], (1,), id="prestige"),
        pytest.param([{"prestige": 7}, {}, {"cathedral": 1}], (2,), id="after the last payout"),
        pytest.param([{"coins": 5}, {"cubes": 6}, {"coins": 4, "cubes": 6}], (2,), id="wealth"),
        pytest.param([{"sectors": {"bank": 5}}, {"cubes": 5}], (1,), id="own supply only"),
        pytest.param([{"coins": 4}, {}, {"cubes": 5}], (0, 2), id="shared"),
    ],
)
def test_most_prestige_wins_then_most_coins_and_cubes(seats, winners):
    game = after_hiring(*seats, round=9)
    assert (game.is_over, game.winners) == (True, winners)
    assert game.view(None)["winners"] == events(game, "over")[0]["winners"] == list(winners)
