"""Builds games in which one rule can be tried. Seat 0 is the one under test."""

import random
from collections import Counter

import pytest

import spieltisch

SECTORS = ["school", "bank", "residence", "coach-house", "inn", "park", "hospital"]
CARDS = [*SECTORS, "cathedral", "friend"]
BROWN = ["hostess", "doctor", "money-lender", "jester", "minstrel", "monk"]
GRAY = [
    ["city-guard", "night-watchman", "bishop"],
    ["beggar-king", "guild-master", "advocate"],
    ["mayor", "lady", "carpenter"],
]
EDGES = {
    "inner-left": "coin",
    "inner-right": "cube",
    "outer-left": "rat",
    "outer-right": "prestige",
}


def seat(**changes):
    """A seat as at set-up. The general supply has the cubes that are nowhere else."""
    values = {
        **{"cubes": 4, "coins": 3, "prestige": 0, "rats": 0, "cathedral": 0, "friend": None},
        **{"messages": [], "offer": [], "hand": [], "used": []},
        **changes,
        "sectors": dict.fromkeys(SECTORS, 0) | changes.get("sectors", {}),
    }
    elsewhere = values["cubes"] + values["cathedral"] + sum(values["sectors"].values())
    return {"supply_cubes": 14 - elsewhere, **values}


def position(*seats, players=3, **changes):
    """Each of `seats` gives what differs from the set-up. Messages lie as in `EDGES`."""
    homes = [0, 2] if players == 2 else range(players)
    given = [*seats, *[{}] * (players - len(seats))]
    filled = [
        seat(**{"carriage": f"{home}-centre", **each})
        for home, each in zip(homes, given, strict=True)
    ]
    taken = {market for each in filled for market in each["messages"]}
    messages = {
        f"{borough}-{edge}": kind
        for borough in range(4 if players == 2 else players)
        for edge, kind in EDGES.items()
    }
    return {
        **{"game": "notre-dame", "options": {}, "round": 1, "phase": "draft", "start_seat": 0},
        "supply_coins": 25 - sum(each["coins"] for each in filled),
        "persons": ["doctor", "monk", "bishop"],
        "past_persons": [],
        "messages": {market: kind for market, kind in messages.items() if market not in taken},
        "seats": filled,
        **changes,
    }


def at_draft(*seats, **changes):
    return spieltisch.from_position(position(*seats, **changes))


def holding(card, *others, players=3, options=None, **mine):
    """Seat 0 has kept this card and is to play. `others` are the seats from 1."""
    offer = [card, *[each for each in CARDS if each != card][:2]]
    game = at_draft({"offer": offer, **mine}, *others, players=players, options=options or {})
    return skip(do(game, f"keep:{card}"), "draft")


def played(card, *steps, **mine):
    return do(holding(card, **mine), f"play:{card}", *steps)


def at_hiring(*seats, **changes):
    """The start seat is to hire, and all stands as given.

    A position starts with the draft, so this undoes what the cards played since then have done.
    """
    game = skip(at_draft(*seats, **changes), "draft")
    table = game._state
    before = table.clone()
    skip(game, "actions")
    for old, new in zip(before.seats, table.seats, strict=True):
        old.held, old.plays = new.held, new.plays
    table.seats = before.seats
    table.supply_coins, table.messages = before.supply_coins, before.messages
    return game


def hired(person, *steps, **mine):
    period = next((index for index, deck in enumerate(GRAY) if person in deck), 0)
    game = at_hiring(mine, persons=[person], round=3 * period + 1)
    return do(game, f"hire:{person}", *steps)


def after_hiring(*seats, **changes):
    """Nobody hires, so the plague strikes all as given."""
    return skip(at_hiring(*seats, **changes), "hiring")


def skip(game, phase):
    """Each seat takes its first action, which is `pass` wherever that is legal."""
    while game.view(None)["phase"] == phase:
        game.apply(game.to_act[0], game.legal_actions(game.to_act[0])[0])
    return game


def with_rats(rats):
    """Changes to a position, so that the three persons show this many rats, up to 9."""
    persons = ["doctor", "monk", "bishop"]
    values = {name: min(max(rats - 3 * index, 0), 3) for index, name in enumerate(persons)}
    return {"persons": persons, "options": {"components": {"rats": values}}}


def do(game, *actions, seat=0):
    for action in actions:
        game.apply(seat, action)
    return game


def me(game, seat=0):
    return game.position()["seats"][seat]


def each_seat(game, key):
    return [seat[key] for seat in game.position()["seats"]]


def offered(game, seat=0):
    return {game.action_name(action) for action in game.legal_actions(seat)}


def refusal(game, action, seat=0):
    with pytest.raises(spieltisch.IllegalAction) as refused:
        game.apply(seat, action)
    return refused.value.reason


def events(game, kind, seat=None):
    return [event for event in game.events(seat) if event["type"] == kind]


def random_game(players, seed):
    """Yields the game before each move, and at its end."""
    game, rng = spieltisch.new_game("notre-dame", players=players, seed=seed), random.Random(seed)
    while not game.is_over:
        yield game
        actor = rng.choice(game.to_act)
        game.apply(actor, rng.choice(game.legal_actions(actor)))
    yield game


def check_conservation(position):
    """Every cube, coin, message, person and action card is in exactly one place."""
    seats = position["seats"]
    assert position["supply_coins"] >= 0
    assert position["supply_coins"] + sum(each["coins"] for each in seats) == 25
    for each in seats:
        cubes = [each["cubes"], each["supply_cubes"], each["cathedral"], *each["sectors"].values()]
        assert sum(cubes) == 14
        assert min(*cubes, each["coins"], each["prestige"]) >= 0
        assert 0 <= each["rats"] <= 9
        assert sum(each["prestige_sources"].values()) == each["prestige"]

    markets = [*position["messages"], *(market for each in seats for market in each["messages"])]
    boroughs = range(4 if len(seats) == 2 else len(seats))
    assert sorted(markets) == [f"{borough}-{edge}" for borough in boroughs for edge in EDGES]

    period, earlier_rounds = divmod(position["round"] - 1, 3)
    persons = position["past_persons"] + position["persons"] + position["coming_persons"]
    assert sorted(persons) == sorted(BROWN + GRAY[period])
    assert len(position["past_persons"]) == 3 * earlier_rounds

    for colour, cards in enumerate(cards_of_this_round(position)):
        assert len(cards) == 3
        assert len(seats[colour]["used"]) == 3 * earlier_rounds
        assert set(Counter(cards + seats[colour]["used"]).values()) == {1}


def cards_of_this_round(position):
    """For each colour, its cards wherever they are."""
    seats = position["seats"]
    cards = [[] for _ in seats]
    for index, each in enumerate(seats):
        colours = Counter((index - slot) % len(seats) for slot in range(3))
        for card, colour in zip(each["hand"], each["hand_colours"], strict=True):
            cards[colour].append(card)
        for play in each["played"]:
            cards[play["colour"]].append(play["card"])
            colours[play["colour"]] -= 1
        if each["discarded"]:
            cards[next(colours.elements())] += each["discarded"]
        if each["offer"]:
            cards[each["offer_colour"]] += each["offer"]
        elif position["phase"] == "draft":
            cards[each["hand_colours"][-1]] += each["passed"][-1]
    return cards
