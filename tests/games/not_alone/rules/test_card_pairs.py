import pytest

from tests.games.not_alone.rules.helpers import (
    after,
    asked,
    end_round,
    hunted,
    not_alone,
    offered,
    play,
    seat_after,
    told,
    until,
)


def two_cards(hunt, *seats, **changes):
    return not_alone(*seats, hunt=hunt, hunt_allowance=2, **changes)


def test_lair_copies_the_place_of_creature_or_clone():
    game = play(
        not_alone(hunt="clone"), "1 lay:lair, 0 hunt:clone, 0 creature:beach, 0 target:wreck"
    )
    assert offered(game, 1, "power") == {"beach", "wreck"}


def test_lair_does_not_copy_the_place_of_another_target():
    game = play(
        not_alone(hunt="scream"), "1 lay:lair, 0 hunt:scream, 0 creature:beach, 0 target:wreck"
    )
    assert offered(game, 1, "power") == {"beach"}


def test_fierceness_counts_for_the_clone():
    script = "1 lay:beach, 0 hunt:clone, 0 hunt:fierceness, 0 creature:lair, 0 target:beach"
    assert seat_after(two_cards("clone fierceness"), script)["will"] == 1


def test_fierceness_costs_one_will_however_often_a_hunted_is_caught():
    game = two_cards("clone fierceness", hunted(lays_two="artefact"))
    play(game, "1 lay:beach, 1 lay:river, 0 hunt:clone, 0 hunt:fierceness, 0 creature:river")
    after(game, "0 target:beach, 1 choose:beach")
    causes = [part["cause"] for event in told(game, "will") for part in event["parts"]]
    assert causes == ["clone", "fierceness", "caught", "exhausted"]


@pytest.mark.parametrize("creature", ["lair", "beach"])
def test_anticipation_counts_for_the_clone_and_only_once(creature):
    script = (
        f"1 lay:beach, 0 hunt:clone, 0 hunt:anticipation, 0 creature:{creature}, 0 target:beach"
    )
    assert after(two_cards("clone anticipation"), script)["assimilation_left"] == 3


def test_dodge_foils_anticipation_and_fierceness():
    game = two_cards("fierceness anticipation", hunted("dodge"))
    end = after(
        game,
        "1 lay:lair, 0 hunt:fierceness, 0 hunt:anticipation, 0 creature:lair, 1 survival:dodge",
    )
    assert (end["assimilation_left"], end["seats"][1]["will"]) == (5, 3)


def test_one_dodge_escapes_creature_and_clone_on_both_places():
    game = not_alone(hunted("dodge", lays_two="artefact"), hunt="clone")
    play(game, "1 lay:beach, 1 lay:river, 0 hunt:clone, 0 creature:river, 0 target:beach")
    end = after(game, "1 choose:beach, 1 survival:dodge, 1 power:beach, 1 power:river")
    assert (end["assimilation_left"], end["seats"][1]["will"]) == (5, 3)


def test_a_dodge_at_the_second_place_does_not_undo_the_first_catch():
    game = not_alone(hunted("dodge", lays_two="artefact"), hunt="clone")
    play(game, "1 lay:beach, 1 lay:river, 0 hunt:clone, 0 creature:river, 0 target:beach")
    end = after(game, "1 choose:beach, 1 pass, 1 survival:dodge")
    assert (end["assimilation_left"], end["seats"][1]["will"]) == (4, 2)


def test_detector_spares_the_will_that_mutation_costs():
    game = not_alone(hunted("detector"), hunt="mutation")
    script = "1 lay:beach, 0 hunt:mutation, 0 creature:lair, 0 artemia:beach, 1 survival:detector"
    assert seat_after(game, script)["will"] == 3


def test_mutation_hurts_on_both_places_of_a_virus():
    game = two_cards("virus mutation", hunted(lays_two="artefact"))
    play(game, "1 lay:beach, 1 lay:rover, 0 hunt:virus, 0 hunt:mutation, 0 creature:lair")
    play(game, "0 artemia:beach, 0 artemia:rover, 1 choose:beach, 1 discard:lair")
    assert seat_after(game, "1 discard:river")["will"] == 1


def test_two_target_cards_apply_to_every_place_that_it_covers():
    game = two_cards("clone mirage", hunted(), hunted())
    play(game, "1 lay:beach, 2 lay:rover, 0 hunt:clone, 0 hunt:mirage, 0 creature:lair")
    end = after(game, "0 target:beach, 0 target:rover")
    assert [seat["will"] for seat in end["seats"][1:]] == [2, 2]


@pytest.mark.parametrize(("first", "second"), [("scream", "toxin"), ("toxin", "scream")])
def test_two_target_cards_strike_in_the_order_played(first, second):
    game = two_cards("scream toxin", hunted("gate", "drone"))
    play(game, f"1 lay:beach, 0 hunt:{first}, 0 hunt:{second}, 0 creature:lair, 0 target:beach")
    until(game, 1, first).apply(1, game.legal_actions(1)[-1])
    assert asked(game, 1) == second


def test_a_screaming_clone_is_met_in_the_target_step_and_again_in_the_creatures():
    game = two_cards("clone scream", hunted("dodge"))
    play(game, "1 lay:beach, 0 hunt:clone, 0 hunt:scream, 0 creature:lair, 0 target:beach")
    assert asked(play(game, "1 lose-will"), 1) == "dodge"
    assert asked(play(game, "1 survival:dodge"), 1) == "use"


FIELD = "0 hunt:force-field, 0 target:lair, 0 target:jungle"


def test_vortex_enters_a_force_field_where_a_second_card_finds_the_target():
    game = two_cards("force-field scream", hunted("vortex", discard=[2]))
    play(game, f"{FIELD}, 1 lay:beach, 0 hunt:scream, 0 creature:beach")
    assert game.position()["tokens"]["target"] == [1, 2]
    assert asked(play(game, "1 survival:vortex"), 1) == "scream"


def test_detour_enters_a_force_field_which_does_no_harm():
    game = two_cards("force-field detour")
    play(game, f"{FIELD}, 1 lay:river, 0 creature:beach, 0 hunt:detour, 0 move:jungle")
    assert (game.position()["visit"]["step"], offered(game, 1, "power")) == ("target", {"jungle"})


def test_gate_counts_from_the_end_of_a_detour():
    game = not_alone(hunted("gate"), hunt="detour")
    play(game, "1 lay:river, 0 creature:lair, 0 hunt:detour, 0 move:wreck, 1 survival:gate")
    assert offered(game, 1, "power") == {"river", "shelter", "source"}


def test_gate_reaches_the_lair_which_copies_in_turn():
    game = not_alone(hunted("gate", discard=[5]))
    play(game, "1 lay:jungle, 0 creature:wreck, 1 survival:gate")
    assert offered(game, 1, "power") == {"lair", "river", "shelter", "wreck"}
    assert after(game, "1 power:wreck")["rescue_left"] == 8
    assert told(game, "power")[0]["via"] == ["gate", "lair"]


def test_an_ineffective_place_allows_neither_drone_nor_gate():
    game = not_alone(hunted("gate", "drone", discard=[1]), hunt="interference")
    play(game, "1 lay:beach, 0 hunt:interference, 0 creature:lair")
    assert (1, "use") not in end_round(game)


def test_hologram_gathers_a_virus_on_one_place_next_to_either():
    game = not_alone(hunted("hologram"), hunt="virus")
    play(game, "1 lay:lair, 0 hunt:virus, 0 creature:beach, 0 artemia:lair, 0 artemia:jungle")
    play(game, "1 survival:hologram")
    assert offered(game, 1, "move") == {"lair", "jungle", "river", "swamp", "shelter"}
    assert play(game, "1 move:river").position()["tokens"]["artemia"] == [3]


def test_wrong_track_moves_the_clone_with_a_second_cards_effect():
    game = two_cards("clone toxin", hunted("wrong-track"), hunted("gate"))
    play(game, "1 lay:beach, 2 lay:rover, 0 hunt:clone, 0 hunt:toxin, 0 creature:lair")
    play(game, "0 target:beach, 1 survival:wrong-track, 1 token:target, 1 move:rover")
    end = after(game, "1 power:beach")
    assert [(seat["will"], seat["survival_count"]) for seat in end["seats"][1:]] == [(3, 0), (2, 0)]


def test_wrong_track_cannot_move_another_target():
    game = not_alone(hunted("wrong-track"), hunt="scream")
    play(
        game, "1 lay:beach, 0 hunt:scream, 0 creature:lair, 0 target:beach, 1 survival:wrong-track"
    )
    assert offered(game, 1) == {"move:jungle", "move:swamp"}


def test_detour_may_answer_wrong_track():
    game = not_alone(hunted("wrong-track"), hunt="detour")
    script = "1 lay:beach, 0 creature:beach, 1 survival:wrong-track, 1 move:rover"
    assert seat_after(game, f"{script}, 0 hunt:detour, 0 move:rover")["will"] == 2


def test_amplifier_works_under_stasis():
    game = not_alone(hunted("amplifier"), hunt="stasis", beach_marker=True)
    script = "1 lay:lair, 0 creature:river, 0 hunt:stasis, 1 survival:amplifier"
    assert after(game, script)["rescue_left"] == 9


def test_flashback_renews_tracking():
    game = two_cards("flashback", hunt_discard=["tracking"])
    assert after(game, "1 lay:lair, 0 creature:river, 0 hunt:flashback")["hunt_allowance"] == 2


def test_smokescreen_hides_a_vortex():
    game = not_alone(hunted("vortex", discard=[1]), hunted("smokescreen"))
    play(
        game, "2 survival:smokescreen, 1 lay:beach, 2 lay:lair, 0 creature:beach, 1 survival:vortex"
    )
    assert told(game, "vortex", 0) == [{"type": "vortex", "seat": 1, "out": None, "in": None}]
    assert told(game, "vortex", 1) == [{"type": "vortex", "seat": 1, "out": 4, "in": 1}]
