# ruff: noqa: E402 - PyTorch is imported only once it is known to be there.
from tests.needs import PYTORCH, require

require(PYTORCH)

import numpy as np
import pytest

import spieltisch
from spieltisch.bots.net import packed, read_arrays, shipped_weights
from spieltisch.bots.training.layers import Layers, array_of, tensors_of
from spieltisch.bots.training.run import Run
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.game import state_of
from spieltisch.games.not_alone.bots import critic, features, overview, policy, self_play, training
from spieltisch.games.not_alone.rules.state import GameState
from spieltisch.i18n.language import language
from tests.games.not_alone.rules.helpers import hunted, not_alone, play, random_states, until


def critic_rows(players=(7, 4, 4, 2)):
    states = [state_of(spieltisch.new_game("not-alone", each, 1), GameState) for each in players]
    return critic.after(states, [0] * len(states), [overview.STAY] * len(states))


def test_training_scores_each_action_as_play_does():
    game = until(
        play(not_alone(hunted(), hunted()), "1 lay:lair, 2 lay:river"), 0, "place-creature"
    )
    state, nets, offered = state_of(game, GameState), policy.load(), ActionSet()
    state.offer(0, offered)
    cells = policy.stacked([features.row(state, 0, offered)])
    net = self_play.policy_layers(tensors_of(nets["creature"]))
    played = policy.evaluate(nets, [state], 0, game.legal_actions(0))
    trained = played.scored(net(cells[:, : policy.INPUTS]).float(), net.tensor(played.traits))
    assert np.ptp(played.scores) > 2
    assert array_of(trained) == pytest.approx(played.scores, abs=0.15)


def test_the_critic_rates_a_table_alike_among_tables_of_other_sizes():
    untrained, cells = critic.untrained(np.random.default_rng(0)), critic_rows()
    nets = [Layers(tensors_of(untrained[name])) for name in critic.NETS]
    together = array_of(critic.outputs(nets, cells))
    alone = np.concatenate([array_of(critic.outputs(nets, row[None])) for row in cells])
    assert np.ptp(alone[:, 0]) > 0.01
    assert together == pytest.approx(alone, abs=0.001)


def test_the_critic_s_rows_survive_packing():
    for game in random_states(spieltisch.new_game("not-alone", 7, 3), 3):
        cells = critic.after([state_of(game, GameState)], [0], [overview.STAY])
        np.testing.assert_equal(critic.unpacked(critic.packed(cells)), cells)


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
        key: each.shape
        for key, each in fresh.items()
        if key.partition(".")[0] in (*policy.SIDES, *policy.DUELLISTS)
    }


def test_the_last_steps_change_only_the_duellists(tmp_path):
    course = training.NotAloneCourse()
    course.games = 4
    run = Run(course, tmp_path, steps=5)
    *_, for_all, at_the_end = [read_arrays(run.weights) for _ in run.train(jobs=1)]
    for side, duellist in zip(policy.SIDES, policy.DUELLISTS, strict=True):
        assert np.array_equal(for_all[f"{duellist}.0"], for_all[f"{side}.0"])
        assert np.array_equal(at_the_end[f"{side}.0"], for_all[f"{side}.0"])
        assert not np.array_equal(at_the_end[f"{duellist}.0"], for_all[f"{side}.0"])


def test_a_short_run_teaches_the_creature_to_hunt_where_somebody_can_be(tmp_path):
    course = training.NotAloneCourse()
    course.games, course.duels_from = 24, 1
    course.first, course.last = (each._replace(rows=48) for each in (course.first, course.last))
    game = until(play(not_alone(), "1 lay:lair"), 0, "place-creature")
    # Processors round differently, which acts like another seed. So the run has steps to spare.
    run = Run(course, tmp_path, steps=24)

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
