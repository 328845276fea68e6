"""A sample differs from its game only in what the seat cannot know, so it serves as the twin."""

import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spieltisch
from spieltisch.engine.preview import preview
from tests.contract.helpers import (
    at_every_table,
    dealt,
    finished,
    in_every_game,
    knowledge,
    midgame,
    random_moves,
)

pytestmark = pytest.mark.usefixtures("any_rules")
seeds = st.integers(0, 2**32)


@at_every_table
@settings(max_examples=3)
@given(seed=seeds)
def test_twins_look_alike_and_give_the_same_samples(name, players, seed):
    game = dealt(name, players, seed)
    for step, (actor, _) in enumerate(random_moves(game, seed)):
        for seat in {actor, step % players}:
            seen = game.seen_by(seat)
            twin = seen.sample(step)
            assert knowledge(twin, seat) == knowledge(game, seat)
            assert twin.view(None) == game.view(None)
            assert twin.seen_by(seat).sample(1).position() == seen.sample(1).position()


@at_every_table
@settings(max_examples=15)
@given(seed=seeds)
def test_a_pickled_seen_holds_nothing_that_differs_between_twins(name, players, seed):
    game = midgame(name, players, seed)
    for seat in range(players):
        seen = game.seen_by(seat)
        twin = seen.sample(seed).seen_by(seat)
        assert pickle.dumps(seen._stand_in) == pickle.dumps(twin._stand_in)
        restored = pickle.loads(pickle.dumps(seen))
        assert restored.view() == game.view(seat)
        assert restored.events() == game.events(seat)
        assert restored.sample(5).position() == seen.sample(5).position()


@at_every_table
@settings(max_examples=15)
@given(seed=seeds)
def test_samples_are_playable_by_every_seat_to_the_end(name, players, seed):
    sample = midgame(name, players, seed).seen_by(seed % players).sample(seed)
    for seat in range(players):
        assert knowledge(sample.seen_by(seat).sample(seed), seat) == knowledge(sample, seat)
    assert finished(sample, seed).winners


@at_every_table
@settings(max_examples=3)
@given(seed=seeds)
def test_a_preview_shows_only_what_then_happens(name, players, seed):
    game = dealt(name, players, seed)
    for seat, action in random_moves(game, seed):
        tried = preview(game.seen_by(seat), [action])
        real = game.copy()
        real.apply(seat, action)
        news = real.events(seat)[len(game.events(seat)) :]
        if tried.unveils:
            assert tried.events == news[: len(tried.events)]
            assert tried.seen.view() == game.view(seat)
        else:
            assert tried.events == news
            assert tried.seen.view() == real.view(seat)
            assert tried.seen.legal_actions() == real.legal_actions(seat)


@in_every_game
def test_a_sample_seeded_like_its_game_does_not_foresee_it(name):
    def ending(game):
        return json.dumps(finished(game, 0).position())

    game = spieltisch.new_game(name, players=4, seed=1)
    endings = {ending(game.seen_by(1).sample(seed)) for seed in range(3)}
    assert len(endings | {ending(game)}) == 4


@in_every_game
def test_seen_stays_as_it_was_when_the_game_goes_on(name):
    game = dealt(name, 4, 1)
    seen, view, events = game.seen_by(1), game.view(1), game.events(1)
    finished(game, 1)
    assert (seen.view(), seen.events()) == (view, events)


@in_every_game
def test_a_sample_has_no_record(name):
    with pytest.raises(ValueError, match="no record"):
        dealt(name, 4, 1).seen_by(0).sample(0).record()
