"""Nothing that one person may know reaches another, by the page or by what it offers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.tables import exploring, play_script
from tests.browser.test_drawings import draw, state_of
from tests.games.not_alone.rules.helpers import hunted, not_alone
from tests.server.helpers import new_table, ok

TO_THE_WINDOW = "1 lay:river, 2 lay:beach, 0 creature:lair"


def tap_twice(page, selector):
    """As an iPhone does it: the second tap counts as a first, and meets what has come up."""
    box = page.locator(selector).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.evaluate("""() => new Promise((resolve) => setTimeout(() => resolve(
        document.querySelector('#lift, [data-do="hide"]')
          ?.dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 1}))), 120))""")


def test_nothing_of_the_last_person_outlasts_a_hand_over(table_at, person):
    table = table_at(not_alone(hunted("dodge"), hunted("gate")), "1 ?lay")
    family = person(str(table.api.base_url), width=PHONE).sit(table, 0, 1, 2)
    page = family.page
    tap_twice(page, "#lift")
    assert family.glance()["looking"] == 1
    page.locator('[data-key="held-dodge"]').click()
    family.tap("lay:river")
    expect(page.locator(".toast")).to_be_visible()
    page.evaluate("document.querySelector('#say input').value = 'I hold Dodge'")
    page.evaluate("scrollTo(0, 200)")
    assert "River" in family.text("#announcer")
    tap_twice(page, "#confirm")

    now = family.glance()
    assert (now["looking"], now["buttons"]) == (None, ["lift"])
    assert page.locator(".toast").count() == 0
    assert family.text("#announcer") == "Hand the device to Ben."
    assert page.locator("#say input").input_value() == ""
    assert page.evaluate("scrollY") == 0
    assert "Dodge" not in "".join(page.locator("#dock, #side, #sheet").all_text_contents())
    assert family.click("#lift")["looking"] == 2
    assert "Dodge" not in family.text("#hand")


def test_a_card_that_arrives_after_the_curtain_is_not_shown(table_at, person):
    table = table_at(not_alone(hunted("dodge"), hunted()), "1 ?lay")
    family = person(str(table.api.base_url)).sit(table, 0, 1, 2)
    family.click("#lift")
    held = []
    family.page.route("**/cards/*", lambda route: held.append(route))
    family.page.evaluate("""() => {
        const button = document.body.appendChild(document.createElement("button"));
        button.dataset.card = "dodge";
        button.click();
        button.remove();
    }""")
    family.click('[data-do="hide"]')
    with family.page.expect_request_finished():
        held[0].continue_()
    family.page.wait_for_timeout(300)
    assert family.text("#sheet") == ""


def test_the_link_for_a_big_screen_shows_no_hand_in_a_browser_that_holds_one(server, person):
    player = person().sit(exploring(server.api), 1)
    player.open_menu().locator('[data-do="table-link"]').click()
    link = player.page.locator("#sheet-link").input_value()
    player.page.goto(link[link.index("/t/") :])
    assert player.glance()["seat"] is None
    assert player.page.locator("#hand").count() == 0


@pytest.mark.parametrize("seats", [(), (0,), (2,), (0, 1, 2)])
@pytest.mark.usefixtures("same_moment")
def test_games_that_differ_in_one_seats_secrets_give_all_others_the_same_bytes(table_at, seats):
    def patches(card, place):
        table, base, sent = table_at(not_alone(hunted(card, discard=[4]), hunted())), "", []
        headers = {"Authorization": "Bearer " + ",".join(map(table.token, seats))} if seats else {}
        for move in TO_THE_WINDOW.replace("river", place).split(", "):
            play_script(table, move)
            url = f"/web/tables/{table.id}/patch?base={base}"
            answer = table.api.post(url, json={}, headers=headers)
            base = ok(answer)["id"]
            sent.append(answer.text.replace(base, "").replace(table.id, ""))
        return sent

    assert patches("vortex", "river") == patches("gate", "jungle")


@pytest.mark.parametrize("card", ["vortex", "gate"])
def test_pass_for_me_changes_nothing_that_others_could_notice(table_at, card):
    table = table_at(not_alone(hunted(card, discard=[4]), hunted()), TO_THE_WINDOW)
    ok(table.send("PATCH", "/me", 1, {"auto_pass": True}))
    assert table.state(1)["own"]["passing"] == (card == "gate")
    own = draw(table, 1)
    assert state_of(own)["due"]
    assert 'data-do="hint"' in own
    assert "1" in state_of(draw(table, 1, 2))["window"]


def test_a_hidden_tab_is_an_empty_chair(table_at, person):
    table = table_at(not_alone(hunted("gate"), hunted()), TO_THE_WINDOW)
    ok(table.send("PATCH", "/me", 1, {"auto_pass": True}))
    player = person(str(table.api.base_url))
    player.context.add_init_script(
        "window.isHidden = true; Object.defineProperty(document, 'hidden', {get: () => isHidden})"
    )
    hellos = []
    player.page.on("websocket", lambda socket: socket.on("framesent", hellos.append))
    player.sit(table, 1).wait_until(lambda _: hellos)
    assert '"away":true' in hellos[0]
    player.page.evaluate("isHidden = false; document.dispatchEvent(new Event('visibilitychange'))")
    player.wait_until(lambda _: any('"away":false' in hello for hello in hellos))


def test_the_server_passes_only_for_those_who_are_there(server):
    table = new_table(server.api, "not-alone", ["human"] * 2)
    with table.live(1, brief=True, away=True) as away, table.live(0, brief=True) as there:
        assert there.next()["present"] == [0]
        away.next()
        assert ok(server.api.post(f"/web/tables/{table.id}/pulse", json={}))["present"] == [0]


def test_a_shared_device_switches_pass_for_me_off_for_all_its_seats(server, person):
    table = exploring(server.api, players=3)
    ok(table.send("PATCH", "/me", 2, {"auto_pass": True}))
    family = person().sit(table, 0, 1, 2)
    family.wait_until(lambda _: not table.state(2)["own"]["auto_pass"])


def test_the_rivers_place_is_kept_in_the_open_and_the_other_stays_unsaid(table_at):
    def at_the_river(other):
        moves = f"1 lay:beach, 1 lay:{other}, 0 creature:lair, 1 ?keep"
        return table_at(not_alone(hunted(lays_two="river", discard=[3])), moves)

    table = at_the_river("jungle")
    drawing = draw(table, 0, 1)
    other = at_the_river("lair")
    assert drawing.replace(table.id, "") == draw(other, 0, 1).replace(other.id, "")
    assert re.findall('data-action="keep:(.*?)"', drawing) == ["lair", "jungle", "beach", "rover"]
    wish = {"decision": state_of(drawing)["decision"]}
    assert state_of(draw(table, 0, 1, taps=[["keep:beach"]], **wish))["canConfirm"]
    assert 'data-key="refusal"' in draw(table, 0, 1, taps=[["keep:rover"]], **wish)
