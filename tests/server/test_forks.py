"""Playing on from a position of a finished game."""

import pytest

import spieltisch
from tests.contract.helpers import finished, in_every_game
from tests.server.helpers import TableClient, new_table, ok, refused

STEP = 10
HOUSE_RULES = {"not-alone": {"assimilation_steps": 15}, "notre-dame": {"start_coins": 5}}


def played(api, name="notre-dame"):
    game = finished(spieltisch.new_game(name, 2, 1, **HOUSE_RULES[name]), 1)
    return TableClient(api, **ok(api.post("/api/records", json=game.record())))


def fork(table, step=STEP, seats=("human", "human"), headers=(), **more):
    return table.send("POST", "/forks", None, {"step": step, "seats": seats, **more}, headers)


@in_every_game
def test_a_fork_goes_on_from_its_step_with_fresh_draws_and_keeps_its_secrets(api, name):
    source = played(api, name)
    position, ends = ok(source.send("GET", f"/steps/{STEP}"))["position"], []
    for _ in range(2):
        table = TableClient(api, **ok(fork(source)))
        refused(table.send("GET", "/record"), 403)
        assert table.state()["view"] != position
        assert table.state()["table"]["group"] is None
        table.play()
        assert ok(table.send("GET", f"/steps/{STEP}"))["position"] == position
        ends.append(ok(table.send("GET", "/record"))["moves"])
    assert ends[0] != ends[1]


def test_a_fork_waits_for_a_friend_also_once_it_has_left_memory(start):
    api = start()
    source = played(api)
    table = TableClient(api, **ok(fork(source, seats=["human", "open"], names=["Ana"])))
    view = ok(source.send("GET", f"/steps/{STEP}"))["position"]
    assert "moves" not in table.send("GET").text
    api.app.state.runtime.repository.evict_idle(0)
    token = ok(table.send("POST", "/seats", None, {"name": "Ben"}))["token"]
    table.tokens[1] = token
    assert table.state(1)["view"]["seats"][1] == view["seats"][1]


def test_a_lost_answer_makes_no_second_fork(api):
    source, key = played(api), {"Idempotency-Key": "k" * 20}
    assert ok(fork(source, headers=key)) == ok(fork(source, headers=key))


def test_a_running_game_cannot_be_forked(api):
    refused(fork(new_table(api), 0), 403)


@pytest.mark.parametrize(
    ("wrong", "status"),
    [
        ({"step": -1}, 404),
        ({"step": 10**6}, 404),
        ({"seats": ["human"] * 3}, 422),
        ({"seats": ["human", "clever"]}, 422),
        ({"group": "x"}, 422),
    ],
)
def test_a_wrong_fork_is_refused(api, wrong, status):
    refused(fork(played(api), **wrong), status)


def test_nobody_plays_on_from_the_end(api):
    source = played(api)
    assert "over at this step" in refused(
        fork(source, ok(source.send("GET", "/steps/0"))["steps"]), 422
    )
