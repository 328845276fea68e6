"""Several seats on one device, and one table on several."""

from playwright.sync_api import expect

from tests.browser.people import PHONE, play
from tests.browser.tables import WITHOUT_CARDS, exploring
from tests.server.helpers import new_table


def test_a_shared_device_needs_one_hand_over_a_person_in_a_round_without_cards(server, person):
    table = new_table(server.api, "not-alone", ["human"] * 3)
    family = person(width=PHONE, language="de").sit(table, 0, 1, 2)
    family.choose = WITHOUT_CARDS
    checked = set()

    def watch(_, now):
        if now["looking"] is None:
            assert not [a for a in now["actions"] if a.startswith(("hunt:", "survival:", "lay:"))]
        for screen in {"lift", "nobody"}.intersection(now["buttons"]) - checked:
            checked.add(screen)
            assert family.page.locator("#hand").count() == 0
            family.check(axe=True)

    play(family, stop=lambda: table.state()["view"]["round"] == 2, watch=watch)
    assert checked == {"lift", "nobody"}
    assert family.taps.count("lift") == 3
    assert family.taps.count("nobody") <= 4


def test_the_curtain_falls_again_after_a_move_and_after_a_reload(server, person):
    table = new_table(server.api, "notre-dame", ["human"] * 2, names=["Anna", "Ben"])
    pair = person().sit(table, 0, 1)
    assert pair.text("#prompt") == "Hand the device to Anna."
    card = pair.click("#lift")["actions"][0]
    pair.tap(card)
    pair.page.reload()
    assert pair.glance()["actions"] == []
    assert pair.click("#lift")["steps"] == [card]
    assert pair.click("#confirm")["actions"] == []
    assert pair.text("#prompt") == "Hand the device to Ben."


def test_unnamed_people_on_one_device_keep_their_names_when_they_change_seats(person):
    pair = person(width=PHONE)
    pair.set_table("not-alone", ["human", "human"], special=1).locator("[data-start]").click()
    expect(pair.page.locator(".bar-seats li")).to_contain_text(["Player 2", "Player 1"])


def test_a_big_screen_shows_the_board_and_a_phone_the_hand(server, person):
    table = exploring(server.api)
    screen = person().sit(table, 1, query="?view=screen")
    phone = person(width=PHONE).sit(table, 1, query="?view=hand")
    assert screen.glance()["seat"] is None
    assert screen.page.locator("#hand").count() == 0
    assert phone.page.locator("#board *").count() == 0
    screen.check(axe=True)
    phone.check(axe=True)
    phone.tap("lay:beach")
    phone.click("#confirm")
    expect(screen.page.locator("#prompt")).to_have_text("Waiting for Player A.")


def test_table_talk_reaches_everybody_and_stays_text(server, person):
    table = exploring(server.api)
    anna, watcher = person(width=PHONE).sit(table, 1), person(language="de").sit(table)
    attack = "<b>Zoë</b><img src=x onerror=alert(1)>"
    anna.click('[data-do="pane"][value="talk"]')
    anna.page.locator("#say input").fill(attack)
    anna.page.keyboard.press("Enter")
    expect(anna.page.locator("#say input")).to_have_value("")
    anna.page.get_by_role("button", name="going to the Beach").click()

    lines = watcher.page.locator(".talk li")
    expect(lines).to_have_count(2)
    expect(lines.first).to_contain_text(attack)
    expect(lines.last).to_contain_text("Strand")
    assert watcher.page.locator(".talk img, .toast img, #say").count() == 0
    anna.check(axe=True)
