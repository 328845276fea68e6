import pytest

import spieltisch
from tests.games.not_alone.rules.helpers import hunted, position, random_states


def test_a_position_comes_back_as_given_and_other_cards_are_in_the_decks():
    given = position(
        hunted("dodge", "gate", will=1, discard=[2, 9], lays_two="artefact"),
        hunt="clone stasis virus",
        hunt_discard=["toxin", "despair"],
        survival_discard=["vortex", "drone"],
        board="b",
        round=4,
        hunt_allowance=2,
        beach_marker=True,
    )
    back = spieltisch.from_position(given | {"comment": "ignored"}).position()
    for seat, seat_back in zip(given.pop("seats"), back["seats"], strict=True):
        assert seat.items() <= seat_back.items()
    assert given.items() <= back.items()
    assert (back["hunt_deck_count"], back["survival_deck_count"]) == (15, 11)


@pytest.mark.parametrize("players", range(2, 8))
def test_the_start_of_every_round_is_a_position(players):
    rounds = 0
    for game in random_states(spieltisch.new_game("not-alone", players, seed=players), players):
        now = game.position()
        if now["round"] > rounds:
            rounds = now["round"]
            assert spieltisch.from_position(now).position() == now


def without(key):
    return {name: value for name, value in position().items() if name != key}


RESERVE = position()["reserve"]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (without("rescue_left"), "lacks 'rescue_left'"),
        (position(round=0), "'round' cannot be 0"),
        (position(round=True), "'round' cannot be True"),
        (position(phase="hunting"), "start of a round"),
        (position(rescue_left=14), "'rescue_left' must be from 1 to 13"),
        (position(assimilation_left=0), "'assimilation_left' must be from 1 to 7"),
        (position(beach_marker="no"), "'beach_marker' cannot be 'no'"),
        (position(hunt_allowance=3), "'hunt_allowance' cannot be 3"),
        (position(hunt_played=[{"card": "despair"}]), "no Hunt card played"),
        (position(tokens={"creature": [1], "target": [], "artemia": []}), "no token"),
        (position(reserve=RESERVE | {"6": 0}), "Place 6 does not add up"),
        (position(reserve=RESERVE | {"5": 0}), "'reserve' must give"),
        (position(*[hunted(extra=[8])] * 3), "Place 8 does not add up"),
        (position(hunt="clone virus toxin stasis"), "seats.0.hunt_cards"),
        (position(hunt="dodge"), "Unknown Hunt card 'dodge'"),
        (position(hunt="clone", hunt_discard=["clone"]), "'clone' appears twice"),
        (position(hunted("gate"), hunted("gate")), "'gate' appears twice"),
        (position(hunted(will=0)), "'seats.1.will' cannot be 0"),
        (position(hunted(will=4)), "'seats.1.will' cannot be 4"),
        (position(hunted(extra=[11])), "cannot be 11"),
        (position(hunted(lays_two="lair")), "'seats.1.lays_two' cannot be 'lair'"),
        (
            position(seats=[{"hunt_cards": []}, hunted() | {"hand": None}]),
            "'seats.1.hand' cannot be None",
        ),
        (position(hunted() | {"hand": [1, 2, 3, 4]}), "Place 5 neither in hand nor discarded"),
        (position(hunted() | {"discard": [1]}), "Place 1 more than once"),
        (position(hunted() | {"hand": [1, 2, 3, 4], "laid": [5]}), "no Place laid"),
        (position(seats=[{"hunt_cards": []}, 7]), "'seats.1' cannot be 7"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(bad, cause):
    with pytest.raises(spieltisch.BadPosition, match=cause):
        spieltisch.from_position(bad)
