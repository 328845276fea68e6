import io
import json
import socket

import pytest

from spieltisch import replay
from spieltisch.cli import main
from tests.cli.helpers import check_refused, spieltisch
from tests.contract.helpers import in_every_game

ALWAYS_THE_FIRST = "1\n" * 2000


@in_every_game
def test_two_people_play_a_whole_game_and_its_record_replays(name, tmp_path):
    file = tmp_path / "game.json"
    seats = ("--seats", "human, easy, human")
    played = spieltisch("play", name, *seats, "--seed", 1, "--record", file, typed=ALWAYS_THE_FIRST)
    assert played.returncode == 0
    assert "Hand over to Player 3" in played.stdout
    game = replay(json.loads(file.read_text()))
    assert game.is_over
    shown = spieltisch("replay", file)
    assert shown.returncode == 0
    assert "not finished" not in shown.stdout


def test_a_wrong_answer_is_asked_again_and_leaving_keeps_the_record(tmp_path):
    file = tmp_path / "game.json"
    played = spieltisch("play", "notre-dame", "--record", file, typed="99\nhire:monk\n1\n")
    assert played.stdout.count("> Type a number from 1 to 3") == 1
    assert "You left the game" in played.stdout
    assert [seat for seat, _ in json.loads(file.read_text())["moves"]].count(0) == 1
    assert "not finished" in spieltisch("replay", file).stdout


def test_the_news_and_how_to_answer_stand_next_to_the_first_question():
    before_the_prompt = spieltisch("play", "notre-dame", "--seed", 3).stdout.partition("\n> ")[0]
    in_sight = "\n".join(before_the_prompt.splitlines()[-23:])
    assert "Player 1 draws" in in_sight
    assert "h for a hint, or q to leave" in in_sight


@pytest.mark.parametrize(("seats", "is_asked"), [("human,easy", False), ("human,human", True)])
def test_a_question_with_one_answer_is_asked_only_among_people(
    seats, is_asked, monkeypatch, capsys
):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * 20))
    with pytest.raises(SystemExit):
        main(["play", "not-alone", "--seats", seats, "--seed", "3", "--lang", "en"])
    assert ("1  Play no card\n>" in capsys.readouterr().out) == is_asked


def test_the_terminal_follows_the_system_language():
    assert "Du hast das Spiel" in spieltisch("play", "not-alone", LANGUAGE="de_DE").stdout


def test_a_record_never_overwrites_a_file(tmp_path):
    file = tmp_path / "game.json"
    file.write_text("precious")
    check_refused(spieltisch("play", "not-alone", "--record", file), "File exists")
    assert file.read_text() == "precious"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play chess", "not-alone, notre-dame"),
        ("play notre-dame --seats human", "2, 3, 4 or 5 players"),
        ("play notre-dame --seats human,clever", "Unknown bot 'clever'"),
        ("play notre-dame --seats human,nowhere:Bot", "No module named 'nowhere'"),
        ("play notre-dame --seed x", "--seed"),
        ("play notre-dame --components missing.toml", "missing.toml"),
        ("play not-alone --option board=c", "'a', 'b'"),
        ("replay missing.json", "missing.json: No such file"),
        ("replay pyproject.toml", "not valid JSON"),
        ("replay pyproject.toml --lang de", "Diese Datei ist beschädigt"),
        ("dance", "No such command"),
    ],
)
def test_a_mistake_gets_one_line(command, cause):
    check_refused(spieltisch(*command.split()), cause)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play schach", "Das Spiel 'schach' gibt es nicht"),
        ("play notre-dame --seats human", "für 2 bis 5 Personen"),
        ("play notre-dame --seats mensch,easy", "Zur Wahl stehen: human, random"),
        ("play not-alone --option board=c", "die Optionen board=a|b, expert=false|true"),
        ("play notre-dame --option board=a", "Diese Option hat das Spiel nicht"),
        ("play not-alone --record .", "gibt es schon"),
        ("serve --bot mine", "NAME=modul:Klasse"),
        ("play notre-dame --components box.toml", "Straßenliste 3: Eine Straße ist eine Liste"),
        ("replay fehlt.json", "fehlt.json: Die Datei"),
        ("serve --data . --port {taken}", "ist belegt"),
    ],
)
def test_a_usual_mistake_is_named_in_german(command, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "box.toml").write_text("[streets]\n3 = [[]]")
    with socket.create_server(("127.0.0.1", 0)) as other, pytest.raises(SystemExit, match="2"):
        main([*command.format(taken=other.getsockname()[1]).split(), "--lang", "de"])
    assert cause in capsys.readouterr().err


def test_help_is_german_too(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["serve", "--lang=de", "--help"])
    assert "Öffnet keinen Browser." in capsys.readouterr().out
