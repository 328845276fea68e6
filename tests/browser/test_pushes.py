"""A page's socket brings the drawing of a change."""

import gzip
import json
import random
from contextlib import contextmanager

import pytest

from spieltisch.server.clock import Clock
from spieltisch.server.limits import Rate, Throttle
from spieltisch.server.settings import Settings
from spieltisch.web import page_feed
from spieltisch.web.app import create_app
from tests.browser.tables import play_script
from tests.browser.test_drawings import draw
from tests.browser.test_secrets import TO_THE_WINDOW
from tests.browser.test_updates import SHOWN, applied, requests_of, settled
from tests.games.not_alone.rules.helpers import hunted, not_alone
from tests.server.helpers import PATIENCE, client, new_table, ok, serving


class Page:
    def __init__(self, table, line):
        self.table, self.line = table, line
        self.key, self.base, self.lines = line.next()["line"], "", []

    def ask(self, *seats, **wish):
        tokens = ",".join(map(self.table.token, seats))
        url = f"/web/tables/{self.table.id}/patch?base={self.base}&line={self.key}"
        headers = {"Authorization": f"Bearer {tokens}"} if tokens else {}
        return self.apply(ok(self.table.api.post(url, json=wish, headers=headers)))

    def apply(self, patch):
        self.base, self.lines = patch["id"], applied(patch, self.lines)
        return patch

    def hear(self):
        message = self.line.socket.recv(PATIENCE)
        return json.loads(message if isinstance(message, str) else gzip.decompress(message))


@contextmanager
def page_at(table, seat):
    with table.live(seat, area="web") as line:
        yield Page(table, line)


@pytest.fixture
def no_lull(monkeypatch):
    monkeypatch.setattr(page_feed, "LULL", 0)


@pytest.mark.usefixtures("no_lull")
@pytest.mark.parametrize("game", ["not-alone", "notre-dame"])
@pytest.mark.parametrize("seats", [(1,), ()])
def test_after_each_move_the_pushed_drawing_is_a_fresh_one(own_api, game, seats):
    table, rng = new_table(own_api, game, ["human"] * 3), random.Random(4)
    seat = seats[0] if seats else None
    with page_at(table, seat) as page:
        page.ask(*seats, confirm=False)
        for _ in range(40):
            if (before := table.state(seat, since=10**6))["is_over"]:
                break
            table.move(before["to_act"][0], rng.choice)
            if table.state(seat, since=10**6)["update"] != before["update"]:
                heard = page.hear()
                assert heard["base"] == page.base
                page.apply(heard["patch"])
            assert "\n".join(page.lines) == draw(table, *seats, confirm=False)


@pytest.mark.usefixtures("no_lull")
def test_a_request_that_crosses_a_push_still_gets_only_what_has_changed(own_api):
    table = new_table(own_api, "notre-dame")
    with page_at(table, 1) as page:
        whole = page.ask(1)
        table.move(0)
        assert "patch" in page.hear()
        assert len(str(page.ask(1))) < len(str(whole)) / 4
        assert "\n".join(page.lines) == draw(table, 1)


@pytest.mark.usefixtures("no_lull")
@pytest.mark.parametrize(("seat", "asking"), [(None, [1]), (0, [1]), (0, [0, 1])])
def test_a_socket_is_sent_no_drawing_of_another_seat(own_api, seat, asking):
    table = new_table(own_api, "notre-dame")
    with page_at(table, seat) as page:
        page.ask(*asking)
        table.move(0)
        assert page.hear().keys() == {"update", "present", "line"}


@pytest.mark.usefixtures("no_lull", "same_moment")
@pytest.mark.parametrize("seats", [(), (0,), (2,)])
def test_games_that_differ_in_one_seats_secrets_push_the_same_to_all_others(table_at, seats):
    def pushes(card, place):
        table, sent = table_at(not_alone(hunted(card, discard=[4]), hunted())), []
        with page_at(table, seats[0] if seats else None) as page:
            page.ask(*seats)
            for move in TO_THE_WINDOW.replace("river", place).split(", "):
                play_script(table, move)
                heard = page.hear()
                sent.append(str([heard["update"], heard["patch"]["lines"]]).replace(table.id, ""))
        return sent

    assert pushes("vortex", "river") == pushes("gate", "jungle")


def test_of_changes_that_follow_each_other_at_once_a_page_is_only_told(own_api, monkeypatch):
    table = new_table(own_api, "notre-dame")
    with page_at(table, 1) as page:
        page.ask(1)
        for lull, is_pushed in [(0, True), (600, False)]:
            monkeypatch.setattr(page_feed, "LULL", lull)
            table.move(table.state()["to_act"][0])
            assert ("patch" in page.hear()) == is_pushed


@pytest.mark.usefixtures("no_lull")
def test_past_its_rate_an_address_is_only_told(tmp_path):
    app = create_app(Settings(data=tmp_path), Clock())
    app.state.open_pages.pushes = Throttle(Rate(0.001, 1), Clock(), enabled=True)
    with serving(app) as url, client(url) as api:
        table = new_table(api, "notre-dame")
        with page_at(table, None) as page:
            page.ask()
            for seat, is_pushed in enumerate([True, False]):
                table.move(seat)
                assert ("patch" in page.hear()) == is_pushed


def test_anothers_move_shows_without_a_request_and_leaves_the_draft(server, person):
    table = new_table(server.api, "notre-dame", ["human"] * 3)
    player = settled(person().sit(table, 0))
    player.tap(player.glance()["actions"][0])
    asked = requests_of(player)
    table.move(1)
    player.wait_until(lambda _: player.page.locator(".bar-seats .is-due").count() == 2)
    assert asked == []
    assert not player.click("#confirm")["due"]


def test_a_page_that_has_missed_a_push_catches_up_with_the_next(server, person):
    table, player, lost = new_table(server.api, "notre-dame", ["human"] * 3), person(), []

    def lose_the_first_push(socket):
        def hear(message):
            is_lost = isinstance(message, bytes) and not lost
            (lost.append if is_lost else socket.send)(message)

        socket.connect_to_server().on_message(hear)

    player.page.route_web_socket("**/live", lose_the_first_push)
    settled(player.sit(table, 0))
    table.move(1)
    player.wait_until(lambda _: lost)
    player.page.wait_for_timeout(200)
    table.move(2)
    player.wait_until(lambda _: player.page.locator(".bar-seats .is-due").count() == 1)
    assert player.page.evaluate(SHOWN) == person().sit(table, 0).page.evaluate(SHOWN)


def test_a_browser_that_cannot_decompress_fetches_its_drawings(server, person):
    table, player = new_table(server.api, "notre-dame", ["human"] * 3), person()
    player.page.add_init_script("delete window.DecompressionStream")
    asked = requests_of(settled(player.sit(table, 0)))
    table.move(1)
    player.wait_until(lambda _: player.page.locator(".bar-seats .is-due").count() == 2)
    assert asked == ["patch"]
