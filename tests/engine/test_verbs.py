from typing import NamedTuple

import pytest

from spieltisch.engine.actions import MAX_ACTIONS, ActionSet
from spieltisch.engine.verbs import NO_CARD, CardVerb, cards_in, number_actions

FIXED = {0: "pass", 3: "draw", 5: "rest"}


class Card(NamedTuple):
    id: str
    since: int = 1


RED, BLUE = [Card("ace"), Card("king")], [Card("fool")]


def numbered(red=(), blue=()):
    play, keep = CardVerb("play", 1), CardVerb("keep", 4)
    return play, number_actions(FIXED, {play: [*RED, *red], keep: [*BLUE, *blue]})


def later(count, prefix="card"):
    return [Card(f"{prefix}-{number}", 2) for number in range(count)]


def test_later_cards_come_after_all_other_actions_the_oldest_revision_first():
    _, names = numbered([Card("jack", 3)], [Card("sage", 2)])
    released = ("pass", "play:ace", "play:king", "draw", "keep:fool", "rest")
    assert names == (*released, "keep:sage", "play:jack")


def test_a_verb_offers_and_recognises_first_and_later_cards():
    play, names = numbered([Card("jack", 2), Card("queen", 2)])
    actions = ActionSet()
    play.offer(actions, 0b1010)
    assert [names[action] for action in actions.listed()] == ["play:king", "play:queen"]
    cards = [NO_CARD, 0, 1, NO_CARD, NO_CARD, NO_CARD, 2, 3]
    assert [play.card_of(action) for action in range(len(names))] == cards


def test_a_revision_plays_with_the_cards_up_to_it():
    cards = [*RED, Card("jack", 2), Card("queen", 4)]
    assert [cards_in(revision, cards) for revision in (1, 2, 3, 4)] == [0b11, 0b111, 0b111, 0b1111]


@pytest.mark.parametrize(
    ("red", "sentence"),
    [
        ([Card("jack")], "play:jack would replace draw. A new card needs `since`"),
        ([Card("jack", 3), Card("queen", 2)], "must be listed by their `since`"),
        (later(61), "room for 62 cards"),
    ],
)
def test_a_card_that_does_not_fit_is_refused(red, sentence):
    with pytest.raises(OverflowError, match=sentence):
        numbered(red)


def test_the_last_action_can_be_offered_and_one_more_is_refused():
    fixed = {action: f"step:{action}" for action in range(MAX_ACTIONS - 1)}
    play, actions = CardVerb("play", 0), ActionSet()
    number_actions(fixed, {play: later(1)})
    play.offer(actions, 1)
    assert actions.listed() == [MAX_ACTIONS - 1]
    with pytest.raises(OverflowError, match=f"room for {MAX_ACTIONS} actions"):
        number_actions(fixed, {play: later(2)})
