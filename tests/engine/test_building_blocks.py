from collections import Counter
from itertools import combinations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import spieltisch
from spieltisch.engine import bits
from spieltisch.engine.actions import MAX_ACTIONS, ActionSet
from spieltisch.engine.draws import MAX_DECKS, ScriptedDraws, SecretDraws, Undecided, fresh_draws
from spieltisch.engine.history import CHANCE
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


@given(st.sets(st.integers(0, 61), max_size=7), st.integers(0, 8))
def test_subsets_come_in_the_order_of_combinations(members, size):
    expected = [packed(each) for each in combinations(sorted(members), size)]
    assert bits.subsets(packed(members), size) == expected


def test_each_order_of_a_shuffle_is_as_likely():
    rng, orders = seeded(1, "test"), Counter()
    for _ in range(6_000):
        rng.shuffle(items := [0, 1, 2])
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_an_index_is_drawn_by_its_weight():
    rng = seeded(1, "test")
    picks = Counter(rng.by_weight([0.0, 0.3, 0.0, 0.1, 0.0]) for _ in range(4_000))
    assert sorted(picks) == [1, 3]
    assert 900 < picks[3] < 1100


actions_of_seats = st.tuples(st.integers(0, 6), st.integers(0, MAX_ACTIONS - 1), st.just(0))
drawn_cards = st.tuples(st.just(CHANCE), st.integers(0, 61), st.integers(0, MAX_DECKS - 1))


@given(st.lists(actions_of_seats | drawn_cards, max_size=23))
@example([(0, 0, 0)] * 11)
@example([(CHANCE, 61, MAX_DECKS - 1), (6, MAX_ACTIONS - 1, 0)] * 6)
def test_kept_moves_are_read_back_from_any_one_on(moves):
    state = spieltisch.new_game("notre-dame")._state.clone()
    state.recording = True
    for move in moves:
        state.keep_move(*move)
    for known in range(len(moves) + 1):
        assert state.moves(known) == moves[known:]
