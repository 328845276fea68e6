import random

import pytest

import spieltisch
from spieltisch.games import find_title

TABLES = [(name, n) for name in spieltisch.game_names() for n in find_title(name).player_counts]
at_every_table = pytest.mark.parametrize(("name", "players"), TABLES)
in_every_game = pytest.mark.parametrize("name", spieltisch.game_names())


def dealt(name, players, seed):
    """A new game, with options chosen by the seed."""
    rng = random.Random(seed)
    options = {key: rng.choice(values) for key, values in find_title(name).choices.items()}
    return spieltisch.new_game(name, players=players, seed=seed, **options)


def random_moves(game, seed):
    """Plays to the end. Yields each move before it is made."""
    rng = random.Random(seed)
    for _ in range(5000):
        if game.is_over:
            return
        seat = rng.choice(game.to_act)
        action = rng.choice(game.legal_actions(seat))
        yield seat, action
        game.apply(seat, action)
    pytest.fail("The game does not end.")


def finished(game, seed):
    for _ in random_moves(game, seed):
        pass
    return game


def midgame(name, players, seed):
    """A game stopped before one of its moves."""
    length = sum(1 for _ in random_moves(dealt(name, players, seed), seed))
    stop = random.Random(seed).randrange(length)
    game = dealt(name, players, seed)
    for made, _ in enumerate(random_moves(game, seed)):
        if made == stop:
            break
    return game


def everything(game):
    seats = range(game.players)
    return {
        "position": game.position(),
        "record": game.record(),
        "events": [game.events(seat) for seat in [*seats, None]],
        "knowledge": [knowledge(game, seat) for seat in seats],
    }


def knowledge(game, seat):
    return {
        "view": game.view(seat),
        "to_act": game.to_act,
        "actions": game.legal_actions(seat),
        "observation": game.observation(seat).tolist(),
    }
