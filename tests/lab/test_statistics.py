"""Each game's facts, which come from its events, against its record and its last position."""

from collections import Counter

import pytest

import spieltisch
from spieltisch.games.not_alone import statistics as not_alone
from spieltisch.games.notre_dame import statistics as notre_dame
from spieltisch.i18n.language import language
from spieltisch.lab.balance.formatter import Formatter
from spieltisch.lab.balance.measures import Figure


def finished(name, players, seed):
    game, bot = spieltisch.new_game(name, players, seed), spieltisch.make_bot("random", seed)
    while not game.is_over:
        game.apply(game.to_act[0], bot.choose(game.seen_by(game.to_act[0])))
    return game


def column(facts, measure, index=0):
    """The amounts by item, or with index 1 the chances. Zeros are left out."""
    counts = facts.counts.items()
    return {item: c[index] for (name, item), c in counts if name == measure.name and c[index]}


def moves(game, verb, chance=False):
    return [
        name.removeprefix(f"{verb}:")
        for seat, name in game.record()["moves"]
        if name.startswith(f"{verb}:") and (seat == "chance") == chance
    ]


@pytest.mark.parametrize("players", range(2, 8))
def test_not_alone(players):
    game = finished("not-alone", players, seed=players)
    facts, events = not_alone.count(game), game.events(None)
    winner = "Creature" if game.winners == (0,) else "Hunted"
    assert column(facts, not_alone.WINS) == {winner: 1}
    assert column(facts, not_alone.LAST_ROUND) == {str(game.position()["round"]): 1}
    assert column(facts, not_alone.PLACE_HUNTED) == Counter(moves(game, "creature"))
    catches = sum(event["type"] == "caught" for event in events)
    assert sum(column(facts, not_alone.PLACE_CAUGHT).values()) == catches
    for name, dealt in (("hunt", 3), ("survival", players - 1)):
        deck, drawn = not_alone.DECKS[name], moves(game, name, chance=True)
        assert set(column(facts, deck.dealt, 1)) == {"*", *drawn[:dealt]}
        assert bool(column(facts, deck.dealt)) == (deck.side == winner)
        assert column(facts, deck.played) == Counter(moves(game, name))
        assert Counter(column(facts, deck.played, 1)) >= Counter(drawn)


def test_a_cards_swing_is_its_own_counter_less_the_other():
    facts = not_alone.Facts()
    round_events = [
        {"type": "play", "deck": "hunt", "card": "clone"},
        {"type": "play", "deck": "survival", "card": "gate"},
        *({"type": "assimilation", "change": change} for change in (1, 2)),
        {"type": "rescue", "change": 1},
    ]
    not_alone._count_plays(facts, round_events)
    assert column(facts, not_alone.DECKS["hunt"].swing) == {"clone": 2}
    assert column(facts, not_alone.DECKS["survival"].swing) == {"gate": -2}


@pytest.mark.parametrize("players", range(2, 6))
def test_notre_dame(players):
    game = finished("notre-dame", players, seed=players)
    facts, seats = notre_dame.count(game), game.position()["seats"]
    scores = [seat["prestige"] for seat in seats]
    assert column(facts, notre_dame.WINS) == {notre_dame.WINS.items[game.winners[0]]: 1}
    assert column(facts, notre_dame.SCORES)["Winner"] == max(scores)
    assert sum(column(facts, notre_dame.SOURCES).values()) == sum(scores)
    lead = max(scores) - (sum(scores) - max(scores)) / (players - 1)
    assert sum(column(facts, notre_dame.SOURCES_EDGE).values()) == pytest.approx(lead)
    assert max(column(facts, notre_dame.SEAT_EDGE).values()) == pytest.approx(lead)
    assert column(facts, notre_dame.KEPT) == Counter(moves(game, "keep"))
    # In each of nine rounds a seat picks from three cards and from two, and holds three.
    assert sum(column(facts, notre_dame.KEPT, 1).values()) == 9 * players * (3 + 2)
    assert column(facts, notre_dame.PLAYED) == Counter(moves(game, "play"))
    assert sum(column(facts, notre_dame.PLAYED, 1).values()) == 9 * players * 3
    hires = Counter(moves(game, "hire"))
    assert column(facts, notre_dame.HIRED) == column(facts, notre_dame.EARNED, 1) == hires
    assert sum(column(facts, notre_dame.HIRED, 1).values()) == 9 * players * 3
    assert column(facts, notre_dame.EARNED).get("monk", 0) == hires["monk"]
    assert column(facts, notre_dame.EARNED).get("hostess", 0) == 3 * hires["hostess"]
    losses = column(facts, notre_dame.LOSSES)
    assert losses["Prestige lost"] == -sum(seat["prestige_sources"]["plague"] for seat in seats)
    assert 0 < losses["Cubes lost"] <= losses["Outbreaks"]
    assert losses["Outbreaks"] == sum(column(facts, notre_dame.OUTBREAKS).values())


def finding(game, topic, measure, *figures):
    made = [Figure(measure, row, value, (value - 0.04, value + 0.04), 9) for row, value in figures]
    return topic.finding(
        lambda asked: made if asked == measure else [], Formatter(game, language("en"))
    )


def test_a_side_is_called_favoured_only_beyond_its_interval():
    shares = {2: 0.4, 3: 0.53, 4: 0.6, 5: 0.7}
    rows = [({"board": "a", "players": n, "item": "Creature"}, v) for n, v in shares.items()]
    assert finding("not-alone", not_alone.TOPICS[0], not_alone.WINS, *rows) == (
        "On board A, the Creature is favoured at 4 and 5 players; the Hunted are favoured at 2 "
        "players; neither side is clearly ahead at 3 players. "
        "The Creature wins between 40.0% and 70.0% of the games."
    )


def test_only_cards_that_stand_out_are_named():
    effects = {"clone": 0.1, "virus": 0.041, "phobia": -0.07}
    rows = [({"item": card}, value) for card, value in effects.items()]
    assert finding("not-alone", not_alone.TOPICS[3], not_alone.DECKS["hunt"].dealt, *rows) == (
        "The Creature won clearly more when dealt Clone (+10.0 points). "
        "The Creature won clearly less when dealt Phobia (−7.0 points)."
    )


def test_the_start_seat_is_held_against_a_fair_share():
    rows = [({"players": players, "item": "Start seat"}, 0.35) for players in (2, 3, 4)]
    assert finding("notre-dame", notre_dame.TOPICS[0], notre_dame.WINS, *rows) == (
        "It is an advantage at 4 players. It is a handicap at 2 players. "
        "The start seat wins 35.0% at 2, 35.0% at 3 and 35.0% at 4 players."
    )
