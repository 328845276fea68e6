import pytest

import spieltisch
from tests.games.not_alone.rules.helpers import hunted, not_alone, offered, play, seat_after, until


def at(*seats, hunt="", **rules):
    return not_alone(*seats, hunt=hunt, options=rules)


def test_the_tracks_have_their_length_and_artemia_counts_from_the_goal():
    game = spieltisch.new_game("not-alone", 2, 1, rescue_steps=4, assimilation_steps=30, board="b")
    view = game.view(None)
    assert (view["rescue_steps"], view["rescue_left"]) == (4, 4)
    assert (view["assimilation_steps"], view["assimilation_left"]) == (30, 30)
    assert view["artemia_spaces"] == [1, 3]
    assert spieltisch.new_game("not-alone", rescue_steps=6).view(0)["tokens_due"]["artemia"] == 1


@pytest.mark.parametrize("will", [2, 4])
def test_will_starts_at_its_maximum_and_returns_to_it(will):
    assert spieltisch.new_game("not-alone", will=will).view(None)["seats"][1]["will"] == will
    assert play(at(hunted(will=1), will=will), "1 give-up").view(1)["seats"][1]["will"] == will
    caught = "1 lay:river, 0 creature:river"
    assert seat_after(at(hunted(will=1), will=will), caught)["will"] == will
    assert seat_after(at(hunted(will=1), will=will, expert=True), caught)["will"] == 2


@pytest.mark.parametrize("will", [2, 4])
@pytest.mark.parametrize("lost", [0, 1])
def test_only_lost_will_can_be_regained(will, lost):
    game = until(at(hunted("adrenaline", extra=[9], will=will - lost), will=will), 1, "explore")
    assert len(offered(game, 1) & {"survival:adrenaline", "give-up"}) == 2 * lost
    play(game, "1 lay:source, 0 creature:lair, 1 power:source")
    if lost:
        assert play(game, "1 heal:1").view(1)["seats"][1]["will"] == will
    assert "heal:1" not in offered(game, 1)


def test_a_position_must_fit_the_house_rules():
    with pytest.raises(spieltisch.BadPosition, match="less than or equal to 2"):
        at(hunted(will=3), will=2)
    with pytest.raises(spieltisch.BadPosition, match="'toxin' is in play, but 'without'"):
        at(hunt="toxin", without=["toxin"])
    with pytest.raises(spieltisch.BadPosition, match="from 1 to 5"):
        at(rescue_steps=5)
