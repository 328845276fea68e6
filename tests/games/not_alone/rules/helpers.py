import random
from collections import Counter

import spieltisch
from spieltisch.games.not_alone.rules.card_lists import HUNT_IDS, SURVIVAL_IDS

COPIES = {2: 1, 3: 2, 4: 2, 5: 3, 6: 3, 7: 3}
ALL = list(range(1, 11))


def hunted(*cards, discard=(), extra=(), will=3, lays_two=None):
    """A Hunted with Places 1-5 and the extra ones, all in hand but the discards."""
    return {
        "will": will,
        "hand": sorted({1, 2, 3, 4, 5, *extra} - set(discard)),
        "laid": [],
        "discard": list(discard),
        "survival_cards": list(cards),
        "lays_two": lays_two,
    }


def position(*seats, hunt="", board="a", expert=False, **changes):
    """Ten Rescue steps and five Assimilation steps from the end, unless changed."""
    seats = seats or (hunted(),)
    owned = Counter(place for seat in seats for place in seat["hand"] + seat["discard"])
    return {
        "game": "not-alone",
        "options": {"board": board, "expert": expert},
        "round": 1,
        "phase": "exploration",
        "rescue_left": 10,
        "assimilation_left": 5,
        "beach_marker": False,
        "hunt_allowance": 1,
        "reserve": {str(place): COPIES[len(seats) + 1] - owned[place] for place in range(6, 11)},
        "hunt_discard": [],
        "survival_discard": [],
        "tokens": {"creature": [], "target": [], "artemia": []},
        "seats": [{"hunt_cards": hunt.split()}, *seats],
        **changes,
    }


def not_alone(*seats, seed=0, **changes):
    return spieltisch.from_position(position(*seats, **changes), seed=seed)


def all_but(ids, *kept):
    return [card for card in ids if card not in kept]


def offered(game, seat, verb=""):
    """The legal actions' names; with a verb, the arguments that it takes."""
    names = [game.action_name(action) for action in game.legal_actions(seat)]
    if not verb:
        return set(names)
    return {name.partition(":")[2] for name in names if name.startswith(f"{verb}:")}


def asked(game, seat):
    decision = game.position()["seats"][seat]["decision"]
    return decision and decision["kind"]


def _pass(game, patient=None):
    """Someone passes; the patient seat only if nobody else can."""
    seats = [seat for seat in game.to_act if "pass" in offered(game, seat)]
    assert seats, f"Nobody can pass: {[(seat, asked(game, seat)) for seat in game.to_act]}"
    game.apply(max(seats, key=lambda seat: seat != patient), "pass")


def play(game, script):
    """Plays moves such as "1 lay:lair, 0 creature:river", with as few passes as they need."""
    for move in script.split(","):
        seat, name = move.split()
        while name not in offered(game, int(seat)):
            _pass(game, patient=int(seat))
        game.apply(int(seat), name)
    return game


def until(game, seat, kind):
    while asked(game, seat) != kind:
        _pass(game, patient=seat)
    return game


def end_round(game):
    """Passes through the rest of the round. Returns who passed what."""
    passed, started = [], game.position()["round"]
    while not game.is_over and game.position()["round"] == started:
        seat = game.to_act[0]
        passed.append((seat, asked(game, seat)))
        game.apply(seat, "pass")
    return passed


def after(game, script):
    """The position at the start of the next round."""
    started = game.position()["round"]
    play(game, script)
    if game.position()["round"] == started:
        end_round(game)
    return game.position()


def seat_after(game, script, seat=1):
    return after(game, script)["seats"][seat]


def told(game, kind, seat=None):
    return [event for event in game.events(seat) if event["type"] == kind]


def samples(game, seat, count=60):
    seen = game.seen_by(seat)
    return [seen.sample(seed).position() for seed in range(count)]


def random_states(game, seed):
    """Plays at random, and yields the game before each move."""
    rng = random.Random(seed)
    while not game.is_over:
        yield game
        seat = rng.choice(game.to_act)
        game.apply(seat, rng.choice(game.legal_actions(seat)))


def check_conservation(position):
    creature, *seats = position["seats"]
    without = set(position["options"].get("without", ()))
    hunt = creature["hunt_cards"] + position["hunt_discard"] + [*without.intersection(HUNT_IDS)]
    hunt += [card["card"] for card in position["hunt_played"]]
    assert len(hunt) + position["hunt_deck_count"] == len(HUNT_IDS)
    hunt += position["under_deck"]
    assert len(set(hunt)) == len(hunt)

    survival = [card for seat in seats for card in seat["survival_cards"] + seat["drawn"]]
    survival += position["survival_discard"] + [*without.intersection(SURVIVAL_IDS)]
    assert len(survival) + position["survival_deck_count"] == len(SURVIVAL_IDS)
    assert len(set(survival)) == len(survival)

    places = Counter({int(place): left for place, left in position["reserve"].items()})
    assert min(places.values()) >= 0
    for seat in seats:
        assert sorted(seat["hand"] + seat["laid"] + seat["discard"]) == seat["owned"]
        assert 0 <= seat["will"] <= position["options"].get("will", 3)
        places.update(seat["owned"])
    copies = COPIES[len(seats) + 1]
    assert [places[place] for place in ALL] == [len(seats)] * 5 + [copies] * 5
