import re
import socket
import sys
import types
from pathlib import Path

import pytest
from starlette.requests import Request

import spieltisch
from spieltisch.cli import main
from spieltisch.server.api import context
from spieltisch.server.hosting import address
from spieltisch.server.settings import Settings
from tests.server.helpers import HERE, Process, new_table, ok, refused, until

COMPONENTS = Path(spieltisch.__file__).parent / "games/notre_dame/rules/components.toml"


def test_health_says_whether_the_database_answers(start, tmp_path):
    api = start()
    assert ok(api.get("/health")) == {"status": "ok", "version": spieltisch.__version__}
    with api.app.state.runtime.store._engine.begin() as connection:
        connection.exec_driver_sql("ALTER TABLE tables RENAME TO lost")
    refused(api.get("/health"), 503)


def test_metrics_count_what_happens(start):
    api = start()
    table = new_table(api)
    table.move(0)
    refused(table.act(0, "pass", 9), 409)
    with table.live() as line:
        line.next()
        lines = api.get("/metrics").text.splitlines()
    for metric in ("turns_total", "tables_created_total", "connections", "tables_in_memory"):
        assert f"spieltisch_{metric} 1.0" in lines
    assert 'spieltisch_requests_total{status="409"} 1.0' in lines


def test_players_cannot_read_the_metrics(api, start):
    refused(api.get("/metrics", headers={"X-Forwarded-For": "192.0.2.1"}), 403)
    refused(start(public_url="https://games.test").get("/metrics"), 403)
    guarded = start(metrics_token="sesame")
    refused(guarded.get("/metrics"), 403)
    assert guarded.get("/metrics", headers={"Authorization": "Bearer sesame"}).is_success


def test_the_api_page_shows_every_route_and_loads_nothing_from_elsewhere(api):
    page = api.get("/docs").text
    assert not [path for path in ok(api.get("/openapi.json"))["paths"] if path not in page]
    for link in re.findall(r'(?:href|src)="(.*?)"', page):
        assert f'id="{link[1:]}"' in page or link == "data:," or api.get(link).is_success
        assert "//" not in link


@pytest.mark.parametrize("path", ["/docs", "/api/games", "/nowhere"])
def test_every_answer_has_a_content_security_policy(api, path):
    headers = api.get(path).headers
    assert "default-src 'self';" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("settings", "asked_as", "expected"),
    [
        ({}, "localhost:8000", "http://localhost:8000"),
        ({"host": "0.0.0.0"}, "localhost:8000", "http://192.168.1.5:8000"),
        ({"host": "0.0.0.0"}, "[::1]:8000", "http://192.168.1.5:8000"),
        ({"host": "0.0.0.0"}, "0.0.0.0:8000", "http://192.168.1.5:8000"),
        ({"host": "0.0.0.0"}, "attic.local:8000", "http://attic.local:8000"),
        ({"public_url": "https://games.test/"}, "localhost:8000", "https://games.test"),
    ],
)
def test_links_never_name_localhost_once_others_may_come(monkeypatch, settings, asked_as, expected):
    thing = types.SimpleNamespace
    adapters = {"lo": "127.0.0.1", "docker0": "192.168.0.1", "a": "10.0.0.2", "b": "192.168.1.5"}
    found = [thing(nice_name=name, ips=[thing(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: found)
    app = thing(state=thing(runtime=thing(settings=Settings(**settings))))
    scope = {"type": "http", "path": "/", "headers": [(b"host", asked_as.encode())], "app": app}
    assert context.base_url(Request(scope)) == expected


def test_serve_takes_its_flags_and_opens_the_browser(tmp_path, monkeypatch):
    opened, browser, box = tmp_path / "opened", tmp_path / "browser", tmp_path / "box.toml"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    box.write_text(re.sub(r"(?m)^(monk *= *)\d", r"\g<1>1", COMPONENTS.read_text()))
    flags = [
        "--data",
        tmp_path / "kept",
        "--components",
        box,
        "--bot",
        "mine=tests.server.own_bots:Plain",
    ]
    with Process(tmp_path, "serve", *flags, browser=True) as server:
        until(lambda: opened.exists() and opened.read_text().strip() == server.url)
        table = new_table(server.api, seats=["human", "mine"])
        state = table.play(lambda state: state["view"]["phase"] == "actions")
        assert state["view"]["options"]["components"]["rats"]["monk"] == 1
        assert (state["talk"], state["table"]["seats"][1]["bot"]) == ([], "mine")
        assert "components" not in new_table(server.api, "not-alone").state()["view"]["options"]
        assert "--host 0.0.0.0" in server.output()
        assert server.output().count("interpreted") == (not spieltisch.COMPILED)
    assert (tmp_path / "kept").stat().st_mode & 0o077 == 0


@pytest.fixture
def mistake(tmp_path, capsys):
    def mistake(*flags):
        with pytest.raises(SystemExit) as stopped:
            main(
                ["serve", "--no-browser", "--port", "0", "--data", str(tmp_path), *map(str, flags)]
            )
        output, error = capsys.readouterr()
        assert (stopped.value.code, output, error.count("\n")) == (2, "", 1)
        return error

    return mistake


def test_a_port_in_use_is_a_clear_error(mistake):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in mistake("--port", port)
        assert f"Port {port} ist" in mistake("--port", port, "--lang", "de")


@pytest.mark.parametrize(
    ("flags", "english", "german"),
    [
        (["--port", 70_000], "Wrong setting port", "höchstens 65535"),
        (["--host", "ä" * 70], "Unknown host", "Unbekannter"),  # Too long to be looked up.
        (["--bot", "mine"], "NAME=module:Class", "Schreibe"),
        (["--bot", "mine=Plain"], "NAME=module:Class", "Schreibe"),
        (["--bot", "easy=tests.server.own_bots:Plain"], "easy is taken", "easy ist vergeben"),
        (["--bot", "mine=tests.server.own_bots:Missing"], "Cannot load the bot", "Der Bot"),
        (["--database", "mysql:///tables"], "postgresql://", "Schreibe die Datenbank"),
        (["--database", "tables"], "postgresql://", "Schreibe die Datenbank"),
        (["--database", "sqlite://"], "sqlite:///file", "Schreibe die Datenbank"),
        (["--database", "sqlite+odd:///tables"], "sqlite:///file", "Schreibe die Datenbank"),
        (["--database", f"sqlite:///{HERE}/bare.py"], "not a database", "keine Datenbank"),
        (["--database", f"sqlite:///{HERE}/none/tables"], "unable to open", "Ordner fehlt"),
        (["--components", "missing.toml"], "missing.toml", "missing.toml"),
        (["--public-url", "games.test"], "https://", "ohne Pfad"),
        (["--public-url", "https://[games"], "https://", "ohne Pfad"),
        (["--data", HERE / "bare.py"], "bare.py: File exists.", "bare.py: Die Datei"),
    ],
)
def test_a_wrong_flag_is_a_clear_error(mistake, flags, english, german):
    assert english in mistake(*flags, "--lang", "en")
    assert german in mistake(*flags, "--lang", "de")


def test_postgresql_without_its_extra_says_what_to_install(mistake, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    flags = "--database", f"postgresql:///tables?host={tmp_path}"
    assert 'run: pip install ".[postgres]"' in mistake(*flags)
    assert "braucht" in mistake(*flags, "--lang", "de")


def test_a_database_that_does_not_answer_is_named_without_its_password(mistake, tmp_path):
    error = mistake("--database", f"postgresql://ada:sesame@/tables?host={tmp_path}")
    assert "Cannot open the database" in error
    assert "sesame" not in error


@pytest.mark.parametrize(
    ("name", "value", "english", "german"),
    [
        ("MAX_TABLES", "many", "valid integer", "ganze Zahl"),
        ("MAX_TABLES", "0", "greater than or equal to 1.", "mindestens 1 "),
        ("BOT_SECONDS", "long", "valid number", "eine Zahl"),
        ("BOT_SECONDS", "0", "greater than 0.", "größer als 0 "),
        ("RATE_LIMIT", "perhaps", "valid boolean", "true oder false"),
        ("BOTS", "mine", "as JSON", "als JSON"),
        ("BOTS", "[]", "as JSON", "als JSON"),
        ("BOTS", '{"mine": 1}', "as JSON", "als JSON"),
    ],
)
def test_a_wrong_variable_is_named(mistake, monkeypatch, name, value, english, german):
    monkeypatch.setenv(f"SPIELTISCH_{name}", value)
    for language, cause in (("en", english), ("de", german)):
        error = mistake("--lang", language)
        assert f"(SPIELTISCH_{name})" in error
        assert cause in error


def test_the_manual_lists_every_setting():
    manual = (HERE / "../../docs/hosting.md").read_text()
    assert not [
        name for name in Settings.model_fields if f"SPIELTISCH_{name.upper()}`" not in manual
    ]
