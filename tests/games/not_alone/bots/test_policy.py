import numpy as np
import pytest

import spieltisch
from spieltisch.bots.net import Net, packed, write_arrays
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.errors import BadInput
from spieltisch.engine.game import state_of
from spieltisch.games.not_alone.bots import features, policy
from spieltisch.games.not_alone.rules.state import GameState
from spieltisch.i18n.language import language
from tests.games.not_alone.rules.helpers import not_alone, random_states


@pytest.mark.parametrize("players", [2, 4, 7])
def test_training_on_the_real_table_shows_a_seat_no_secret(players):
    for seed in range(4):
        for game in random_states(spieltisch.new_game("not-alone", players, seed), seed):
            for seat in (0, players - 1):
                guess = policy.sample_state(game.seen_by(seat))
                real = features.row(state_of(game, GameState), seat, ActionSet())
                assert real == features.row(guess, seat, ActionSet())


def test_actions_are_drawn_as_often_as_their_shares():
    game, rng = not_alone(), np.random.default_rng(0)
    evaluation = policy.evaluate(
        policy.load(), [state_of(game, GameState)] * 2000, 1, game.legal_actions(1)
    )
    picks = evaluation.draw(rng.gumbel(size=len(evaluation.scores))) - evaluation.starts
    shares = np.exp(evaluation.log_shares()[:5])
    assert np.bincount(picks, minlength=5) / 2000 == pytest.approx(shares, abs=0.04)


def test_weights_for_something_else_are_refused(tmp_path):
    net = Net.untrained((3, 2), np.random.default_rng(0))
    write_arrays(tmp_path / "other.npz", packed({"creature": net, "hunted": net}))
    with pytest.raises(BadInput, match="no weights from `spieltisch train not-alone`") as refusal:
        spieltisch.make_bot(f"strong:{tmp_path / 'other.npz'}").choose(not_alone().seen_by(1))
    assert "enthält keine Gewichte" in refusal.value.worded(language("de").gettext)


def test_seats_of_different_tables_are_scored_together_as_alone():
    games = [spieltisch.new_game("not-alone", players, 1) for players in (2, 4, 2, 3)]
    seens = [game.seen_by(game.to_act[-1]) for game in games]
    together = policy.scores_for(policy.load(), [(seen, seen.legal_actions()) for seen in seens])
    for seen, scores in zip(seens, together, strict=True):
        states = [policy.sample_state(seen)]
        alone = policy.evaluate(policy.load(), states, seen.seat, seen.legal_actions())
        assert scores == pytest.approx(alone.scores.tolist(), abs=1e-3)
