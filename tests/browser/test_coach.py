"""A hint during the game, and the review after it."""

from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.tables import exploring
from tests.coach.helpers import thrown_away
from tests.server.helpers import ok


def test_a_hint_is_followed_in_view_of_all_and_a_review_leads_to_the_position(person, server):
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
    page.locator(".review-seat summary").last.click()
    expect(page.locator(".review-pair").last).to_contain_text("Gespielt Aufgeben")
    anna.check(axe=True)
    page.locator('[data-do="show-position"]').last.click()
    expect(page.locator("#replay")).to_be_visible()
    anna.click("#step-forward")
    expect(page.locator("#prompt")).to_contain_text("Aufgeben")
