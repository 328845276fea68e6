"""What the balance report counts in Not Alone, and how it words its findings."""

from collections import Counter
from functools import partial

from babel.lists import format_list

from spieltisch.engine import bits
from spieltisch.engine.errors import N_
from spieltisch.engine.game import Game, since
from spieltisch.engine.history import SPECTATOR, Json
from spieltisch.i18n.language import Language
from spieltisch.lab.balance.formatter import Formatter, round_label
from spieltisch.lab.balance.measures import (
    EVERY_GAME,
    Curve,
    Facts,
    Figures,
    Measure,
    Statistics,
    Topic,
    ranked,
)
from .rules.board import PLACE_IDS

_LONG_GAME = 20
_VERDICTS = {
    1: N_("the Creature is favoured at %(counts)s players"),
    -1: N_("the Hunted are favoured at %(counts)s players"),
    0: N_("neither side is clearly ahead at %(counts)s players"),
}

WINS = Measure(
    "wins",
    N_("Each side’s wins"),
    "share",
    N_("By board and number of players. The dashes mark an even game."),
    rows=("board", "players", "item"),
    items=(N_("Creature"), N_("Hunted")),
    shape="split",
    par=lambda row: 0.5,
)
STEPS_SHORT = Measure(
    "steps-short",
    N_("How close the losers came"),
    "mean",
    N_("The steps that the losing side’s counter still had to go."),
    rows=("item", "players"),
    items=(N_("The Creature lost"), N_("The Hunted lost")),
)
ROUNDS = Measure(
    "rounds", N_("Rounds in a game"), "mean", N_("The average."), rows=("board", "players")
)
LAST_ROUND = Measure(
    "last-round",
    N_("The round in which games end"),
    "share",
    N_("The share of all games."),
    items=(*map(str, range(1, _LONG_GAME)), f"{_LONG_GAME}+"),
    label=round_label,
    shape="histogram",
)
PLACE_PLAYED = Measure(
    "place-played",
    N_("Where the Hunted go"),
    "share",
    N_("The share of all Places revealed. The last five must first be fetched with the Rover."),
    items=tuple(PLACE_IDS.values()),
)
PLACE_HUNTED = Measure(
    "place-hunted",
    N_("Where the Creature goes"),
    "share",
    N_("The share of rounds in which its token is put there."),
    items=PLACE_PLAYED.items,
)
PLACE_CAUGHT = Measure(
    "place-caught",
    N_("The risk of being caught"),
    "share",
    N_("The share of visits to a place that end in a catch."),
    items=PLACE_PLAYED.items,
    only_correlation=N_("A place is also dangerous when it is the last that a Hunted has left."),
)


class Deck:
    """The three measures of a deck's cards, each from the side that plays them."""

    def __init__(self, name: str, side: str, own_counter: str, more: str, less: str) -> None:
        self.side, self.own_counter, self._more, self._less = side, own_counter, more, less
        worth = N_(
            "The change in its side’s wins, in percentage points, when the card is dealt at the "
            "start in place of another. The deal is random, so this is cause and effect."
        )
        ground = N_(
            "Steps of its side’s counter less steps of the other counter in that round. "
            "Rescue takes a step in almost every round, so compare the cards with each other."
        )
        self.dealt = Measure(
            f"{name}-card-dealt",
            N_("What being dealt it is worth"),
            "effect",
            worth,
            par=lambda _: 0,
        )
        self.played = Measure(
            f"{name}-card-played",
            N_("How often it is played"),
            "share",
            N_("Of the times it is drawn."),
        )
        self.swing = Measure(
            f"{name}-card-swing",
            N_("Ground gained when it is played"),
            "mean",
            ground,
            only_correlation=N_("A card is played when the moment suits it."),
        )
        self.measures = self.dealt, self.played, self.swing

    def finding(self, figures: Figures, words: Formatter) -> str:
        _, cards = words.gettext, ranked(figures(self.dealt))
        strong = [card for card in cards if card.stands_out(len(cards)) > 0]
        weak = [card for card in reversed(cards) if card.stands_out(len(cards)) < 0]
        findings = " ".join(
            _(sentence, cards=words.named(found[:3], N_("%(num)s points")))
            for sentence, found in ((self._more, strong), (self._less, weak))
            if found
        )
        return findings or _("In this many games, no card stands out by more than chance explains.")


HUNT = Deck(
    "hunt",
    "Creature",
    "assimilation",
    N_("The Creature won clearly more when dealt %(cards)s."),
    N_("The Creature won clearly less when dealt %(cards)s."),
)
SURVIVAL = Deck(
    "survival",
    "Hunted",
    "rescue",
    N_("The Hunted won clearly more when dealt %(cards)s."),
    N_("The Hunted won clearly less when dealt %(cards)s."),
)
DECKS = {"hunt": HUNT, "survival": SURVIVAL}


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


def caveats(game: Game, language: Language) -> list[str]:
    _ = language.gettext
    return [_("Each Hunted bot decides alone. People who agree on a plan may do better.")]


def _count_draw(facts: Facts, event: Json, winner: str) -> None:
    deck = DECKS[event["deck"]]
    # A draw is told twice: with its cards to their owner, and without them to the others.
    for card in event["cards"] or ():
        facts.add(deck.played, card, 0)
        if event["cause"] == "deal":
            facts.add(deck.dealt, card, deck.side == winner)


def _count_places(facts: Facts, events: list[Json]) -> None:
    for event in events:
        match event:
            case {"type": "reveal", "places": seats}:
                for place in (place for places in seats for place in places):
                    facts.add_one_of(PLACE_PLAYED, PLACE_IDS[place])
            case {"type": "token", "token": "creature", "place": place}:
                facts.add_one_of(PLACE_HUNTED, PLACE_IDS[place])
    # Under several tokens, one visit is told once for each step.
    visits = dict.fromkeys((e["seat"], e["place"]) for e in events if e["type"] == "visit")
    caught = {(e["seat"], e["place"]) for e in events if e["type"] == "caught"}
    for seat, place in visits:
        facts.add(PLACE_CAUGHT, PLACE_IDS[place], (seat, place) in caught)


def _count_plays(facts: Facts, events: list[Json]) -> None:
    steps: Counter[str] = Counter()
    for event in events:
        if event["type"] in ("rescue", "assimilation"):
            steps[event["type"]] += event["change"]
    for event in events:
        if event["type"] == "play":
            deck, card = DECKS[event["deck"]], event["card"]
            facts.add(deck.played, card, 1, chances=0)
            own = steps[deck.own_counter]
            facts.add(deck.swing, card, own - (steps.total() - own))


def _who_is_favoured(figures: Figures, words: Formatter) -> str:
    _ = words.gettext
    creature = [figure for figure in figures(WINS) if figure.item == "Creature"]
    boards: dict[str, list[str]] = {}
    for board in dict.fromkeys(figure.row["board"] for figure in creature):
        own = [figure for figure in creature if figure.row["board"] == board]
        boards.setdefault("; ".join(words.verdicts(own, _VERDICTS)), []).append(board.upper())
    either = partial(format_list, style="or", locale=words.language.code)
    sentences = [
        _("On board %(boards)s, %(verdict)s.", verdict=verdict, boards=either(names))
        for verdict, names in boards.items()
    ]
    shares = [words.figure(figure) for figure in ranked(creature)]
    wins = N_("The Creature wins between %(worst)s and %(best)s of the games.")
    if len(shares) == 1:
        wins = N_("The Creature wins %(best)s of the games.")
    return " ".join([*sentences, _(wins, best=shares[0], worst=shares[-1])])


def _how_long(figures: Figures, words: Formatter) -> str:
    usual = ranked(figures(LAST_ROUND))[0]
    return words.gettext(
        "%(rounds)s rounds on average. Round %(usual)s is most often the last (%(share)s).",
        rounds=words.span(figures(ROUNDS), ".1f"),
        usual=usual.item,
        share=words.figure(usual),
    )


def _which_places(figures: Figures, words: Formatter) -> str:
    played = ranked(figures(PLACE_PLAYED))
    return words.gettext(
        "The Hunted go most to %(most)s, and least to %(least)s. "
        "The Creature goes most to %(top)s.",
        most=words.named(played[:2]),
        least=words.named(played[-1:]),
        top=words.named(ranked(figures(PLACE_HUNTED))[:1]),
    )


TOPICS = (
    Topic(N_("Which side is favoured?"), _who_is_favoured, (WINS, STEPS_SHORT)),
    Topic(N_("How long is a game?"), _how_long, (ROUNDS, LAST_ROUND)),
    Topic(N_("Which places are used?"), _which_places, (PLACE_PLAYED, PLACE_HUNTED, PLACE_CAUGHT)),
    Topic(N_("Which Hunt card is strongest?"), HUNT.finding, HUNT.measures),
    Topic(N_("Which Survival card is strongest?"), SURVIVAL.finding, SURVIVAL.measures),
)
CURVES = (
    Curve("creature-wins", N_("The Creature’s wins"), WINS, "Creature"),
    Curve("length", ROUNDS.title, ROUNDS),
)
STATISTICS = Statistics({"board": N_("board")}, TOPICS, count, caveats, CURVES)
