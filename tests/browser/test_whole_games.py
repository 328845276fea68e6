"""Two people and bots play each title to its end, at its full seat count, by clicking.

Between them the four people use both screen sizes in both languages.
"""

from playwright.sync_api import expect

from tests.browser.people import DESKTOP, HOME_NETWORK, PHONE, play
from tests.server.helpers import TableClient

MARKUP = "<b>Zoë</b>"


class Inspector:
    """Checks each kind of screen when a person first meets it."""

    def __init__(self, axe_runs=2):
        self.met = {}
        self.axe_runs = axe_runs

    def __call__(self, person, now):
        met = self.met.setdefault(person, set())
        verbs = frozenset(action.partition(":")[0] for action in now["actions"])
        kind = (verbs, "confirm" in now["buttons"])
        if now["status"] == "playing" and now["due"] and kind not in met:
            met.add(kind)
            person.check(axe=len(met) <= self.axe_runs)


def play_out(server, host, guest, game, players, special=None):
    kinds = ["human", "open", *["easy"] * (players - 2)]
    host.set_table(game, kinds, "Anna", special).locator("[data-start]").click()
    link = host.page.locator("#table-link").input_value()
    assert link.startswith(host.url)
    guest.join(link, MARKUP)
    inspector = Inspector()
    play(host, guest, watch=inspector, stop=lambda: len(host.taps + guest.taps) > 30)
    for person in (host, guest):
        if person.glance()["status"] == "playing":
            person.switch_confirm_off()
        person.sit_back()
    play(host, guest, watch=inspector)

    state = TableClient(server.api, link.rpartition("/")[2], []).state()
    assert state["is_over"]
    assert len(state["view"]["seats"]) == players
    for person in (host, guest):
        now = person.glance()
        has_won = now["seat"] in state["winners"]
        cheer = {"en": "You win!", "de": "Du gewinnst!"}[person.language]
        assert (person.text(".verdict h2").strip() == cheer) == has_won
        assert now["own"]["moves_made"] >= 3
        assert len(inspector.met[person]) >= 2
        expect(person.page.locator(".chart polyline").first).to_be_attached()
        assert MARKUP in person.text("#table")
        assert person.page.locator("b", has_text="Zoë").filter(has_not_text="<b>").count() == 0
        person.check(axe=True)
    return state


def test_notre_dame_with_five_seats(server, person):
    host, guest = person(width=DESKTOP, language="en"), person(width=PHONE, language="de")
    state = play_out(server, host, guest, "notre-dame", 5)
    prestige = sorted(seat["prestige"] for seat in state["view"]["seats"])
    assert sorted(map(int, host.page.locator(".scores tfoot td").all_inner_texts())) == prestige


def test_not_alone_with_seven_seats_over_plain_http_in_a_home_network(server, person):
    url = server.url.replace("127.0.0.1", HOME_NETWORK)
    host = person(url, width=DESKTOP, language="de")
    guest = person(url, width=PHONE, language="en")
    state = play_out(server, host, guest, "not-alone", 7, special=0)
    assert state["table"]["seats"][0]["name"] == "Anna"
    assert guest.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
