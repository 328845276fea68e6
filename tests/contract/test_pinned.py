"""What programs rely on, as release 0.1.0 gave it. The pinned files are never rewritten.

Later actions and observation fields come after these, so only the released part is compared.
"""

import hashlib
import importlib
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import spieltisch
from spieltisch.games import find_title

FOLDER = Path(__file__).parent / "pinned"
EXAMPLES = dict(
    re.findall(
        r"## (\S+)\s+```python\n(.*?)```", (FOLDER / "examples.txt").read_text("utf-8"), re.S
    )
)
PINNED = {path.stem: json.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.json"))}
GAMES = [
    pytest.param(name, game, id=f"{name}-{game['players']}-{game['bot']}-{game['seed']}")
    for name, pinned in PINNED.items()
    for game in pinned["games"]
]


def digests(name, players, seed, options, bot, size):
    game = spieltisch.new_game(name, players=players, seed=seed, **options)
    chooser = spieltisch.make_bot(bot, seed=seed)
    found = {part: hashlib.sha256() for part in ("actions", "observations", "views", "samples")}

    def add(part, data):
        found.setdefault(part, hashlib.sha256()).update(json.dumps(data, sort_keys=True).encode())

    while not game.is_over:
        seat, other = game.to_act[0], (game.to_act[0] + 1) % players
        add("actions", game.legal_actions(seat))
        for each in (seat, other):
            found["observations"].update(game.observation(each)[:size].astype("uint8").tobytes())
        add("views", [game.view(seat), game.view(None)])
        add("samples", game.seen_by(seat).sample(seed).position())
        game.apply(seat, chooser.choose(game.seen_by(seat)))
    add("record", game.record())
    add("events", [game.events(seat) for seat in (*range(players), None)])
    return {part: digest.hexdigest()[:12] for part, digest in found.items()}


@pytest.mark.parametrize("name", PINNED)
def test_actions_keep_their_numbers(name):
    released = PINNED[name]["actions"]
    assert list(find_title(name).action_names[: len(released)]) == released


@pytest.mark.parametrize("name", PINNED)
def test_observation_fields_keep_their_places(name):
    for players, released in PINNED[name]["fields"].items():
        fields = find_title(name).observation_fields(int(players))
        assert " ".join(f"{each.name}:{each.size}" for each in fields).startswith(released)


@pytest.mark.parametrize(("name", "game"), GAMES)
def test_a_seeded_game_is_dealt_shown_and_observed_as_released(name, game):
    settings = {key: value for key, value in game.items() if key != "digests"}
    assert digests(name, **settings) == game["digests"]


@pytest.mark.parametrize("page", EXAMPLES)
def test_the_released_manuals_example_runs(page, tmp_path):
    subprocess.run([sys.executable, "-c", EXAMPLES[page]], cwd=tmp_path, check=True)


def test_the_title_is_where_the_released_manual_says():
    title = importlib.import_module("spieltisch.games.not_alone.title").TITLE
    assert title.observation_fields(4)[0][:2] == ("seat", 4)
