"""A seat learns nothing but what the rules show it, and its samples forget none of that."""

import pickle
import random

import pytest

import spieltisch
from spieltisch.engine.preview import preview
from tests.games.notre_dame.rules.helpers import (
    CARDS,
    at_draft,
    cards_of_this_round,
    check_conservation,
    do,
    each_seat,
    random_game,
    skip,
)

SECRETS = ("offer", "hand", "used", "passed", "discarded")


def drafted(offers, *picks, **changes):
    """Each pick lists one card for each seat."""
    game = at_draft(*({"offer": offer.split()} for offer in offers), players=len(offers), **changes)
    for pick in picks:
        for seat, card in enumerate(pick.split()):
            game.apply(seat, f"keep:{card}")
    return game


def all_that_reaches(game, seat):
    seen = game.seen_by(seat)
    return {
        "view": game.view(seat),
        "events": game.events(seat),
        "asked": (game.to_act, game.legal_actions(seat)),
        "observation": game.observation(seat).tolist(),
        "reasons": [seen.why_not(action) for action in range(0, game.num_actions, 5)],
        "samples": [seen.sample(seed).position() for seed in range(2)],
        "pickled": pickle.loads(pickle.dumps(seen))._stand_in.position(),
        "spectator": (game.view(None), game.events(None)),
    }


def check_twins(one, other, seat=0):
    assert one.position() != other.position()
    assert all_that_reaches(one, seat) == all_that_reaches(other, seat)


def samples(game, seat=0, number=80):
    seen = game.seen_by(seat)
    return [seen.sample(seed) for seed in range(number)]


def hand_cards(games, seat, slot):
    return {game.position()["seats"][seat]["hand"][slot] for game in games}


def test_other_seats_cards_are_null_and_counted():
    game = do(drafted(["school bank inn"] * 3), "keep:bank")
    for viewer in (1, None):
        first = game.view(viewer)["seats"][0]
        assert [first[key] for key in SECRETS] == [None] * 5
        assert (first["offer_count"], first["hand_count"], first["used_count"]) == (0, 1, 0)
    own = game.view(0)["seats"][0]
    assert [own[key] for key in SECRETS] == [[], ["bank"], [], [["school", "inn"]], []]


def test_twins_that_differ_in_what_others_drew_and_used():
    mine = {"offer": ["school", "bank", "inn"], "used": CARDS[5:8]}
    one = at_draft(mine, {"offer": CARDS[:3], "used": CARDS[3:6]}, round=2)
    other = at_draft(mine, {"offer": CARDS[6:], "used": CARDS[:3]}, round=2)
    check_twins(one, other)


def test_twins_that_differ_in_the_cards_waiting_to_be_passed():
    one, other = (drafted(["school bank inn"] * 3) for _ in range(2))
    check_twins(do(one, "keep:bank", seat=2), do(other, "keep:inn", seat=2))


def test_twins_that_differ_in_which_passed_card_was_kept():
    offers, first = ["school bank inn"] * 4, "school school school school"
    one = drafted(offers, first, "bank bank bank bank")
    check_twins(one, drafted(offers, first, "bank inn inn bank"))


@pytest.mark.parametrize("players", [2, 3, 5])
def test_twins_that_differ_in_a_discarded_card_stay_alike_into_the_next_round(players):
    twins = []
    for unplayed in ("cathedral", "friend"):
        offers = ["school bank park", f"bank park {unplayed}", *["school bank park"] * 3][:players]
        game = drafted(offers, " ".join(["school", unplayed, *["school"] * 3][:players]))
        twins.append(skip(game, "draft"))
    for phase in ("actions", "hiring"):
        check_twins(*twins)
        for game in twins:
            skip(game, phase)
    assert twins[0].position()["round"] == 2
    check_twins(*twins)


def test_a_sample_passes_on_the_cards_that_were_passed():
    game = drafted(["school bank inn", "bank park inn", "park inn friend"], "bank park inn")
    assert {tuple(each_seat(each, "offer")[1]) for each in samples(game)} == {("school", "inn")}


def test_every_card_that_could_be_hidden_turns_up():
    offers = ["school bank inn", "bank park inn", "school park inn", "park inn friend"]
    games = samples(drafted(offers, "bank park inn inn", "park inn bank school"), number=120)
    assert hand_cards(games, 1, 0) == set(CARDS)
    assert hand_cards(games, 1, 1) == hand_cards(games, 2, 2) == {"school", "inn"}
    assert hand_cards(games, 1, 2) == {"friend"}
    assert hand_cards(games, 2, 0) == set(CARDS) - {"park"}
    assert hand_cards(games, 3, 0) == set(CARDS) - {"park", "friend"}


def test_with_two_players_the_card_that_comes_back_tells_the_other():
    games = samples(drafted(["school bank inn", "bank park friend"], "bank bank", "park inn"))
    assert (hand_cards(games, 1, 1), hand_cards(games, 1, 2)) == ({"inn"}, {"friend"})
    assert hand_cards(games, 1, 0) == set(CARDS) - {"park", "friend"}


def test_a_card_played_from_a_later_slot_is_not_in_an_earlier_one():
    offers = ["school bank inn", "residence park hospital", "school park inn", "park inn friend"]
    game = drafted(offers, "inn park inn inn", "park bank hospital school", start_seat=1)
    games = samples(do(game, "play:bank", seat=1), number=120)
    assert hand_cards(games, 1, 0) == set(CARDS) - {"bank"}
    assert hand_cards(games, 2, 2) == {"school"}


def test_what_a_play_ruled_out_is_remembered_in_later_rounds():
    offers = ["school bank inn", "residence park hospital"]
    game = drafted(offers, "school residence", "park bank")
    for seat, card in [(0, "school"), (1, "bank"), (0, "park"), (1, "hospital")]:
        game.apply(seat, f"play:{card}")
    used = [set(each_seat(each, "used")[1]) for each in samples(skip(game, "hiring"))]
    assert set.intersection(*used) == {"park", "hospital"}
    assert set.union(*used) == set(CARDS) - {"bank"}


def seen_this_period(game, seat):
    """From the events alone: for each colour, the cards seen in earlier rounds and in this one."""
    for event in game.events(seat):
        if event["type"] == "round":
            if event["round"] % 3 == 1:
                earlier, now = ([set() for _ in range(game.players)] for _ in range(2))
            earlier = [old | new for old, new in zip(earlier, now, strict=True)]
            now = [set() for _ in range(game.players)]
        elif event["type"] in ("draw", "receive"):
            now[event.get("colour", seat)].update(event["cards"])
        elif event["type"] in ("keep", "play"):
            now[event["colour"]].add(event["card"])
    return earlier, now


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_samples_keep_every_card_seen_in_this_period(players):
    rng = random.Random(players)
    for game in random_game(players, seed=10 + players):
        if rng.random() < 0.3:
            seat = rng.randrange(players)
            sample = game.seen_by(seat).sample(rng.randrange(99)).seen_by(seat).sample(1)
            position = sample.position()
            check_conservation(position)
            assert sample.view(seat) == game.view(seat)
            assert (sample.observation(seat) == game.observation(seat)).all()
            earlier, now = seen_this_period(game, seat)
            for colour, cards in enumerate(cards_of_this_round(position)):
                assert now[colour] <= set(cards)
                assert earlier[colour] <= set(position["seats"][colour]["used"])


@pytest.mark.parametrize("players", [2, 4])
def test_what_a_sample_hides_is_hidden_in_the_game_too(players):
    """Samples drawn from a sample equal those from the game, so neither rests on a secret."""
    for moves, game in enumerate(random_game(players, seed=3)):
        if moves % 5 == 0:
            seat = moves % players
            twin = game.seen_by(seat).sample(moves)
            ours, theirs = (each.seen_by(seat).sample(7).position() for each in (game, twin))
            assert ours == theirs


def test_a_sample_plays_to_the_end():
    for moves, game in enumerate(random_game(3, seed=4)):
        if moves % 40 == 0:
            sample = game.seen_by(moves % 3).sample(moves)
            assert sum(spieltisch.random_playouts(sample, 1).wins) >= 1


@pytest.mark.parametrize("earlier_picks", [(), ("bank bank bank",)])
def test_a_preview_stops_before_cards_change_hands(earlier_picks):
    game = drafted(["school bank inn"] * 3, *earlier_picks)
    assert not preview(game.seen_by(0), ["keep:inn"]).unveils
    do(do(game, "keep:inn", seat=1), "keep:inn", seat=2)
    planned = preview(game.seen_by(0), ["keep:inn"])
    assert planned.unveils
    assert [(event["type"], event["card"]) for event in planned.events] == [("keep", "inn")]
