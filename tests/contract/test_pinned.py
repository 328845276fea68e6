"""What programs rely on, as release 0.1.0 gave it. The pinned files are never rewritten.

Later actions and observation fields come after these, so only the released part is compared.
"""

import hashlib
import json
from pathlib import Path

import pytest

import spieltisch
from spieltisch.games import find_title

PINNED = {
    path.stem: json.loads(path.read_text("utf-8"))
    for path in sorted((Path(__file__).parent / "pinned").glob("*.json"))
}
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
