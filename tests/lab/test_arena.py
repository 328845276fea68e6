"""`spieltisch arena` and `run_arena`, when all goes well and when the user errs."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import spieltisch
from spieltisch.lab import run_arena
from tests.cli.helpers import check_refused
from tests.lab.bots import Diarist
from tests.lab.helpers import OWN, run, untimed

DUEL = ("arena", "notre-dame", "--bots", "random,random", "--jobs", 0)


def saved(folder):
    return [json.loads(path.read_text()) for path in sorted(Path(folder).iterdir())]


def draws(record):
    return [card for seat, card in record["moves"] if seat == "chance"]


@pytest.mark.parametrize("game", spieltisch.game_names())
def test_the_seed_decides_the_games_and_the_number_of_jobs_does_not(capfd, game):
    def play(seed, jobs):
        command = ("arena", game, "--bots", "easy,random", "--games", 5, "--json", "--seed", seed)
        done = run(capfd, *command, "--jobs", jobs, "--records", f"{seed}-{jobs}")
        return untimed(json.loads(done.stdout)), saved(f"{seed}-{jobs}")

    assert play(seed=3, jobs=0) == play(seed=3, jobs=2)
    assert play(seed=4, jobs=0)[1] != saved("3-0")


def test_a_bot_that_ignores_its_seed_and_prints_spoils_nothing(capfd):
    for jobs in (1, 2):
        command = ("arena", "notre-dame", "--bots", f"{OWN}Unseeded,random", "--games", 4)
        done = run(capfd, *command, "--json", "--jobs", jobs, "--records", jobs)
        assert json.loads(done.stdout)["games"] == 4
        assert "thinking" in done.stderr
    assert saved("1") == saved("2")


def test_records_replay_to_the_wins_that_are_reported(capfd):
    command = ("arena", "not-alone", "--bots", "easy,random", "--games", 10, "--jobs", 0)
    result = json.loads(
        run(capfd, *command, "--json", "--records", "out", "--option", "board=b").stdout
    )
    records = saved("out")
    winners = [record["bots"][spieltisch.replay(record).winners[0]] for record in records]
    assert [record["bots"][0] for record in records] == ["easy", "random"] * 5
    assert {record["options"]["board"] for record in records} == {"b"}
    assert [(bot["name"], bot["win_rate"]) for bot in result["bots"]] == [
        (name, winners.count(name) / 10) for name in ("easy", "random")
    ]


def test_a_rotation_shares_its_deal(capfd):
    run(capfd, *DUEL, "--games", 4, "--records", "out")
    first, second, third, fourth = saved("out")
    assert draws(first) == draws(second) != draws(third) == draws(fourth)
    assert first["moves"] != second["moves"]


def test_fixed_seats_get_a_new_deal_each_game(capfd):
    command = ("arena", "notre-dame", "--bots", f"{OWN}First,random", "--games", 2, "--jobs", 0)
    run(capfd, *command, "--no-rotate", "--records", "out")
    first, second = saved("out")
    assert first["bots"] == second["bots"]
    assert draws(first) != draws(second)


def test_components_reach_the_games(capfd):
    Path("box.toml").write_text("[rats]\nmonk = 3\n")
    run(capfd, *DUEL, "--games", 1, "--components", "box.toml", "--records", "out")
    assert saved("out")[0]["options"]["components"]["rats"]["monk"] == 3


def test_records_are_never_replaced(capfd):
    run(capfd, *DUEL, "--games", 1, "--records", "out")
    before = saved("out")
    check_refused(run(capfd, *DUEL, "--games", 1, "--records", "out", "--seed", 1), "already holds")
    assert saved("out") == before


def test_a_bot_is_built_for_each_game_and_seat_and_hears_the_talk(monkeypatch):
    monkeypatch.setattr(Diarist, "built", [])
    run_arena("notre-dame", [f"{OWN}Diarist"] * 2, 2)
    assert [bot.seats for bot in Diarist.built] == [{0}, {1}, {0}, {1}]
    assert len({bot.seed for bot in Diarist.built}) == 4
    once_a_round = [{"seat": 0, "phrase": "hello", "round": number} for number in range(1, 10)]
    assert [bot.heard for bot in Diarist.built] == [once_a_round] * 4


def test_the_table_shows_sides_times_and_an_uneven_rotation(capfd, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    done = run(capfd, "arena", "not-alone", "--bots", "easy,random", "--games", 3, "--jobs", 0)
    for words in ("The Creature", "Hunted", "95% interval", "Worst move", " ms", "multiple of 2"):
        assert words in done.stdout
    assert "3/3" in done.stderr


def test_the_table_speaks_german_and_the_json_does_not(capfd):
    command = ("arena", "not-alone", "--bots", "easy,random", "--games", 2, "--jobs", 0, "--lang")
    table = run(capfd, *command, "de").stdout
    assert "Das Wesen" in table
    assert re.search(r"\d,\d\s% bis \d", table)
    german, english = (json.loads(run(capfd, *command, x, "--json").stdout) for x in ("de", "en"))
    assert untimed(german) == untimed(english)


def test_a_script_needs_no_main_guard():
    Path("script.py").write_text(
        "from spieltisch.lab import run_arena\n"
        "print(run_arena('notre-dame', ['random', 'random'], 4, jobs=2)['games'])"
    )
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "4\n"


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (("--bots", "random"), "2, 3, 4 or 5 players"),
        (("--bots", "random,clever"), "Unknown bot 'clever'"),
        (("--bots", "random,nowhere:Bot"), "No module named 'nowhere'"),
        (("--bots", f"random,{OWN}Broken"), "no weights"),
        (("--bots", "random,strong:missing.npz"), "spieltisch: Cannot read missing.npz"),
        (("--games", 0), "1 or more"),
        (("--jobs", -1), "number of jobs"),
        (("--move-timeout", 0), "more than 0"),
        (("--move-timeout", "nan"), "more than 0"),
        (("--option", "board=b"), "option 'board'"),
        (("--components", "missing.toml"), "missing.toml"),
    ],
)
def test_a_mistake_gets_one_line(capfd, mistake, cause):
    done = run(capfd, *DUEL, *mistake)
    check_refused(done, cause)
    assert not done.stdout
    german = run(capfd, *DUEL, *mistake, "--lang", "de")
    check_refused(german, "spieltisch: ")
    assert german.stderr != done.stderr
    assert not any(Path().iterdir())


def test_the_plain_arena_needs_no_extra():
    without_extras = (
        "import sys; sys.modules.update(matplotlib=None, scipy=None, distributed=None, dask=None);"
        "from spieltisch.cli import main; main()"
    )
    command = [sys.executable, "-c", without_extras, *map(str, DUEL), "--games", "2", "--json"]
    assert json.loads(subprocess.check_output(command))["complete"]


@pytest.mark.parametrize(
    ("command", "extra"),
    [((*DUEL, "--cluster", "tcp://127.0.0.1:1"), "cluster"), (("balance", "notre-dame"), "lab")],
)
def test_a_missing_extra_says_how_to_install_it(capfd, monkeypatch, command, extra):
    monkeypatch.setattr("spieltisch.lab.extras.find_spec", lambda module: None)
    check_refused(run(capfd, *command), f'pip install ".[{extra}]"')
