import io

import pytest

import spieltisch
from spieltisch.bots.base import RandomBot
from spieltisch.cli.terminal_game import TerminalGame
from spieltisch.i18n.language import language


class Talker(RandomBot):
    def say(self, seen):
        self.heard = seen.talk()
        return "going:beach"


def test_the_terminal_shows_what_bots_say_once_and_gives_hints(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("pass\nh\nq\n"))
    game, bots = spieltisch.new_game("not-alone", players=3, seed=1), {1: Talker(), 2: Talker()}
    with pytest.raises(EOFError):
        TerminalGame(game, bots, ["Anna", "Ben", "Cleo"], language("en")).play()
    shown = capsys.readouterr().out
    assert shown.count("Ben: I’m going to the Beach.") == 1
    assert {"seat": 1, "phrase": "going:beach", "round": 1} in bots[2].heard
    assert "Steps to go: Rescue 14, Assimilation 8." in shown
    assert "Winning chance" in shown
