import pytest

import spieltisch
from tests.games.notre_dame.rules.helpers import CARDS, at_draft, me, position, random_game


@pytest.mark.parametrize("players", [2, 5])
def test_the_start_of_every_round_is_a_position(players):
    rounds = []
    for game in random_game(players, seed=5):
        if game.view(None)["round"] not in rounds:
            start = game.position()
            rounds.append(start["round"])
            assert spieltisch.from_position(start).position() == start
    assert rounds == list(range(1, 10))


def test_cards_that_are_not_mentioned_are_in_the_decks():
    given = position({"offer": ["inn"], "used": CARDS[:4]}, round=3, persons=["bishop"])
    given["past_persons"] = ["monk", "doctor", "jester"]
    starts = [spieltisch.from_position(given, seed).position() for seed in range(30)]
    offers = [start["seats"][0]["offer"] for start in starts]
    assert all(len(offer) == 3 and "inn" in offer for offer in offers)
    assert {card for offer in offers for card in offer} == set(CARDS[4:])
    shown = {person for start in starts for person in start["persons"]}
    assert shown == {"bishop", "hostess", "money-lender", "minstrel"}


def test_a_seat_remembers_its_own_used_cards_and_can_count_the_others():
    game = at_draft({"used": ["bank", "inn"]}, {"used": ["park"]}, round=3)
    samples = [game.seen_by(0).sample(seed) for seed in range(60)]
    assert all(me(sample)["used"] == ["bank", "inn"] for sample in samples)
    assert {tuple(me(sample, 1)["used"]) for sample in samples} == {(card,) for card in CARDS}


def test_further_keys_are_ignored():
    plain = at_draft({"prestige": 5}).position()
    edited = {"prestige": 5, "prestige_sources": {"park": 9}, "hired": "monk", "note": 1}
    assert at_draft(edited, comment="mine", winners=[1]).position() == plain


def without(key, data):
    return {name: value for name, value in data.items() if name != key}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (position(round=0), "round: Input should be greater than or equal to 1, not 0"),
        (position(round=10), "round: Input should be less than or equal to 9"),
        (position(round="1"), "round: Input should be a valid integer, not '1'"),
        (position(phase="hiring"), "start of a round"),
        (position({"hand": ["bank"]}), "every hand is empty"),
        (position(start_seat=3), "Seats are 0 to 2"),
        (position(supply_coins=15), "add up to 24, not 25"),
        (position({}, {"supply_cubes": 9}), "cubes of seat 1 add up to 13, not 14"),
        (position({"cubes": -1}), r"seats\.0\.cubes"),
        (position({"rats": 10}), r"seats\.0\.rats"),
        (position({"rats": True}), r"seats\.0\.rats"),
        (position({"prestige": 10**30}), r"seats\.0\.prestige"),
        (position({"sectors": {"cathedral": 1}}), "Unknown sector 'cathedral'"),
        (position({"friend": "cathedral"}), "friend: Unknown sector 'cathedral'"),
        (position({"carriage": "3-centre"}), "3 boroughs has no market 3-centre"),
        (position({"offer": ["bank", "bank"]}), "card bank appears 2 times"),
        (position({"offer": ["bank"], "used": ["bank"]}, round=2), "card bank appears 2 times"),
        (position({"offer": CARDS[:4]}), "at most 3 items, not 4"),
        (position({"offer": None}), r"seats\.0\.offer: Input should be a valid list"),
        (position({"used": ["bank"]}, round=4), "at most 0 cards in round 4"),
        (position(persons=["king"]), "Unknown person 'king'"),
        (position(persons=["monk", "doctor", "jester"]), "at most 2 brown and 1 gray"),
        (position(past_persons=["jester"]), "past_persons: There can be at most 0 brown"),
        (position(past_persons=["monk"], round=2), "person monk appears 2 times"),
        (position(messages={"0-centre": "coin"}), "0-centre is a centre market"),
        (position(messages={"0-inner-left": "gold"}), "Unknown message 'gold'"),
        (position(messages={"0-inner-left": "rat", "0-outer-left": "rat"}), "rat of borough 0"),
        (position(*[{"messages": ["1-inner-left"]}] * 2), "of 1-inner-left appears 2 times"),
        (without("persons", position()), "persons: This key is missing"),
        (position() | {"seats": [1, 2]}, r"seats\.0: Input should be an object"),
        (position() | {"seats": [{}]}, "2, 3, 4 or 5 players"),
        (position(options={"components": {"rats": {"monk": 4}}}), "rats of monk"),
    ],
)
def test_a_bad_position_names_its_fault(given, message):
    with pytest.raises(spieltisch.BadPosition, match=message):
        spieltisch.from_position(given)
