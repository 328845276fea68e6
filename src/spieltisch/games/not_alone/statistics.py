"""What the balance report counts in Not Alone, and how it answers a designer's questions."""

from collections import Counter
from functools import partial

from spieltisch.engine import bits
from spieltisch.engine.game import Game, since
from spieltisch.engine.history import SPECTATOR, Json
from spieltisch.games.not_alone.rules.board import PLACE_IDS
from spieltisch.lab.balance.measures import (
    EVERY_GAME,
    Facts,
    Figures,
    Measure,
    Question,
    Statistics,
    listing,
    named,
    ranked,
)

SPREAD = ("board",)
_PLACES = {number: place.title() for number, place in PLACE_IDS.items()}
_LONG_GAME = 20
_VERDICTS = {
    1: "the Creature is favoured",
    -1: "the Hunted are favoured",
    0: "neither side is clearly ahead",
}

WINS = Measure(
    "wins",
    "Each side’s wins",
    "share",
    "By board and number of players. The dashes mark an even game.",
    rows=("board", "players", "item"),
    items=("Creature", "Hunted"),
    shape="split",
    par=lambda row: 0.5,
)
STEPS_SHORT = Measure(
    "steps-short",
    "How close the losers came",
    "mean",
    "The steps that the losing side’s counter still had to go.",
    rows=("item", "players"),
    items=("The Creature lost", "The Hunted lost"),
)
ROUNDS = Measure("rounds", "Rounds in a game", "mean", "The average.", rows=("board", "players"))
LAST_ROUND = Measure(
    "last-round",
    "The round in which games end",
    "share",
    "The share of all games.",
    items=(*(f"Round {number}" for number in range(1, _LONG_GAME)), f"Round {_LONG_GAME}+"),
    shape="histogram",
)
PLACE_PLAYED = Measure(
    "place-played",
    "Where the Hunted go",
    "share",
    "The share of all Places revealed. The last five must first be fetched with the Rover.",
    items=tuple(_PLACES.values()),
)
PLACE_HUNTED = Measure(
    "place-hunted",
    "Where the Creature goes",
    "share",
    "The share of rounds in which its token is put there.",
    items=PLACE_PLAYED.items,
)
PLACE_CAUGHT = Measure(
    "place-caught",
    "The risk of being caught",
    "share",
    "The share of visits to a place that end in a catch.",
    items=PLACE_PLAYED.items,
    only_correlation="A place is also dangerous when it is the last that a Hunted has left.",
)


class Deck:
    """The three measures of a deck's cards, each from the side that plays them."""

    def __init__(self, name: str, side: str, own_counter: str, other_counter: str) -> None:
        self.side = side
        self.own_counter = own_counter
        self.dealt = Measure(
            f"{name}-card-dealt",
            "What being dealt it is worth",
            "effect",
            f"The change in the wins of the {side}, in percentage points, when the card is dealt "
            "at the start in place of another. The deal is random, so this is cause and effect.",
            par=lambda row: 0,
        )
        self.played = Measure(
            f"{name}-card-played", "How often it is played", "share", "Of the times it is drawn."
        )
        self.swing = Measure(
            f"{name}-card-swing",
            "Ground gained when it is played",
            "mean",
            f"Steps of {own_counter.title()} less steps of {other_counter.title()} in that round. "
            "Rescue takes a step in almost every round, so compare the cards with each other.",
            only_correlation="A card is played when the moment suits it.",
        )


DECKS = {
    "hunt": Deck("hunt", "Creature", "assimilation", "rescue"),
    "survival": Deck("survival", "Hunted", "rescue", "assimilation"),
}


def count(game: Game) -> Facts:
    facts, end = Facts(), game.position()
    winner = "Creature" if 0 in game.winners else "Hunted"
    facts.add_one_of(WINS, winner)
    loser = "The Hunted lost" if winner == "Creature" else "The Creature lost"
    facts.add(STEPS_SHORT, loser, max(end["rescue_left"], end["assimilation_left"]))
    facts.add(ROUNDS, "", end["round"])
    facts.add_one_of(LAST_ROUND, LAST_ROUND.items[min(end["round"], _LONG_GAME) - 1])
    for deck in DECKS.values():
        facts.add(deck.dealt, EVERY_GAME, deck.side == winner)
    rounds: list[list[Json]] = [[]]
    for audience, event in since(game, None)[1]:
        if event["type"] == "draw":
            _count_draw(facts, event, winner)
        elif event["type"] == "round":
            rounds.append([])
        elif bits.has(audience, SPECTATOR):
            rounds[-1].append(event)
    for events in rounds:
        _count_places(facts, events)
        _count_plays(facts, events)
    return facts


def caveats(game: Game) -> list[str]:
    return ["Each Hunted bot decides alone. People who agree on a plan may do better."]


def _count_draw(facts: Facts, event: Json, winner: str) -> None:
    deck = DECKS[event["deck"]]
    # A draw is told twice: with its cards to their owner, and without them to the others.
    for card in event["cards"] or ():
        facts.add(deck.played, _name(card), 0)
        if event["cause"] == "deal":
            facts.add(deck.dealt, _name(card), deck.side == winner)


def _count_places(facts: Facts, events: list[Json]) -> None:
    for event in events:
        match event:
            case {"type": "reveal", "places": seats}:
                for place in (place for places in seats for place in places):
                    facts.add_one_of(PLACE_PLAYED, _PLACES[place])
            case {"type": "token", "token": "creature", "place": place}:
                facts.add_one_of(PLACE_HUNTED, _PLACES[place])
    # Under several tokens, one visit is told once for each step.
    visits = dict.fromkeys((e["seat"], e["place"]) for e in events if e["type"] == "visit")
    caught = {(e["seat"], e["place"]) for e in events if e["type"] == "caught"}
    for seat, place in visits:
        facts.add(PLACE_CAUGHT, _PLACES[place], (seat, place) in caught)


def _count_plays(facts: Facts, events: list[Json]) -> None:
    steps: Counter[str] = Counter()
    for event in events:
        if event["type"] in ("rescue", "assimilation"):
            steps[event["type"]] += event["change"]
    for event in events:
        if event["type"] == "play":
            deck, card = DECKS[event["deck"]], _name(event["card"])
            facts.add(deck.played, card, 1, chances=0)
            own = steps[deck.own_counter]
            facts.add(deck.swing, card, own - (steps.total() - own))


def _name(card: str) -> str:
    return card.replace("-", " ").title()


def _who_is_favoured(figures: Figures) -> str:
    creature = [figure for figure in figures(WINS) if figure.item == "Creature"]
    boards: dict[str, list[str]] = {}
    for board in dict.fromkeys(figure.row["board"] for figure in creature):
        own = [figure for figure in creature if figure.row["board"] == board]
        verdicts = (
            f"{verdict} at {listing(counts)} players"
            for sign, verdict in _VERDICTS.items()
            if (counts := [figure.row["players"] for figure in own if figure.stands_out() == sign])
        )
        boards.setdefault("; ".join(verdicts), []).append(board.upper())
    sentences = [f"On board {' or '.join(names)}, {verdict}." for verdict, names in boards.items()]
    if len(creature) == 1:
        return f"{sentences[0]} The Creature wins {creature[0]} of the games."
    best, *_, worst = ranked(creature)
    return f"{' '.join(sentences)} The Creature wins between {worst} and {best} of the games."


def _how_long(figures: Figures) -> str:
    means = [figure.value for figure in figures(ROUNDS)]
    span = " to ".join(dict.fromkeys(f"{mean:.1f}" for mean in (min(means), max(means))))
    usual = ranked(figures(LAST_ROUND))[0]
    return f"{span} rounds on average. {usual.item} is most often the last ({usual})."


def _which_places(figures: Figures) -> str:
    played = ranked(figures(PLACE_PLAYED))
    return (
        f"The Hunted go most to {named(played[:2])}, and least to {named(played[-1:])}. "
        f"The Creature goes most to {named(ranked(figures(PLACE_HUNTED))[:1])}."
    )


def _which_cards(deck: Deck, figures: Figures) -> str:
    cards = ranked(figures(deck.dealt))
    strong = [card for card in cards if card.stands_out(len(cards)) > 0]
    weak = [card for card in reversed(cards) if card.stands_out(len(cards)) < 0]
    sentences = []
    if strong:
        sentences.append(
            f"The {deck.side} won clearly more when dealt {named(strong[:3], ' points')}."
        )
    if weak:
        sentences.append(
            f"The {deck.side} won clearly less when dealt {named(weak[:3], ' points')}."
        )
    return (
        " ".join(sentences)
        or "In this many games, no card stands out by more than chance explains."
    )


QUESTIONS = (
    Question("Which side is favoured?", _who_is_favoured, (WINS, STEPS_SHORT)),
    Question("How long is a game?", _how_long, (ROUNDS, LAST_ROUND)),
    Question("Which places are used?", _which_places, (PLACE_PLAYED, PLACE_HUNTED, PLACE_CAUGHT)),
    *(
        Question(
            f"Which {name.title()} card is strongest?",
            partial(_which_cards, deck),
            (deck.dealt, deck.played, deck.swing),
        )
        for name, deck in DECKS.items()
    ),
)
STATISTICS = Statistics(SPREAD, QUESTIONS, count, caveats)
