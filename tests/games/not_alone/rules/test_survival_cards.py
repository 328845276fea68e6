import pytest

from spieltisch.games.not_alone.rules.card_lists import HUNT_IDS, SURVIVAL_IDS
from tests.games.not_alone.rules.helpers import (
    after,
    all_but,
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

MOMENTS = {
    "explore": {
        "adrenaline",
        "ingenuity",
        "sacrifice",
        "sixth-sense",
        "smokescreen",
        "strike-back",
    },
    "hunting-window": {"vortex"},
    "reckoning-window": {"hologram", "wrong-track"},
    "use": {"drone", "gate"},
    "detector": {"detector"},
    "dodge": {"dodge"},
    "end-window": {"amplifier", "double-back"},
}


def test_each_card_is_offered_at_its_moment_only():
    game = not_alone(hunted(*SURVIVAL_IDS, will=2, discard=[1], lays_two="artefact"), rescue_left=6)
    offers = {}
    script = """1 lay:beach, 1 lay:river, 0 creature:river, 0 artemia:river, 1 pass, 1 pass,
        1 power:beach, 1 pass, 1 discard:rover, 1 pass, 1 pass"""
    for move in script.split(","):
        if cards := offered(game, 1, "survival"):
            offers[asked(game, 1)] = cards
        play(game, move)
    assert offers == MOMENTS


def test_adrenaline_regains_a_will_below_three():
    assert offered(not_alone(hunted("adrenaline")), 1, "survival") == set()
    game = play(not_alone(hunted("adrenaline", will=1)), "1 survival:adrenaline")
    assert game.position()["seats"][1]["will"] == 2


def test_ingenuity_puts_the_marker_on_and_does_not_use_the_beach_up():
    assert offered(not_alone(hunted("ingenuity"), beach_marker=True), 1, "survival") == set()
    script = "1 survival:ingenuity, 1 lay:beach, 0 creature:lair, 1 power:beach"
    assert after(not_alone(hunted("ingenuity")), script)["rescue_left"] == 8


def test_sacrifice_costs_a_place_and_bars_every_further_hunt_card():
    game = not_alone(hunted("sacrifice"), hunt="virus detour stasis", hunt_allowance=2)
    play(game, "1 survival:sacrifice, 1 discard:river, 1 lay:lair")
    assert asked(game, 0) == "place-creature"
    assert end_round(play(game, "0 creature:beach")) == [(1, "use")]
    assert (game.position()["seats"][1]["discard"], game.position()["hunt_allowance"]) == (
        [1, 3],
        1,
    )


def test_sacrifice_needs_a_place_in_hand():
    game = not_alone(hunted("sacrifice", discard=[1, 2, 3, 4, 5]))
    assert offered(game, 1, "survival") == set()


@pytest.mark.parametrize(("allowance", "cards"), [(1, set()), (2, {"sacrifice"})])
def test_sacrifice_comes_after_a_phase_one_card_and_needs_a_play_to_prevent(allowance, cards):
    game = not_alone(hunted("sacrifice"), hunt="force-field", hunt_allowance=allowance)
    assert game.to_act == (0,)
    play(game, "0 hunt:force-field, 0 target:lair, 0 target:swamp")
    assert offered(game, 1, "survival") == cards


def test_sixth_sense_takes_back_two_discards_and_needs_one():
    assert offered(not_alone(hunted("sixth-sense")), 1, "survival") == set()
    game = not_alone(hunted("sixth-sense", discard=[1, 2, 3]))
    play(game, "1 survival:sixth-sense, 1 take:river, 1 take:lair")
    assert (game.position()["seats"][1]["discard"], asked(game, 1)) == ([2], "explore")


def test_smokescreen_hides_every_pile_but_its_size_until_the_round_ends():
    game = not_alone(hunted("smokescreen"), hunted(discard=[1, 2, 3]))
    play(game, "1 survival:smokescreen, 2 resist:1, 2 take:lair, 2 take:river")
    assert game.view(2)["seats"][2]["discard"] == [2]
    for viewer in (0, 1, None):
        seat = game.view(viewer)["seats"][2]
        assert (seat["discard"], seat["discard_count"]) == (None, 1)
        assert [event["places"] for event in told(game, "take-back", viewer)] == [None, None]
    after(game, "1 lay:beach, 2 lay:beach, 0 creature:lair")
    assert game.view(0)["seats"][2]["discard"] == [2, 4]


def test_strike_back_shows_two_random_hunt_cards_and_puts_them_under_the_deck():
    kept = set()
    for seed in range(20):
        game = not_alone(hunted("strike-back"), hunt="virus clone stasis", seed=seed)
        now = play(game, "1 survival:strike-back").position()
        assert told(game, "strike-back")[0]["cards"] == now["under_deck"]
        [card] = now["seats"][0]["hunt_cards"]
        assert {card, *now["under_deck"]} == {"virus", "clone", "stasis"}
        kept.add(card)
    assert kept == {"virus", "clone", "stasis"}


def test_cards_under_the_deck_are_drawn_last_but_before_a_shuffle():
    pile = all_but(HUNT_IDS, "virus", "clone", "stasis", "toxin")
    game = not_alone(hunted("strike-back"), hunt="virus clone stasis", hunt_discard=pile)
    first, second = play(game, "1 survival:strike-back").position()["under_deck"]
    end = after(game, "1 lay:lair, 0 creature:river")
    assert {"toxin", first} < set(end["seats"][0]["hunt_cards"])
    assert (end["under_deck"], end["hunt_discard"]) == ([second], pile)


def test_vortex_swaps_the_laid_place_for_a_discard_in_the_open():
    game = not_alone(hunted("vortex", discard=[1, 2]))
    play(game, "1 lay:beach, 0 creature:beach, 1 survival:vortex, 1 take:jungle")
    assert told(game, "vortex") == [{"type": "vortex", "seat": 1, "out": 4, "in": 2}]
    seat = seat_after(game, "1 power:jungle, 1 take:lair")
    assert (seat["will"], seat["discard"]) == (3, [4])


def test_vortex_needs_a_discard():
    game = play(not_alone(hunted("vortex")), "1 lay:beach, 0 creature:beach")
    assert asked(game, 1) == "reckoning-window"


def test_vortex_comes_before_the_rivers_choice():
    game = not_alone(hunted("vortex", discard=[1], lays_two="river"))
    play(game, "1 lay:beach, 1 lay:rover, 0 creature:beach, 1 survival:vortex, 1 choose:beach")
    assert offered(game, 1) == {"keep:lair", "keep:rover"}


def test_detector_spares_the_discard_and_frees_the_place():
    game = not_alone(hunted("detector"), rescue_left=6)
    end = after(
        game, "1 lay:beach, 0 creature:lair, 0 artemia:beach, 1 survival:detector, 1 power:beach"
    )
    assert (end["beach_marker"], end["seats"][1]["discard"]) == (True, [4])


def test_detector_does_not_help_against_the_creature():
    game = not_alone(hunted("detector"), rescue_left=6)
    now = play(
        game, "1 lay:beach, 0 creature:beach, 0 artemia:beach, 1 survival:detector"
    ).position()
    assert (now["round"], now["seats"][1]["will"]) == (2, 2)


def test_dodge_is_no_catch_and_frees_the_place():
    end = after(
        not_alone(hunted("dodge")), "1 lay:beach, 0 creature:beach, 1 survival:dodge, 1 power:beach"
    )
    assert (end["beach_marker"], end["seats"][1]["will"], end["assimilation_left"]) == (True, 3, 5)


def test_dodge_does_not_help_against_artemia():
    game = not_alone(hunted("dodge"), rescue_left=6)
    play(game, "1 lay:beach, 0 creature:beach, 0 artemia:beach, 1 discard:lair, 1 survival:dodge")
    assert (game.position()["round"], game.position()["seats"][1]["will"]) == (2, 3)


def test_drone_uses_the_rover_instead_of_the_place():
    game = not_alone(hunted("drone"))
    end = after(game, "1 lay:beach, 0 creature:rover, 1 survival:drone, 1 reserve:wreck")
    assert (end["seats"][1]["hand"], end["beach_marker"]) == ([1, 2, 3, 5, 8], False)


def test_drone_needs_a_place_to_take():
    game = play(not_alone(hunted("drone", extra=[6, 7, 8, 9, 10])), "1 lay:beach, 0 creature:rover")
    assert offered(until(game, 1, "use"), 1, "survival") == set()


def test_gate_uses_an_adjacent_power_even_under_a_token():
    game = play(not_alone(hunted("gate")), "1 lay:river, 0 creature:wreck, 1 survival:gate")
    assert offered(game, 1) == {"power:jungle", "power:beach", "power:wreck"}
    end = after(game, "1 power:wreck")
    assert (end["rescue_left"], end["seats"][1]["lays_two"]) == (8, None)


def test_gate_cannot_copy_the_artefact():
    game = play(
        not_alone(hunted("gate", extra=[9])), "1 lay:source, 0 creature:lair, 1 survival:gate"
    )
    assert offered(game, 1, "power") == {"beach", "wreck"}


def test_gate_needs_a_power_that_does_something():
    game = not_alone(hunted(), hunted("gate"))
    play(game, "1 lay:beach, 2 lay:rover, 0 creature:lair, 1 power:beach")
    assert offered(game, 2) == {"power:rover", "pass"}


def test_hologram_moves_the_artemia_token_to_an_adjacent_place():
    game = not_alone(hunted("hologram"), rescue_left=6)
    play(game, "1 lay:rover, 0 creature:lair, 0 artemia:rover, 1 survival:hologram")
    assert offered(game, 1) == {"move:beach", "move:artefact"}
    assert asked(play(game, "1 move:beach"), 1) == "use"


def test_hologram_needs_the_token():
    game = play(not_alone(hunted("hologram")), "1 lay:rover, 0 creature:lair")
    assert (asked(game, 1), offered(game, 1)) == ("reckoning-window", {"pass"})


def test_wrong_track_moves_the_creature_and_with_it_what_the_lair_copies():
    game = play(
        not_alone(hunted("wrong-track")), "1 lay:lair, 0 creature:lair, 1 survival:wrong-track"
    )
    assert offered(game, 1) == {"move:jungle", "move:swamp"}
    assert offered(play(game, "1 move:swamp"), 1, "power") == {"swamp"}


def test_amplifier_takes_the_marker_off_even_after_the_beach_has_worked():
    script = "1 lay:beach, 0 creature:lair, 1 power:beach, 1 survival:amplifier"
    end = after(not_alone(hunted("amplifier")), script)
    assert (end["beach_marker"], end["rescue_left"]) == (False, 8)


def test_amplifier_needs_the_marker():
    game = play(not_alone(hunted("amplifier")), "1 lay:beach, 0 creature:lair")
    assert offered(until(game, 1, "end-window"), 1) == {"pass"}


def test_double_back_returns_one_played_place():
    game = not_alone(hunted("double-back", lays_two="artefact"))
    script = "1 lay:beach, 1 lay:river, 0 creature:beach, 1 survival:double-back, 1 take:beach"
    assert seat_after(game, script)["discard"] == [3]


def test_double_back_needs_a_place_that_still_lies_there():
    game = not_alone(hunted("double-back"), beach_marker=True)
    play(game, "1 lay:jungle, 0 creature:lair, 1 power:jungle")
    assert (asked(game, 1), offered(game, 1)) == ("end-window", {"pass"})
