"""No game is thrown away in its last round."""

import pytest

import spieltisch
from spieltisch.games.not_alone.bots import endgame, policy, strategy
from tests.games.not_alone.rules.helpers import hunted, not_alone, play, until

MISSED = "1 lay:beach, 0 creature:river"
POSITIONS = {
    "Detour makes the last catch": (
        lambda: not_alone(hunt="detour", assimilation_left=1),
        (MISSED, 0, "reckoning-window"),
        {"hunt:detour"},
    ),
    "and leads onto the token": (
        lambda: not_alone(hunt="detour", assimilation_left=1),
        (f"{MISSED}, 0 hunt:detour", 0, "detour-to"),
        {"move:river"},
    ),
    "Stasis holds off the rescue": (
        lambda: not_alone(hunt="stasis", rescue_left=1),
        (f"{MISSED}, 0 artemia:river", 0, "end-window"),
        {"hunt:stasis"},
    ),
    "Dodge saves the game": (
        lambda: not_alone(hunted("dodge"), assimilation_left=1),
        ("1 lay:river, 0 creature:river", 1, "dodge"),
        {"survival:dodge"},
    ),
    "the Beach and the round's step win": (
        lambda: not_alone(hunted(discard=[1, 2]), rescue_left=2, beach_marker=True),
        (f"{MISSED}, 0 artemia:river", 1, "use"),
        {"power:beach"},
    ),
}


@pytest.mark.parametrize("level", ["normal", "strong"])
@pytest.mark.parametrize("name", POSITIONS)
def test_it_takes_the_action_that_decides(level, name):
    deal, (script, seat, kind), sound = POSITIONS[name]
    seen = until(play(deal(), script), seat, kind).seen_by(seat)
    assert len(seen.legal_actions()) > 1
    assert set(map(seen.action_name, strategy.sound_actions(seen))) == sound
    chosen = {seen.action_name(spieltisch.make_bot(level, seed).choose(seen)) for seed in range(20)}
    assert chosen <= sound


def test_a_round_that_cannot_end_the_game_is_left_to_the_net():
    seen = until(play(not_alone(hunt="detour"), MISSED), 0, "reckoning-window").seen_by(0)
    assert strategy.sound_actions(seen) == seen.legal_actions()


def test_a_search_keeps_to_its_budget():
    crowd = [hunted(card, discard=[1, 2]) for card in ("gate", "drone", "wrong-track", "dodge")]
    game = not_alone(*crowd, hunt="detour cataclysm", rescue_left=3, assimilation_left=3)
    play(game, "1 lay:beach, 2 lay:beach, 3 lay:rover, 4 lay:river, 0 creature:river")
    play(game, "0 artemia:lair")
    seen = until(game, 0, "reckoning-window").seen_by(0)
    spent = []
    for budget in 10**6, 20:
        search = endgame.Search(budget)
        search.outcomes(policy.sample_state(seen), 0, seen.legal_actions())
        spent.append(budget - search.budget)
    assert spent[1] < 100 < spent[0]
