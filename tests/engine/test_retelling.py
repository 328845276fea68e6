"""A dealt game keeps only its moves until someone asks for events. Nobody may notice."""

import pickle

from spieltisch.engine.game import since
from tests.contract.helpers import dealt, everything, finished, in_every_game, random_moves


@in_every_game
def test_events_are_the_same_whenever_they_are_first_asked_for(name):
    for seed in range(4):
        early, late = dealt(name, 2 + seed, seed), dealt(name, 2 + seed, seed)
        early.events(None)
        expected = everything(finished(early, seed))
        for made, _ in enumerate(random_moves(late, seed)):
            if made == 10 * seed + 1:
                late.seen_by(0)
        unasked = finished(dealt(name, 2 + seed, seed), seed)
        for game in (late, unasked.copy(), pickle.loads(pickle.dumps(unasked)), unasked):
            assert everything(game) == expected


@in_every_game
def test_a_copy_made_before_any_event_was_asked_for_still_marks_what_is_new(name):
    game = dealt(name, 3, seed=1)
    earlier = game.copy()
    finished(game, seed=1)
    _, new = since(game, earlier)
    assert since(earlier, None)[1] + new == since(game, None)[1]
    assert new
