"""What the game tells its players: events, observations, reasons and trials."""

from pathlib import Path

import pytest

import spieltisch
from spieltisch.engine.features import Features
from spieltisch.engine.preview import preview
from spieltisch.games.notre_dame.rules.trial import trial_game
from spieltisch.games.notre_dame.title import TITLE
from tests.games.notre_dame.rules.helpers import (
    BROWN,
    CARDS,
    GRAY,
    after_hiring,
    at_draft,
    do,
    each_seat,
    events,
    hired,
    me,
    played,
    random_game,
    refusal,
    with_rats,
)

REFERENCE = (Path(__file__).parents[4] / "docs" / "notre-dame-data.md").read_text("utf-8")


def test_a_gain_of_prestige_carries_its_parts():
    game = hired("mayor", prestige=10, sectors={"park": 3, "bank": 3})
    parts = {"source": "mayor", "count": 2, "each": 3, "park": 1, "amount": 7, "total": 17}
    assert events(game, "prestige")[-1] == {"type": "prestige", "seat": 0, **parts}
    sources = {name: part for name, part in me(game)["prestige_sources"].items() if part}
    assert sources == {"start": 10, "persons": 6, "park": 1}


def test_the_plague_carries_its_parts():
    game = after_hiring({"rats": 8, "sectors": {"hospital": 2}}, **with_rats(4))
    parts = {"rats": 4, "doctor": False, "hospital": 2, "change": 2, "amount": 1, "total": 9}
    assert events(game, "plague")[0] == {"type": "plague", "seat": 0, **parts, "outbreak": True}
    assert not events(game, "plague")[1]["outbreak"]


def test_editing_an_event_or_a_view_reaches_no_other_game():
    game = played("bank")
    events(game, "draw", 0)[0]["cards"].clear()
    game.view(0)["streets"][0].clear()
    game.record()["options"]["components"]["rats"].clear()
    fresh = played("bank")
    assert len(events(fresh, "draw", 0)[0]["cards"]) == 3
    assert len(fresh.view(0)["streets"][0]) == 2
    assert len(fresh.record()["options"]["components"]["rats"]) == 15


@pytest.mark.parametrize("players", [2, 5])
def test_the_events_add_up_to_the_result(players):
    *_, game = random_game(players, seed=6)
    totals = {"prestige": [0] * players, "coins": [3] * players, "rats": [0] * players}
    for event in game.events(None):
        if event["type"] == "levy":
            totals["coins"][event["seat"]] -= 1
        elif values := totals.get("rats" if event["type"] == "plague" else event["type"]):
            values[event["seat"]] += event["amount"]
            assert values[event["seat"]] == event["total"]
    assert totals == {key: each_seat(game, key) for key in totals}


def test_the_reference_names_every_key_of_a_view_and_an_event():
    *_, game = random_game(4, seed=6)
    view = game.view(0)
    assert [key for key in (*view, *view["seats"][0]) if f"`{key}`" not in REFERENCE] == []
    section = REFERENCE.split("## Events")[1].split("\n## ")[0]
    rows = {row.split("`")[1]: row for row in section.splitlines() if row.startswith("| `")}
    for event in game.events(0):
        assert all(f"`{key}`" in rows[event["type"]] for key in event if key != "type"), event


def test_actions_keep_their_numbers():
    firsts = {
        **{"pass": 0, "keep:school": 1, "play:school": 10, "hire:hostess": 19, "from:school": 34},
        **{"to:school": 43, "donate:1": 50, "take:coin": 53, "move:1": 57, "return:school": 63},
        **{"drive:0-centre": 70, "drive:4-outer-right": 94},
    }
    assert {name: TITLE.parse_action(name) for name in firsts} == firsts


def observed(game, seat):
    values = iter(game.observation(seat).tolist())
    fields = TITLE.observation_fields(game.players)
    return {field.name: [next(values) for _ in range(field.size)] for field in fields}


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_fields_fill_the_observation_exactly(players):
    game = spieltisch.new_game("notre-dame", players=players, seed=1)
    features = Features(len(game.observation(0)))
    game._state.observe(0, features)
    assert features.filled == sum(field.size for field in TITLE.observation_fields(players))


def test_an_observation_lists_the_seats_from_the_observer_on():
    mine = {"offer": ["school", "bank", "friend"], "used": ["park"], "prestige": 12, "rats": 2}
    game = do(at_draft({"coins": 5}, mine, round=2), "keep:bank", seat=1)
    fields = observed(game, 1)
    assert (fields["seat"], fields["hand"]) == ([0, 1, 0], [0, 1, 0, 0, 0, 0, 0, 0, 0])
    assert (fields["seat+0.stock"], fields["seat+2.stock"]) == ([4, 10, 3, 12, 2], [4, 10, 5, 0, 0])
    assert fields["seat+0.cards"] == [*fields["hand"], *[1, 0, 0, 0, 0, 0, 0, 0, 1] * 2]
    assert fields["seat+0.used"] == [card == "park" for card in CARDS]
    assert not any(fields["seat+1.cards"])


def test_every_refused_action_has_a_reason_in_every_decision():
    kinds = set()
    for seed in range(4):
        for game in random_game(4, seed):
            if not game.is_over and (kind := game.view(None)["decision"]["kind"]) not in kinds:
                kinds.add(kind)
                seat = game.to_act[0]
                for action in set(range(game.num_actions)) - set(game.legal_actions(seat)):
                    assert refusal(game, action, seat).endswith(".")
    assert len(kinds) == 16


def test_a_trial_shows_what_a_card_would_give_out_of_turn():
    game = at_draft({}, {"sectors": {"residence": 2, "park": 2}, "used": ["residence"]}, round=2)
    before = game.position()
    tried = preview(trial_game(game.seen_by(1), "play:residence"), ["play:residence"])
    assert tried.seen.view()["seats"][1]["prestige"] == 4
    assert game.position() == before


@pytest.mark.parametrize(
    "action",
    [f"play:{card}" for card in CARDS]
    + [f"hire:{person}" for deck in (BROWN, *GRAY) for person in deck],
)
def test_any_card_or_person_can_be_tried_without_running_on(action):
    seen = at_draft({}, {}, {"coins": 0}).seen_by(2)
    tried = preview(trial_game(seen, action), [action])
    assert (tried.events[0]["type"], tried.unveils) == (action[:4], False)


def test_only_cards_and_persons_can_be_tried():
    with pytest.raises(ValueError, match="not keep:bank"):
        trial_game(at_draft().seen_by(0), "keep:bank")
