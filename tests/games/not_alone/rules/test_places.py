import pytest

from spieltisch.games.not_alone.rules.card_lists import SURVIVAL_IDS
from tests.games.not_alone.rules.helpers import (
    after,
    all_but,
    asked,
    hunted,
    not_alone,
    offered,
    play,
    seat_after,
    until,
)


def test_lair_takes_back_all_discards_but_not_itself():
    game = not_alone(hunted(discard=[2, 3, 4]))
    assert seat_after(game, "1 lay:lair, 0 creature:rover, 1 power:lair")["discard"] == [1]


def test_lair_copies_the_place_under_the_creature():
    game = play(not_alone(hunted(discard=[2])), "1 lay:lair, 0 creature:wreck")
    assert offered(game, 1, "power") == {"lair", "wreck"}
    assert after(game, "1 power:wreck")["rescue_left"] == 8


def test_lair_cannot_copy_the_artefact():
    game = play(not_alone(hunted(discard=[2])), "1 lay:lair, 0 creature:artefact")
    assert offered(game, 1, "power") == {"lair"}


def test_a_catch_in_the_lair_costs_two_will():
    assert seat_after(not_alone(), "1 lay:lair, 0 creature:lair")["will"] == 1


def test_jungle_returns_itself_and_one_discard():
    game = not_alone(hunted(discard=[1, 3]))
    script = "1 lay:jungle, 0 creature:lair, 1 power:jungle, 1 take:river"
    assert seat_after(game, script)["discard"] == [1]


def test_swamp_returns_itself_and_two_discards():
    game = not_alone(hunted(discard=[1, 2, 3], extra=[6]))
    script = "1 lay:swamp, 0 creature:lair, 1 power:swamp, 1 take:river, 1 take:lair"
    assert seat_after(game, script)["discard"] == [2]


@pytest.mark.parametrize("discard", [[], [2]])
def test_with_too_few_discards_the_swamp_takes_what_there_is(discard):
    game = not_alone(hunted(discard=discard, extra=[6]))
    assert seat_after(game, "1 lay:swamp, 0 creature:lair, 1 power:swamp")["discard"] == []


@pytest.mark.parametrize("place", ["jungle", "swamp"])
def test_a_copied_jungle_or_swamp_returns_the_card_really_played(place):
    script = f"1 lay:lair, 0 creature:{place}, 1 power:{place}"
    assert seat_after(not_alone(hunted(discard=[3])), script)["hand"] == [1, 2, 3, 4, 5]


def test_river_lays_two_next_round_and_keeps_one_after_the_tokens():
    game = not_alone(hunt_discard=["force-field"])
    assert seat_after(game, "1 lay:river, 0 creature:lair, 1 power:river")["lays_two"] == "river"
    play(game, "1 lay:lair, 1 lay:beach, 0 creature:lair")
    assert offered(game, 1) == {"keep:lair", "keep:beach"}
    seat = seat_after(game, "1 keep:beach")
    assert (seat["will"], seat["discard"], seat["lays_two"]) == (3, [3, 4], None)


@pytest.mark.parametrize(("marker", "rescue_left"), [(False, 9), (True, 8)])
def test_beach_puts_the_marker_on_or_takes_it_off_for_a_step(marker, rescue_left):
    end = after(not_alone(beach_marker=marker), "1 lay:beach, 0 creature:lair, 1 power:beach")
    assert (end["beach_marker"], end["rescue_left"]) == (not marker, rescue_left)


@pytest.mark.parametrize("place", ["beach", "wreck"])
def test_beach_and_wreck_work_once_a_round_copies_included(place):
    game = not_alone(hunted(), hunted("gate"), hunted(extra=[8]), hunted(extra=[8]))
    play(game, f"1 lay:lair, 2 lay:river, 3 lay:{place}, 4 lay:lair, 0 creature:{place}")
    play(game, f"1 power:{place}, 2 survival:gate")
    assert place not in offered(game, 2, "power")
    play(game, "2 power:jungle")
    assert (asked(game, 4), offered(game, 4, "power")) == ("use", set())


def test_the_wreck_works_again_next_round():
    game = not_alone(hunted(extra=[8]), hunted(extra=[8]))
    after(game, "1 lay:wreck, 2 lay:river, 0 creature:lair, 1 power:wreck")
    script = "1 lay:river, 2 lay:wreck, 0 creature:lair, 2 power:wreck"
    assert after(game, script)["rescue_left"] == 6


def test_rover_takes_a_place_that_is_left_and_not_owned():
    game = not_alone(hunted(discard=[6]), hunted(extra=[7]), hunted(extra=[7, 8]))
    play(game, "1 lay:rover, 2 lay:rover, 3 lay:river, 0 creature:lair, 1 power:rover")
    assert offered(game, 1, "reserve") == {"wreck", "source", "artefact"}
    play(game, "1 reserve:wreck, 2 power:rover")
    assert offered(game, 2, "reserve") == {"swamp", "source", "artefact"}
    assert game.position()["seats"][1]["hand"] == [1, 2, 3, 4, 8]
    assert game.position()["reserve"]["8"] == 0


def test_rover_has_no_power_when_nothing_is_left_to_take():
    game = play(not_alone(hunted(extra=[6, 7, 8, 9, 10])), "1 lay:rover, 0 creature:lair")
    assert offered(game, 1) == {"pass"}


def shelter(**changes):
    return play(not_alone(**changes), "1 lay:lair, 0 creature:shelter")


def test_shelter_draws_two_keeps_one_and_discards_the_other():
    game = play(shelter(survival_discard=all_but(SURVIVAL_IDS, "dodge", "gate")), "1 power:shelter")
    assert offered(game, 1) == {"card:dodge", "card:gate"}
    end = after(game, "1 card:gate")
    assert (end["seats"][1]["survival_cards"], end["survival_discard"][-1]) == (["gate"], "dodge")


def test_shelter_shuffles_between_its_two_draws():
    game = play(shelter(survival_discard=all_but(SURVIVAL_IDS, "dodge")), "1 power:shelter")
    assert "dodge" in offered(game, 1, "card")
    assert game.position()["survival_deck_count"] == 13


def test_a_shelter_that_finds_one_card_keeps_it_and_then_nothing_is_drawn():
    game = not_alone(hunted(*all_but(SURVIVAL_IDS, "dodge"), extra=[7]), hunted(extra=[7]))
    play(game, "1 lay:shelter, 2 lay:shelter, 0 creature:lair, 1 power:shelter")
    assert game.position()["seats"][1]["survival_count"] == 15
    assert offered(game, 2) == {"pass"}


def test_wreck_is_a_rescue_step():
    game = not_alone(hunted(extra=[8]))
    assert after(game, "1 lay:wreck, 0 creature:lair, 1 power:wreck")["rescue_left"] == 8


def source():
    game = not_alone(hunted(extra=[9], will=2), hunted(will=1), hunted())
    return play(game, "1 lay:source, 2 lay:river, 3 lay:river, 0 creature:lair, 1 power:source")


def test_source_heals_any_hunted_at_one_or_two_will():
    assert offered(source(), 1) == {"heal:1", "heal:2", "draw"}
    assert seat_after(source(), "1 heal:2", seat=2)["will"] == 2


def test_source_draws_a_card_instead():
    seat = seat_after(source(), "1 draw")
    assert (seat["will"], seat["survival_count"]) == (2, 1)


def test_source_cannot_heal_a_hunted_at_no_will():
    game = not_alone(hunted(will=1, extra=[9]), hunted(will=2), hunt="scream")
    play(game, "1 lay:source, 2 lay:river, 0 hunt:scream, 0 creature:lair, 0 target:source")
    assert offered(play(game, "1 lose-will, 1 power:source"), 1) == {"heal:2", "draw"}


def test_a_card_drawn_this_round_can_be_played_this_round():
    deck = all_but(SURVIVAL_IDS, "double-back")
    game = not_alone(hunted(extra=[9]), survival_discard=deck)
    script = "1 lay:source, 0 creature:lair, 1 power:source, 1 survival:double-back"
    assert seat_after(game, script)["discard"] == []


def test_artefact_resolves_two_places_next_round_in_the_owners_order():
    game = not_alone(hunted(extra=[10]))
    after(game, "1 lay:artefact, 0 creature:lair, 1 power:artefact")
    play(game, "1 lay:beach, 1 lay:jungle, 0 creature:lair")
    assert offered(until(game, 1, "order"), 1) == {"choose:beach", "choose:jungle"}
    end = after(game, "1 choose:beach, 1 power:beach, 1 power:jungle")
    assert end["beach_marker"]
    assert (end["seats"][1]["discard"], end["seats"][1]["lays_two"]) == ([4], None)


def test_each_of_two_places_is_met_on_its_own():
    game = not_alone(hunted(lays_two="artefact"))
    end = after(game, "1 lay:beach, 1 lay:jungle, 0 creature:jungle, 1 power:beach")
    assert (end["beach_marker"], end["seats"][1]["will"]) == (True, 2)


@pytest.mark.parametrize("first", ["river", "artefact"])
def test_one_hunted_cannot_start_both_river_and_artefact(first):
    game = not_alone(hunted(extra=[10], lays_two="artefact"))
    play(game, f"1 lay:river, 1 lay:artefact, 0 creature:lair, 1 choose:{first}, 1 power:{first}")
    assert (asked(game, 1), offered(game, 1)) == ("use", {"pass"})


def test_the_copied_place_may_carry_tokens_and_be_ineffective():
    game = not_alone(hunt="interference", rescue_left=6)
    script = "1 lay:lair, 0 hunt:interference, 0 creature:wreck, 0 artemia:wreck, 1 power:wreck"
    assert after(game, script)["rescue_left"] == 4
