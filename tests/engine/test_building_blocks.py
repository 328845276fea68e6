from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spieltisch.engine import bits
from spieltisch.engine.actions import MAX_ACTIONS, ActionSet
from spieltisch.engine.draws import ScriptedDraws, SecretDraws, Undecided, fresh_draws
from spieltisch.engine.rng import seeded


def packed(members):
    return sum(1 << member for member in members)


@given(st.sets(st.integers(0, 61), min_size=1))
def test_bit_sets_behave_like_sets(members):
    assert bits.count(packed(members)) == len(members)
    assert bits.listed(packed(members)) == sorted(members)
    assert bits.nth(packed(members), len(members) - 1) == max(members)


@given(st.integers(0, MAX_ACTIONS - 30), st.sets(st.integers(0, 29), min_size=1))
def test_an_action_set_holds_a_verb_anywhere(verb, arguments):
    actions = ActionSet()
    actions.add_each(verb, packed(arguments))
    expected = sorted(verb + argument for argument in arguments)
    assert actions.listed() == expected
    assert [action for action in range(MAX_ACTIONS) if actions.has(action)] == expected
    assert actions.pick(seeded(verb, "test")) in expected


def test_picked_actions_are_uniform():
    actions, rng = ActionSet(), seeded(1, "test")
    for action in (0, 61, 62, 124, 185):
        actions.add(action)
    picks = Counter(actions.pick(rng) for _ in range(10_000))
    assert sorted(picks) == [0, 61, 62, 124, 185]
    assert all(1850 < count < 2150 for count in picks.values())


def test_successive_draws_are_uniform_and_independent():
    pairs = Counter()
    for seed in range(16_000):
        draws = fresh_draws(seeded(seed, "test"))
        pairs[draws.draw(5, 0b1111), draws.draw(5, 0b1111)] += 1
    assert len(pairs) == 16
    assert all(880 < count < 1120 for count in pairs.values())


@pytest.mark.parametrize("deck", range(8))
def test_a_deck_deals_the_same_whatever_the_others_draw(deck):
    alone = fresh_draws(seeded(1, "test"))
    mixed = alone.copy()
    for turn in range(50):
        mixed.draw((deck + 1 + turn % 7) % 8, 0xFFFFF)
        assert mixed.draw(deck, 0xFFFFF) == alone.draw(deck, 0xFFFFF)


def test_secret_draws_take_only_cards_that_are_left():
    assert {SecretDraws().draw(0, 0b10100) for _ in range(200)} == {2, 4}


def test_a_script_that_runs_out_names_the_open_draw():
    draws = ScriptedDraws((2,))
    assert draws.draw(0, 0b110) == 2
    with pytest.raises(Undecided) as stop:
        draws.draw(3, 0b1010)
    assert stop.value.args == (3, [1, 3])
