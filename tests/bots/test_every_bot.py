import pytest

import spieltisch
from spieltisch.bots import BUILT_IN
from tests.contract.helpers import dealt, in_every_game, midgame


@in_every_game
@pytest.mark.parametrize("bot", BUILT_IN)
def test_a_bot_chooses_alike_in_games_that_differ_only_in_secrets(name, bot):
    for seed in range(4):
        game = midgame(name, 3, seed)
        seat = game.to_act[0]
        twins = [game.seen_by(seat).sample(deal).seen_by(seat) for deal in (1, 2)]
        first, second = (spieltisch.make_bot(bot, seed=seed).choose(seen) for seen in twins)
        assert first == second
        assert first in game.legal_actions(seat)


@pytest.mark.parametrize("bot", BUILT_IN)
def test_a_bot_that_is_not_to_act_says_so(bot):
    with pytest.raises(ValueError, match="Seat 1 is not to act"):
        spieltisch.make_bot(bot).choose(dealt("not-alone", 3, 1).seen_by(1))


def test_a_small_search_beats_random_play():
    wins = 0
    for seed in range(6):
        game = dealt("notre-dame", 2, seed)
        bots = [spieltisch.make_bot("ismcts:40", seed), spieltisch.make_bot("random", seed)]
        while not game.is_over:
            seat = game.to_act[0]
            game.apply(seat, bots[seat].choose(game.seen_by(seat)))
        wins += game.winners == (0,)
    assert wins >= 5


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("clever", "Choose from: random, easy"),
        ("ismcts:0", "from 1 up"),
        ("ismcts:many", "from 1 up"),
        ("json:Missing", "no attribute 'Missing'"),
        ("builtins:dict", "no method choose"),
    ],
)
def test_a_wrong_bot_name_is_explained(name, message):
    with pytest.raises(ValueError, match=message):
        spieltisch.make_bot(name)
