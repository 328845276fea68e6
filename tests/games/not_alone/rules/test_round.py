import pytest

import spieltisch
from spieltisch.games.not_alone.rules import board
from spieltisch.games.not_alone.rules.card_lists import CARDS, HUNT_IDS
from spieltisch.games.not_alone.rules.observation import DECISION_KINDS
from tests.games.not_alone.rules.helpers import (
    ALL,
    after,
    all_but,
    asked,
    check_conservation,
    end_round,
    hunted,
    not_alone,
    offered,
    play,
    random_states,
    seat_after,
    told,
    until,
)


@pytest.mark.parametrize(
    ("players", "rescue", "assimilation", "copies"),
    [(2, 13, 7, 1), (3, 14, 8, 2), (4, 15, 9, 2), (5, 16, 10, 3), (6, 17, 11, 3), (7, 18, 12, 3)],
)
def test_set_up(players, rescue, assimilation, copies):
    start = spieltisch.new_game("not-alone", players=players, seed=1).position()
    assert (start["rescue_left"], start["assimilation_left"]) == (rescue, assimilation)
    assert start["reserve"] == {str(place): copies for place in range(6, 11)}
    assert not start["beach_marker"]
    assert len(start["seats"][0]["hunt_cards"]) == 3
    for seat in start["seats"][1:]:
        assert (seat["will"], seat["hand"], len(seat["survival_cards"])) == (3, [1, 2, 3, 4, 5], 1)


def test_thirteen_pairs_of_places_are_adjacent():
    pairs = {(a, b) for a in ALL for b in range(12) if board.adjacent(1 << a) >> b & 1}
    rows = {(a, a + 1) for a in (1, 2, 3, 4, 6, 7, 8, 9)}
    edges = rows | {(a, a + 5) for a in range(1, 6)}
    assert pairs == edges | {(b, a) for a, b in edges}


@pytest.mark.parametrize(
    ("side", "spaces"), [("a", {1, 2, 3, 4, 5, 6}), ("b", {1, 3, 5, 7, 9, 11})]
)
def test_the_artemia_spaces_bring_the_token(side, spaces):
    for left in range(1, 14):
        game = play(not_alone(board=side, rescue_left=left), "1 lay:lair, 0 creature:river")
        assert (asked(game, 0) == "place-artemia") == (left in spaces)


def test_a_quiet_round_discards_the_place_refills_the_hand_and_nears_rescue():
    end = after(not_alone(hunt="virus"), "1 lay:jungle, 0 creature:lair")
    assert (end["round"], end["rescue_left"], end["assimilation_left"]) == (2, 9, 5)
    assert (end["seats"][1]["hand"], end["seats"][1]["discard"]) == ([1, 3, 4, 5], [2])
    assert end["tokens"] == {"creature": [], "target": [], "artemia": []}
    assert end["seats"][0]["hunt_count"] == 3


def test_the_hunted_explore_at_once_and_each_is_done_on_laying():
    game = not_alone(hunted(discard=[1, 2, 3]), hunted())
    assert game.to_act == (1, 2)
    play(game, "1 resist:1, 2 lay:lair")
    assert game.to_act == (1,)
    assert "pass" not in offered(game, 1)


@pytest.mark.parametrize(("paid", "taken"), [(1, "lair river"), (2, "lair river beach rover")])
def test_resisting_takes_back_two_discards_for_each_will(paid, taken):
    game = not_alone(hunted(discard=[1, 2, 3, 4, 5, 6], extra=[7]))
    play(game, ",".join([f"1 resist:{paid}", *(f"1 take:{place}" for place in taken.split())]))
    assert offered(game, 1, "lay") == {"shelter", *taken.split()}
    assert game.position()["seats"][1]["will"] == 3 - paid
    assert offered(game, 1, "resist") == set()


def test_resisting_with_too_few_discards_takes_them_all():
    seat = play(not_alone(hunted(discard=[1])), "1 resist:2").position()["seats"][1]
    assert (seat["will"], seat["discard"]) == (1, [])


@pytest.mark.parametrize(
    ("will", "discard", "choices"),
    [
        (3, [], set()),
        (2, [], {"give-up"}),
        (3, [1], {"resist:1", "resist:2", "give-up"}),
        (2, [1], {"resist:1", "give-up"}),
        (1, [1], {"give-up"}),
    ],
)
def test_resisting_needs_a_discard_and_the_last_will_is_paid_only_by_giving_up(
    will, discard, choices
):
    game = not_alone(hunted(will=will, discard=discard))
    assert {name for name in offered(game, 1) if not name.startswith("lay")} == choices


def test_each_giving_up_restores_three_will_even_for_experts_and_costs_a_step():
    game = not_alone(hunted(will=1, discard=[1, 2]), hunted(will=2), expert=True)
    now = play(game, "1 give-up, 2 give-up").position()
    assert now["assimilation_left"] == 3
    assert [(seat["will"], seat["discard"]) for seat in now["seats"][1:]] == [(3, []), (3, [])]


def test_whoever_has_too_few_places_must_first_get_some_back():
    game = not_alone(hunted(discard=[1, 2, 3, 4], lays_two="river"))
    assert offered(game, 1) == {"resist:1", "resist:2", "give-up"}


def test_nothing_comes_between_laying_two():
    game = not_alone(hunted("adrenaline", will=2, discard=[1, 2], lays_two="artefact"))
    assert offered(play(game, "1 lay:river"), 1) == {"lay:beach", "lay:rover"}


def test_tokens_are_placed_in_order_and_may_share_a_place():
    game = play(not_alone(hunt="scream", rescue_left=6), "1 lay:lair, 0 hunt:scream")
    for token in ("creature", "target", "artemia"):
        assert len(offered(game, 0, token)) == len(offered(game, 0)) == 10
        game.apply(0, f"{token}:river")


def test_a_card_and_the_board_still_bring_one_artemia_token():
    game = not_alone(hunt="mutation", rescue_left=6)
    play(game, "1 lay:lair, 0 hunt:mutation, 0 creature:river, 0 artemia:beach")
    assert asked(game, 1) == "use"


def test_the_four_steps_come_in_order_and_seats_in_order_within_each():
    game = not_alone(*[hunted()] * 5, hunt="scream", rescue_left=6)
    play(game, "1 lay:lair, 2 lay:jungle, 3 lay:river, 4 lay:beach, 5 lay:rover, 0 hunt:scream")
    play(game, "0 creature:lair, 0 target:river, 0 artemia:jungle, 3 lose-will, 2 discard:lair")
    visits = [(event["seat"], event["step"]) for event in told(game, "visit")]
    assert visits == [(4, "free"), (5, "free"), (3, "target"), (2, "artemia"), (1, "creature")]


def test_using_a_place_is_its_power_or_one_discard_or_nothing():
    game = play(not_alone(hunted(discard=[1, 2])), "1 lay:beach, 0 creature:lair")
    assert offered(game, 1) == {"power:beach", "take:lair", "take:jungle", "pass"}
    end = after(game, "1 take:jungle")
    assert (end["seats"][1]["discard"], end["beach_marker"]) == ([1, 4], False)


def test_the_artemia_token_costs_a_place_and_the_use():
    game = play(not_alone(rescue_left=6), "1 lay:beach, 0 creature:lair, 0 artemia:beach")
    assert offered(game, 1, "discard") == {"lair", "jungle", "river", "rover"}
    now = play(game, "1 discard:river").position()
    assert (now["round"], now["seats"][1]["discard"], now["seats"][1]["will"]) == (2, [3, 4], 3)


def test_with_nothing_to_discard_nothing_happens_instead():
    game = not_alone(hunted(discard=[1, 2, 3, 5]), rescue_left=6)
    assert seat_after(game, "1 lay:beach, 0 creature:lair, 0 artemia:beach")["will"] == 3


def test_any_number_of_catches_is_one_step_and_forbids_the_use():
    game = play(not_alone(hunted(), hunted()), "1 lay:beach, 2 lay:beach, 0 creature:beach")
    now = game.position()
    assert (now["round"], now["assimilation_left"]) == (2, 4)
    assert [seat["will"] for seat in now["seats"][1:]] == [2, 2]


def test_tokens_on_one_place_add_up():
    script = "1 lay:beach, 0 creature:beach, 0 artemia:beach, 1 discard:lair"
    seat = seat_after(not_alone(rescue_left=6), script)
    assert (seat["will"], seat["discard"]) == (2, [1, 4])


@pytest.mark.parametrize(("expert", "will"), [(False, 3), (True, 2)])
def test_losing_the_last_will_is_one_more_step_and_a_fresh_start(expert, will):
    game = not_alone(*[hunted(will=1, discard=[1])] * 2, expert=expert)
    end = after(game, "1 lay:beach, 2 lay:beach, 0 creature:beach")
    assert end["assimilation_left"] == 3
    for seat in end["seats"][1:]:
        assert (seat["will"], seat["hand"]) == (will, [1, 2, 3, 4, 5])


def test_a_river_just_started_outlasts_the_fresh_start():
    game = not_alone(hunted(will=1, lays_two="artefact"))
    seat = seat_after(game, "1 lay:river, 1 lay:beach, 0 creature:beach, 1 power:river")
    assert (seat["will"], seat["discard"], seat["lays_two"]) == (3, [], "river")


def test_the_creature_wins_in_the_middle_of_the_exploration():
    game = play(not_alone(hunted(will=2), hunted(), assimilation_left=1), "1 give-up")
    assert (game.winners, game.to_act, game.position()["phase"]) == ((0,), (), "over")


def test_the_hunted_win_before_a_catch_that_comes_later_in_the_round():
    game = not_alone(hunted(), hunted(extra=[8]), rescue_left=1, assimilation_left=1)
    play(game, "1 lay:lair, 2 lay:wreck, 0 creature:lair, 0 artemia:river, 2 power:wreck")
    assert game.winners == (1, 2)


def test_the_creature_wins_before_the_last_rescue_step():
    game = not_alone(hunted(will=1), rescue_left=1, assimilation_left=1)
    end = after(game, "1 lay:lair, 0 creature:lair, 0 artemia:river")
    assert (game.winners, end["rescue_left"], end["assimilation_left"]) == ((0,), 1, 0)


def test_a_finished_game_stays_in_its_last_round():
    game = not_alone(rescue_left=1, round=9)
    assert after(game, "1 lay:lair, 0 creature:beach, 0 artemia:river")["round"] == 9
    assert game.winners == (1,)


def test_each_side_plays_one_card_a_round():
    game = not_alone(hunted("ingenuity", "smokescreen"), hunt="fierceness persecution stasis")
    assert offered(play(game, "1 survival:ingenuity"), 1, "survival") == set()
    assert game.position()["survival_discard"] == ["ingenuity"]
    play(game, "1 lay:lair, 0 hunt:fierceness, 0 creature:river")
    assert end_round(game) == [(1, "use")]
    assert offered(until(game, 1, "explore"), 1, "survival") == {"smokescreen"}


def test_the_creature_is_asked_first_and_all_again_after_any_card():
    seats = hunted("drone"), hunted("wrong-track"), hunted("gate")
    game = not_alone(*seats, hunt="virus", rescue_left=6)
    play(game, "1 lay:lair, 2 lay:lair, 3 lay:lair, 0 creature:lair, 0 artemia:beach")
    assert until(game, 0, "reckoning-window").to_act == (0,)
    game.apply(0, "pass")
    assert game.to_act == (1, 2, 3)
    assert play(game, "1 pass, 2 survival:wrong-track").to_act == (2,)
    assert play(game, "2 move:jungle").to_act == (0,)
    assert play(game, "0 pass").to_act == (1, 3)


def test_a_seat_is_asked_whatever_it_really_holds():
    game = not_alone(hunted("drone", discard=[2]), hunt="virus", rescue_left=6)
    assert offered(game, 0) == {"pass"}
    play(game, "1 lay:beach, 0 creature:beach, 0 artemia:beach")
    assert offered(game, 1) == {"pass"}
    until(game, 1, "detector")
    play(game, "1 discard:lair")
    assert end_round(game) == [(1, "dodge"), (0, "end-window"), (1, "end-window")]


def test_a_seat_is_not_asked_when_every_card_for_the_moment_is_face_up_or_illegal():
    game = not_alone(
        hunted("drone"),
        hunt="virus",
        hunt_discard=["despair", "detour", "stasis", "tracking", "clone"],
        under_deck=["force-field", "cataclysm"],
        survival_discard=["wrong-track", "dodge", "double-back"],
    )
    assert game.to_act == (1,)
    game.apply(1, "lay:beach")
    game.apply(0, "pass")
    game.apply(0, "creature:beach")
    assert game.position()["round"] == 2


def test_a_hunted_who_can_only_pass_is_still_asked_how_to_use_the_place():
    game = play(not_alone(), "1 lay:lair, 0 creature:artefact")
    assert (asked(game, 1), offered(game, 1)) == ("use", {"pass"})


def test_an_empty_deck_is_made_from_its_discards_with_this_rounds_card():
    game = not_alone(
        hunt="virus clone fierceness",
        hunt_discard=all_but(HUNT_IDS, "virus", "clone", "fierceness"),
    )
    end = after(game, "1 lay:lair, 0 hunt:fierceness, 0 creature:river")
    assert (end["hunt_discard"], end["hunt_deck_count"], end["seats"][0]["hunt_count"]) == (
        [],
        17,
        3,
    )


def test_gains_and_losses_are_told_with_their_parts():
    game = not_alone(hunted(will=2), hunt="fierceness")
    after(game, "1 lay:lair, 0 hunt:fierceness, 0 creature:lair")
    lost = told(game, "will")[0]
    parts = {part["cause"]: part["amount"] for part in lost["parts"]}
    assert parts == {"caught": -1, "lair": -1, "fierceness": -1}
    assert (lost["change"], lost["will"]) == (-2, 0)
    [steps] = told(game, "assimilation")
    assert [part["cause"] for part in steps["parts"]] == ["caught", "exhausted"]
    assert (steps["change"], steps["left"]) == (2, 3)


@pytest.mark.parametrize("players", range(2, 8))
def test_cards_are_conserved(players):
    kinds = set(DECISION_KINDS).union(*(card.kinds() for card in CARDS.values()))
    for seed in range(4):
        game = spieltisch.new_game("not-alone", players=players, seed=seed)
        for _ in random_states(game, seed):
            check_conservation(game.position())
            assert all(asked(game, seat) in kinds for seat in game.to_act[:1])


def test_random_play_at_four_is_won_by_the_creature_about_nine_times_in_ten():
    games = (spieltisch.new_game("not-alone", players=4, seed=seed) for seed in range(400))
    wins = sum(spieltisch.random_playouts(game, 1, n).wins[0] for n, game in enumerate(games))
    assert 0.84 < wins / 400 < 0.94
