"""What counts towards a person's rating, through the server."""

import html
import re
from concurrent.futures import Future, ThreadPoolExecutor

import pytest

from spieltisch.bots.characters import characters_of
from spieltisch.bots.coach.habits import Slip, costliest_habits
from spieltisch.engine.records import seats_moves
from spieltisch.server.progress.outcomes import LAPSE_SECONDS
from tests.server.browsers import Browser, seated
from tests.server.clock import elapse
from tests.server.databases import stored_text
from tests.server.helpers import TableClient, new_table, ok, refused, until

WEAKEST = characters_of("notre-dame")[0].id
SHORT = {"rescue_steps": 3, "assimilation_steps": 3}


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


def note(browser, table):
    """What the end of a game says of the rating."""
    return text_of(browser.page(f"/web/me/games/{table.id}"))


def change(browser, table):
    found = re.match(r"Your rating \d+ ([+−±]\d+)", note(browser, table))
    assert found, note(browser, table)
    return int(found[1].replace("−", "-").lstrip("±"))


def alone(browser, bot=WEAKEST, **more):
    return new_table(browser.http, "notre-dame", ["human", bot], **more)


def until_round(table, number):
    """Plays on until the person is to move in that round."""
    table.play(lambda state: state["view"]["round"] >= number and state["to_act"] == [0])
    return table


def give_up(table):
    ok(table.send("POST", "/abandon", "creator"))
    return table


@pytest.fixture
def ana(site):
    return Browser(site)


def test_a_finished_game_is_rated_once_and_outlasts_going_back_and_its_table(ana):
    table = alone(ana)
    state = table.play()
    points, said = change(ana, table), note(ana, table)
    assert {(0,): points > 0, (1,): points < 0}.get(tuple(state["winners"]), True)
    assert f'<b class="rating">{1000 + points}</b>' in ana.page("/me")
    assert f"<b>{1000 + points}</b>" in ana.page("/")
    ok(table.send("POST", "/back", 0, {"to": 1}))
    give_up(table)
    assert table.send("DELETE", "", "creator").is_success
    assert note(ana, table) == said


def test_giving_up_or_deleting_is_free_only_in_the_first_round(ana):
    assert note(ana, give_up(alone(ana))).startswith("Not rated: it ended in the first round.")
    assert change(ana, give_up(until_round(alone(ana), 2))) < 0
    deleted = until_round(alone(ana), 2)
    assert deleted.send("DELETE", "", "creator").is_success
    assert change(ana, deleted) < 0


def test_a_rematch_counts_too(site, ana):
    rematch = ok(give_up(alone(ana)).send("POST", "/rematch", "creator"))["id"]
    table = ana.at(TableClient(site, rematch, []))
    table.tokens.insert(0, None)  # Everybody has moved down one seat.
    table.play(lambda state: state["view"]["round"] >= 2)
    assert change(ana, give_up(table)) < 0


@pytest.mark.parametrize(
    ("path", "body", "reason"),
    [("/hint", None, "you had a hint."), ("/back", {"to": 1}, "you took moves back.")],
)
def test_help_makes_a_game_unrated_but_late_help_undoes_no_loss(ana, path, body, reason):
    early, late = alone(ana), until_round(alone(ana), 2)
    early.play(lambda state: state["to_act"] == [0] and early.state(0)["own"]["moves_made"] >= 2)
    assert early.state()["view"]["round"] == 1
    for table in (early, late):
        ok(table.send("POST", path, 0, body))
    ok(until_round(early, 2).send("POST", path, 0, body))
    assert note(ana, give_up(early)).startswith(f"Not rated: {reason}")
    assert late.send("DELETE", "", "creator").is_success
    assert change(ana, late) < 0
    assert "does not undo a loss" in note(ana, late)


def test_a_guided_game_is_not_rated_and_switching_the_guide_changes_nothing(ana):
    guided, plain = alone(ana, guided=True), until_round(alone(ana), 2)
    ok(guided.send("PATCH", "", 0, {"guided": False}))
    ok(plain.send("PATCH", "", 0, {"guided": True}))
    assert "it was a guided game." in note(ana, give_up(until_round(guided, 2)))
    assert change(ana, give_up(plain)) < 0


def test_house_rules_an_unmeasured_bot_and_a_game_played_on_are_not_rated(ana):
    assert "it had house rules." in note(ana, give_up(alone(ana, options={"start_coins": 5})))
    assert "has not been measured." in note(ana, give_up(alone(ana, "random")))
    source = give_up(alone(ana))
    fork = ok(source.send("POST", "/forks", body={"step": 0, "seats": ["human", WEAKEST]}))
    assert "it went on from an earlier game." in note(ana, give_up(TableClient(ana.http, **fork)))


def test_a_win_that_a_bot_makes_for_you_earns_nothing(ana):
    table = until_round(alone(ana), 2)
    ok(table.send("PUT", "/seats/0/bot", 0, {"bot": "normal"}))
    table.play()
    assert change(ana, table) <= 0
    assert "is-beaten" not in ana.page("/")


def test_changing_the_opponent_makes_a_loss_no_cheaper(site, ana):
    swapped, kept = until_round(alone(ana), 2), until_round(alone(ben := Browser(site)), 2)
    ok(swapped.send("PUT", "/seats/1/bot", "creator", {"bot": "strong"}))
    assert change(ana, give_up(swapped)) == change(ben, give_up(kept))
    assert "A seat changed hands" in ana.page("/me")


def test_games_with_other_people_count_for_nobody(site, ana):
    ben = Browser(site)
    shared = new_table(ana.http, "not-alone", ["human", "human"], options=SHORT)
    for table in (shared, seated(site, [ana, ben], "not-alone", options=SHORT)):
        table.play()
        assert note(ana, table) == note(ben, table) == ""


def test_a_game_stays_its_first_players_when_its_link_is_passed_on(site, ana):
    table, ben = until_round(alone(ana), 2), Browser(site)
    ok(ben.post("/me/seats", tables=[{"id": table.id, "token": table.tokens[0]}]))
    give_up(table)
    assert change(ana, table) < 0
    assert note(ben, table) == ""


def test_a_game_that_is_left_counts_as_lost_until_it_goes_on(start):
    api = start(pages=True, bot_workers=1)
    table = until_round(alone(ana := Browser(api)), 2)
    assert note(ana, table) == ""
    elapse(api, LAPSE_SECONDS + 1)
    assert change(ana, table) < 0
    until_round(table, 3)
    assert note(ana, table) == ""


def test_merged_people_have_one_rating_and_a_deleted_one_leaves_none(start):
    api = start(pages=True, bot_workers=1)
    ana, phone = Browser(api), Browser(api)
    first, second = (give_up(until_round(alone(one), 2)) for one in (ana, phone))
    phone.become(ana)
    rating = 1000 + change(ana, first) + change(ana, second)
    assert f'<b class="rating">{rating}</b>' in phone.page("/me")
    ok(phone.post("/me/delete"))
    assert first.id not in stored_text(api)
    assert second.id not in stored_text(api)


def test_the_habits_that_the_coach_finds_outlast_their_table(site, ana, monkeypatch):
    def give_up_or_lay(actions):
        return "give-up" if "give-up" in actions else actions[-1]

    async def blame_giving_up(_table_id, seat, _address):
        step = [[*move] for move in moves].index([seat, "give-up"])
        slips = [Slip(step, number, "give-up", f"a{number}", 0.1, None, 3) for number in (1, 2)]
        return {"habits": costliest_habits(slips)}

    monkeypatch.setattr(site.app.state.runtime.progress, "_judge", blame_giving_up)
    tables = [new_table(ana.http, "not-alone", ["easy", "human"]) for _ in range(2)]
    for table in tables:
        table.play(choose=give_up_or_lay)
    moves = seats_moves(ok(tables[1].send("GET", "/record")))
    assert tables[0].send("DELETE", "", "creator").is_success
    assert "looking at 2 more games" in ana.page("/me")
    assert "looking at one more game" in ana.post("/me/habits/not-alone/1").text
    assert "data-habits" not in ana.post("/me/habits/not-alone/1").text
    assert tables[1].send("DELETE", "", "creator").is_success
    assert "“Give up”, when there was something better" in ana.page("/me")
    ana.http.headers["Accept-Language"] = "de"
    assert "Aufgeben" in ana.page("/me")
    assert ana.post("/me/habits/not-alone/2").status_code == 404


def test_stopping_the_server_answers_a_page_that_waits_for_habits(start, monkeypatch):
    api = start(pages=True, bot_workers=1)
    table = new_table((ana := Browser(api)).http, "not-alone", ["easy", "human"])
    table.play(choose=lambda actions: "give-up" if "give-up" in actions else actions[-1])
    coach, calls = api.app.state.runtime.coach, []
    monkeypatch.setattr(coach._review_pool, "call", lambda *call: calls.append(call) or Future())
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(ana.post, "/me/habits/not-alone/1")
        until(lambda: calls)
        (task,) = coach._judgings
        task.get_loop().call_soon_threadsafe(coach.shutdown)
        refused(answer.result(), 503)


def test_a_newcomers_start_page_is_the_same_on_every_day(start):
    api = start(pages=True, bot_workers=1)
    before = Browser(api).page("/")
    elapse(api, 86_400)
    assert Browser(api).page("/") == before
