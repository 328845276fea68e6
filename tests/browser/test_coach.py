"""A hint during the game, and the review after it."""

import pytest
from playwright.sync_api import expect

import spieltisch
from tests.browser.people import DESKTOP, PHONE, play
from tests.browser.tables import exploring
from tests.coach.helpers import detour, thrown_away
from tests.server.helpers import Process, ok


def test_a_hint_is_followed_in_view_of_all_and_a_review_keeps_its_answer_back(person, server):
    table = exploring(server.api)
    anna = person(width=PHONE, language="de").sit(table, 1)
    page = anna.page
    anna.click("#hint")
    expect(page.locator("#hint-sheet")).to_contain_text("Wie oft")
    anna.check(axe=True)
    advised = page.locator(".coach-move").first.get_attribute("value").split()
    anna.click(".coach-move")
    assert page.evaluate("JSON.parse(table.dataset.state).steps") == advised
    assert "einen Tipp geholt" in anna.text("#pane-talk")
    anna.click("#undo")
    expect(page.locator("#hint")).to_be_visible()
    ok(table.send("PATCH", "", "creator", {"hints": False}))
    expect(page.locator("#hint")).to_have_count(0)

    opened = ok(server.api.post("/api/records", json=thrown_away().record()))
    page.goto(f"/t/{opened['id']}")
    anna.click("#review")
    expect(page.locator("#review-sheet[data-ready] .chart-curve")).to_have_count(2)
    page.locator(".review-seat > summary").last.click()
    expect(page.locator(".review-pair").last).to_be_hidden()
    page.get_by_text("Lösung zeigen").last.click()
    expect(page.locator(".review-pair").last).to_contain_text("Gespielt Aufgeben")
    anna.check(axe=True)


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_a_mistake_is_retried_as_it_was_seen_and_played_on_from(person, server, width):
    ben = person(width=width)
    page, record = ben.page, thrown_away().record() | {"names": ["Cora", "Ben"]}
    lost = ok(server.api.post("/api/records", json=record))["id"]
    page.goto(f"/t/{lost}")
    ben.click("#review")
    expect(page.locator("#review-sheet[data-ready]")).to_be_visible()
    page.locator(".review-seat > summary").last.click()
    page.locator('[data-do="show-position"]').last.click()
    expect(page.locator("#prompt")).to_contain_text("Ben: ")
    expect(page.locator("#verdict")).to_contain_text("Played in the game: Give up")
    expect(page.locator("#hand")).to_contain_text("Amplifier")
    ben.tap("give-up")
    expect(page.locator("#verdict")).to_contain_text("There is something better")
    expect(page.locator("#retry .review-pair")).to_have_count(0)
    ben.click("#answer")
    expect(page.locator("#retry .review-pair")).to_contain_text("Better")
    better = page.locator('[aria-pressed="true"][data-action]').first.get_attribute("data-action")
    ben.tap("give-up")
    ben.tap(better)
    expect(page.locator("#verdict")).to_contain_text("a good move")
    ben.check(axe=True)

    ben.click("#fork")
    expect(page.locator("#fork-form select").last).to_have_value("human")
    ben.check(axe=True)
    page.locator("#fork-form .primary").dblclick()
    page.wait_for_url(lambda url: lost not in url)
    assert "give-up" in ben.wait_for_turn()["actions"]
    play(ben)


def test_an_unfinished_record_is_resumed(person, server):
    game, player = spieltisch.new_game("notre-dame", 2, 1), person()
    game.apply(0, game.legal_actions(0)[0])
    saved = ok(server.api.post("/api/records", json=game.record()))["id"]
    player.page.goto(f"/t/{saved}")
    player.click("#fork")
    player.page.locator("#fork-form .primary").click()
    player.page.wait_for_url(lambda url: saved not in url)
    assert set(player.wait_for_turn()["actions"]) == {*map(game.action_name, game.legal_actions(1))}


def test_a_lost_game_leaves_a_puzzle_that_outlasts_a_restart(tmp_path, person):
    def retry(action):
        expect(page.locator("#verdict")).to_contain_text("Find something better")
        ana.tap(action)

    with Process(tmp_path, "serve", pass_seconds=0) as first:
        ana = person(first.url, width=PHONE)
        page, source = ana.page, ok(first.api.post("/api/records", json=detour().record()))["id"]
        page.goto(f"/t/{source}")
        ana.click("#fork")
        page.locator("#fork-form .primary").click()
        page.wait_for_url(lambda url: source not in url)
        ana.wait_for_turn()
        ana.tap("move:rover")
        ana.click('[data-do="confirm"]')
        play(ana)
        lost = page.url
        ana.click("#review")
        expect(page.locator("#review-sheet[data-ready] .review-habits")).to_have_count(2)
        ana.check(axe=True)
        ana.click('[data-do="show-position"]')
        page.reload()
        retry("move:rover")
        expect(page.locator('[data-action="move:rover"][data-verdict="played"]')).to_be_visible()
        expect(page.locator('[data-verdict="better"]')).to_have_count(0)
        ana.tap("move:river")
        expect(page.locator('[data-action="move:river"][data-verdict="better"]')).to_be_visible()
        expect(page.locator("#puzzle-kept")).to_be_visible()
        ana.check(axe=True)
        ana.click("#fork")
        page.locator("#fork-form .primary").click()
        page.wait_for_url(lambda url: url != lost)
        assert "move:river" in ana.wait_for_turn()["actions"]
        page.goto("about:blank")
    with Process(tmp_path, "serve", port=first.api.base_url.port):
        page.goto("/")
        page.locator("#your-puzzles summary").click()
        ana.check(axe=True)
        page.locator("#your-puzzles a").click()
        retry("move:river")
        expect(page.locator("#verdict")).to_contain_text("a good move")
        page.goto("/")
        expect(page.locator("#new-table")).to_be_visible()
        expect(page.locator("#your-puzzles")).to_have_count(0)
        page.goto("about:blank")
