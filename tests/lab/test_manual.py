"""The examples of the manual, run as a reader would."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import spieltisch
from spieltisch.engine import records
from tests.cli import helpers

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_write_a_bot():
    bot, debugging = blocks("write-a-bot.md", "python")
    Path("mybot.py").write_text(bot)
    _, *command = shlex.split(blocks("write-a-bot.md", "sh")[0])
    gambler, _ = json.loads(helpers.spieltisch(*command, "--json").stdout)["bots"]
    assert gambler["name"] == "mybot:Gambler"
    assert gambler["win_rate"] > 0.5

    game = spieltisch.new_game("notre-dame", 2, seed=1)
    Path("notre-dame-fault-1.json").write_text(records.dumps(game.record()))
    chosen = subprocess.check_output([sys.executable, "-c", debugging], text=True)
    assert game.parse_action(chosen.strip()) in game.legal_actions(0)


def test_the_arena_from_python_gives_the_documented_keys(capsys):
    names = {}
    exec(blocks("arena.md", "python")[0], names)
    assert float(capsys.readouterr().out) > 0.5
    result, documented = names["result"], json.loads(blocks("arena.md", "json")[0])
    assert result.keys() == documented.keys()
    for key in ("bots", "time_per_move"):
        assert result[key][0].keys() == documented[key][0].keys()
