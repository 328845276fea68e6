import numpy as np
import pytest

import spieltisch
from spieltisch.bots.net import Net, packed, read_arrays, shipped_weights, write_arrays
from spieltisch.bots.training.run import Run
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.errors import BadInput
from spieltisch.engine.game import state_of
from spieltisch.games.not_alone.bots import critic, features, overview, policy, training
from spieltisch.games.not_alone.rules.state import GameState
from spieltisch.i18n.language import language
from tests.games.not_alone.rules.helpers import hunted, not_alone, play, random_states, until


@pytest.mark.parametrize("players", [2, 4, 7])
def test_training_on_the_real_table_shows_a_seat_no_secret(players):
    for seed in range(4):
        for game in random_states(spieltisch.new_game("not-alone", players, seed), seed):
            for seat in (0, players - 1):
                guess = policy.sample_state(game.seen_by(seat))
                real = features.row(state_of(game, GameState), seat, ActionSet())
                assert real == features.row(guess, seat, ActionSet())


def test_gradients_agree_with_finite_differences():
    rng = np.random.default_rng(0)
    game = until(
        play(not_alone(hunted(), hunted()), "1 lay:lair, 2 lay:river"), 0, "place-creature"
    )
    net = Net.untrained((policy.INPUTS, policy.OUTPUTS), rng)
    by_score = rng.normal(size=10)

    def evaluation():
        return policy.evaluate(
            {"creature": net}, [state_of(game, GameState)], 0, game.legal_actions(0)
        )

    def loss():
        return evaluation().scores @ by_score + 2 * evaluation().leads[0]

    biases, slopes = net.parameters[-1], evaluation().gradients(by_score, 0, 2)[-1]
    for index, slope in enumerate(slopes):
        before = loss()
        biases[index] += 0.1
        assert (loss() - before) / 0.1 == pytest.approx(slope, abs=1e-3)


def test_the_critic_s_gradients_agree_with_finite_differences():
    rng = np.random.default_rng(0)
    games = [spieltisch.new_game("not-alone", players, 1) for players in (7, 4, 4, 2)]
    cells = critic.after(
        [state_of(game, GameState) for game in games], [0] * 4, [overview.STAY] * 4
    )
    nets, slope = critic.untrained(rng), rng.normal(size=(4, 2)) * (0, 1)
    gradients = critic.Verdict(nets, cells).gradients(slope)

    def loss():
        return (critic.Verdict(nets, cells).forecasts * slope).sum()

    for name, own in zip(critic.NETS, gradients, strict=True):
        for parameter, gradient in zip(nets[name].parameters, own, strict=True):
            before, step = loss(), 1e-3 * gradient / np.linalg.norm(gradient)
            parameter += step
            assert loss() - before == pytest.approx((step * gradient).sum(), rel=0.05)
            parameter -= step


def test_the_critic_tries_every_action_and_leaves_the_game_as_it_was():
    for game in random_states(spieltisch.new_game("not-alone", 4, 3), 3):
        for seat in game.to_act[:1]:
            before, actions = game.position(), game.legal_actions(seat)
            states = [state_of(game, GameState)] * len(actions)
            assert len(critic.after(states, [seat] * len(actions), actions)) == len(actions)
            assert game.position() == before


def test_the_shipped_weights_fit_the_course_and_hold_only_what_play_uses():
    shipped = read_arrays(shipped_weights("not-alone"))
    fresh = packed(training.COURSE.untrained(np.random.default_rng(0)))
    assert {key: each.shape for key, each in shipped.items()} == {
        key: each.shape for key, each in fresh.items() if key.partition(".")[0] in policy.SIDES
    }


def test_actions_are_drawn_as_often_as_their_shares():
    game, rng = not_alone(), np.random.default_rng(0)
    evaluation = policy.evaluate(
        policy.load(), [state_of(game, GameState)] * 2000, 1, game.legal_actions(1)
    )
    picks = evaluation.draw(rng.gumbel(size=len(evaluation.scores))) - evaluation.starts
    shares = np.exp(evaluation.log_shares()[:5])
    assert np.bincount(picks, minlength=5) / 2000 == pytest.approx(shares, abs=0.04)


def test_a_short_run_teaches_the_creature_to_hunt_where_somebody_can_be(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "GAMES", 12)
    monkeypatch.setattr(training, "ROWS", 48)
    game = until(play(not_alone(), "1 lay:lair"), 0, "place-creature")
    run = Run(training.COURSE, tmp_path, steps=14)

    def top_row():
        evaluation = policy.evaluate(
            run.nets, [state_of(game, GameState)], 0, game.legal_actions(0)
        )
        return np.exp(evaluation.log_shares())[:5].sum()

    assert top_row() < 0.6
    *_, figures = run.train(jobs=1)
    assert "Siege der Kreatur" in map(language("de").gettext, figures)
    assert top_row() > 0.7
    bot = spieltisch.make_bot(f"strong:{run.weights}")
    assert bot.choose(game.seen_by(0)) in game.legal_actions(0)


def test_weights_for_something_else_are_refused(tmp_path):
    net = Net.untrained((3, 2), np.random.default_rng(0))
    write_arrays(tmp_path / "other.npz", packed({"creature": net, "hunted": net}))
    with pytest.raises(BadInput, match="no weights from `spieltisch train not-alone`") as refusal:
        spieltisch.make_bot(f"strong:{tmp_path / 'other.npz'}").choose(not_alone().seen_by(1))
    assert "enthält keine Gewichte" in refusal.value.worded(language("de").gettext)
