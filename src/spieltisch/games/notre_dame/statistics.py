"""What the balance report counts in Notre Dame, and how it words its findings."""

from collections import Counter
from functools import partial

from spieltisch.engine.errors import N_
from spieltisch.engine.game import Game, since
from spieltisch.engine.history import Json
from spieltisch.i18n.language import Language
from spieltisch.lab.balance.formatter import Formatter, round_label
from spieltisch.lab.balance.measures import (
    Curve,
    Facts,
    Figures,
    Measure,
    Statistics,
    Topic,
    ranked,
)
from .rules.box import ROUNDS

_SOURCES = {
    "residence": "residence",  # The card's key.
    "donations": N_("Donations"),
    "cathedral": N_("Cathedral payout"),
    "messages": N_("Messages"),
    "persons": N_("Persons"),
    "park": N_("Park bonus"),
    "plague": N_("Plague"),
}
_STAND_INS = {"rats": N_("the rats on the persons"), "streets": N_("the street map")}
_AFFORDED = N_("Players who are ahead can afford what the others cannot.")
_VERDICTS = {
    1: N_("It is an advantage at %(counts)s players."),
    -1: N_("It is a handicap at %(counts)s players."),
}


def _band_label(low: str, language: Language) -> str:
    if low.endswith("+"):
        return low
    return language.gettext("%(low)s to %(high)s", low=low, high=int(low) + 9)


WINS = Measure(
    "wins",
    N_("Wins by seat"),
    "share",
    N_(
        "Seats are in the first round’s order. A shared win is split. The dashes mark a fair share."
    ),
    rows=("players", "item"),
    items=(N_("Start seat"), N_("2nd seat"), N_("3rd seat"), N_("4th seat"), N_("5th seat")),
    par=lambda row: 1 / row["players"],
)
SEAT_EDGE = Measure(
    "seat-edge",
    N_("Prestige by seat"),
    "mean",
    N_("A seat’s final prestige, less that of an average rival."),
    rows=WINS.rows,
    items=WINS.items,
    par=lambda row: 0,
)
SCORES = Measure(
    "scores",
    N_("Final prestige"),
    "mean",
    N_("The average."),
    rows=("players", "item"),
    items=(N_("Winner"), N_("Everyone"), N_("Last")),
)
GAPS = Measure(
    "gaps",
    N_("The winner’s lead"),
    "mean",
    N_("In prestige."),
    rows=("item", "players"),
    items=(N_("Over the second"), N_("Over the last")),
)
SPREAD_OF_SCORES = Measure(
    "score-bands",
    N_("The spread of scores"),
    "share",
    N_("The share of all players, by their prestige rounded down to tens."),
    items=(*map(str, range(0, 120, 10)), "120+"),
    label=_band_label,
    shape="histogram",
)
SOURCES = Measure("prestige", N_("Prestige by source"), "mean", N_("For one player in one game."))
SOURCES_EDGE = Measure(
    "prestige-edge",
    N_("Where winners get more"),
    "mean",
    N_("The winner’s prestige from a source, less that of an average rival."),
    par=lambda row: 0,
    only_correlation=N_("Whoever has the most in all tends to have more of each."),
)
KEPT = Measure(
    "card-kept", N_("Kept in the draft"), "share", N_("Of the picks in which it is on offer.")
)
PLAYED = Measure(
    "card-played", N_("Played, not discarded"), "share", N_("Of the times it is in a hand.")
)
PLAYED_EDGE = Measure(
    "card-edge",
    N_("What winners play more"),
    "mean",
    N_("The winner’s plays in a game, less those of an average rival."),
    par=lambda row: 0,
    only_correlation=_AFFORDED,
)
HIRED = Measure(
    "person-hired", N_("Hired"), "share", N_("The share of players, when it is on show.")
)
EARNED = Measure(
    "person-prestige", N_("Prestige from one hire"), "mean", N_("Without the park bonus.")
)
HIRED_EDGE = Measure(
    "person-edge",
    N_("Whom winners hire more"),
    "mean",
    N_("The winner’s hires in a game, less those of an average rival."),
    par=lambda row: 0,
    only_correlation=_AFFORDED,
)
LOSSES = Measure(
    "plague-losses",
    N_("Losses to the plague"),
    "mean",
    N_("For one player in one game."),
    items=(N_("Outbreaks"), N_("Prestige lost"), N_("Cubes lost")),
)
OUTBREAKS = Measure(
    "outbreaks",
    N_("Outbreaks by round"),
    "share",
    N_("The share of players who suffer one."),
    items=tuple(map(str, range(1, ROUNDS + 1))),
    label=round_label,
    shape="histogram",
)
STRICKEN = Measure(
    "outbreak-wins",
    N_("Wins by outbreaks suffered"),
    "share",
    N_("The share of such players who win."),
    rows=("players", "item"),
    items=(N_("None"), N_("One"), N_("Two or more")),
    par=WINS.par,
    only_correlation=N_("Outbreaks also mark players whose game went badly in other ways."),
)


def count(game: Game) -> Facts:
    facts, seats = Facts(), game.position()["seats"]
    wins = [(seat in game.winners) / len(game.winners) for seat in range(game.players)]
    events = [event for _, event in since(game, None)[1]]
    scores = [seat["prestige"] for seat in seats]
    for label, win, score in zip(WINS.items, wins, scores, strict=False):
        facts.add(WINS, label, win)
        facts.add(SEAT_EDGE, label, _lead(score, scores))
    _count_scores(facts, scores)
    for source, label in _SOURCES.items():
        amounts = [seat["prestige_sources"][source] for seat in seats]
        facts.add(SOURCES, label, sum(amounts), game.players)
        _count_edge(facts, SOURCES_EDGE, label, amounts, wins)
    _count_cards(facts, events, wins)
    _count_persons(facts, events, wins)
    _count_plague(facts, events, wins)
    return facts


def caveats(game: Game, language: Language) -> list[str]:
    _ = language.gettext
    used = [_(what) for key, what in _STAND_INS.items() if game.view(None)["stand_ins"][key]]
    sentence = N_(
        "These figures rest on Spieltisch’s stand-in values for %(parts)s, not on the "
        "published ones."
    )
    if not used:
        sentence = N_(
            "The rats and the street map come from a components file, not from the stand-ins."
        )
    return [_(sentence, parts=language.listing(used))]


def _count_scores(facts: Facts, scores: list[int]) -> None:
    best, *rivals = sorted(scores, reverse=True)
    facts.add(SCORES, "Winner", best)
    facts.add(SCORES, "Everyone", sum(scores), len(scores))
    facts.add(SCORES, "Last", rivals[-1])
    facts.add(GAPS, "Over the second", best - rivals[0])
    facts.add(GAPS, "Over the last", best - rivals[-1])
    bands = SPREAD_OF_SCORES.items
    for score in scores:
        facts.add_one_of(SPREAD_OF_SCORES, bands[min(score // 10, len(bands) - 1)])


def _count_cards(facts: Facts, events: list[Json], wins: list[float]) -> None:
    plays: dict[str, list[int]] = {}
    for event in events:
        match event:
            case {"type": "keep", "card": card, "passed": [_, *_] as passed}:
                for offered in (card, *passed):
                    facts.add(KEPT, offered, offered == card)
            case {"type": "play" | "discard" as fate, "card": card, "seat": seat}:
                facts.add(PLAYED, card, fate == "play")
                plays.setdefault(card, [0] * len(wins))[seat] += fate == "play"
    for card, by_seat in plays.items():
        _count_edge(facts, PLAYED_EDGE, card, by_seat, wins)


def _count_persons(facts: Facts, events: list[Json], wins: list[float]) -> None:
    hires: dict[str, list[int]] = {}
    hired = None
    for event in events:
        match event:
            case {"type": "round", "persons": persons}:
                for person in persons:
                    facts.add(HIRED, person, 0, len(wins))
                    hires.setdefault(person, [0] * len(wins))
            case {"type": "hire", "person": hired, "seat": seat}:
                facts.add(HIRED, hired, 1, chances=0)
                facts.add(EARNED, hired, 0)
                hires[hired][seat] += 1
            case {"type": "prestige"} if hired is not None:
                # Whatever the source: the jester and the bishop earn through a sector.
                facts.add(EARNED, hired, event["amount"] - event["park"], chances=0)
            case {"type": "phase"}:
                hired = None
    for person, by_seat in hires.items():
        _count_edge(facts, HIRED_EDGE, person, by_seat, wins)


def _count_plague(facts: Facts, events: list[Json], wins: list[float]) -> None:
    outbreaks: Counter[int] = Counter()
    prestige = cubes = 0
    for event in events:
        match event:
            case {"type": "round"}:
                this_round = OUTBREAKS.items[event["round"] - 1]
            case {"type": "plague", "seat": seat, "outbreak": outbreak}:
                facts.add(OUTBREAKS, this_round, outbreak)
                outbreaks[seat] += outbreak
            case {"type": "prestige", "source": "plague"}:
                prestige -= event["amount"]
            case {"type": "move", "to": "supply"}:
                cubes += event["cubes"]
    for item, lost in zip(LOSSES.items, (outbreaks.total(), prestige, cubes), strict=True):
        facts.add(LOSSES, item, lost, len(wins))
    for seat, win in enumerate(wins):
        facts.add(STRICKEN, STRICKEN.items[min(outbreaks[seat], 2)], win)


def _count_edge(
    facts: Facts, measure: Measure, item: str, amounts: list[int], wins: list[float]
) -> None:
    winner = sum(amount * win for amount, win in zip(amounts, wins, strict=True))
    facts.add(measure, item, _lead(winner, amounts))


def _lead(own: float, amounts: list[int]) -> float:
    return own - (sum(amounts) - own) / (len(amounts) - 1)


def _start_seat(figures: Figures, words: Formatter) -> str:
    _ = words.gettext
    starts = [figure for figure in figures(WINS) if figure.item == WINS.items[0]]
    no_verdict = [_("Not by more than chance explains in this many games.")]
    verdicts = words.verdicts(starts, _VERDICTS, among=len(starts)) or no_verdict
    shares = words.listing(
        _("%(share)s at %(count)s", share=words.figure(f), count=f.row["players"]) for f in starts
    )
    return " ".join([*verdicts, _("The start seat wins %(shares)s players.", shares=shares)])


def _how_close(figures: Figures, words: Formatter) -> str:
    def span(measure: Measure, item: str) -> str:
        return words.span([figure for figure in figures(measure) if figure.item == item], ".0f")

    return words.gettext(
        "On average the winner has %(prestige)s prestige, and leads the second by %(second)s and "
        "the last by %(last)s.",
        prestige=span(SCORES, "Winner"),
        second=span(GAPS, "Over the second"),
        last=span(GAPS, "Over the last"),
    )


def _which_sources(figures: Figures, words: Formatter) -> str:
    sources = words.named(ranked(figures(SOURCES))[:3], N_("%(num)s prestige"))
    return words.gettext("A player gets most from %(sources)s.", sources=sources)


def _most_and_least(measure: Measure, sentence: str, figures: Figures, words: Formatter) -> str:
    found = ranked(figures(measure))
    return words.gettext(sentence, most=words.named(found[:2]), least=words.named(found[-1:]))


def _plague(figures: Figures, words: Formatter) -> str:
    outbreaks, prestige, cubes = map(words.figure, figures(LOSSES))
    sentence = N_(
        "In a game a player suffers %(outbreaks)s outbreaks on average, and loses %(prestige)s "
        "prestige and %(cubes)s cubes to them."
    )
    return words.gettext(sentence, outbreaks=outbreaks, prestige=prestige, cubes=cubes)


_which_cards = partial(
    _most_and_least, KEPT, N_("Kept most often are %(most)s, and least often %(least)s.")
)
_which_persons = partial(
    _most_and_least, HIRED, N_("Hired most often are %(most)s, and least often %(least)s.")
)
TOPICS = (
    Topic(N_("Does the start seat matter?"), _start_seat, (WINS, SEAT_EDGE)),
    Topic(N_("How close are the scores?"), _how_close, (SCORES, GAPS, SPREAD_OF_SCORES)),
    Topic(N_("Where does prestige come from?"), _which_sources, (SOURCES, SOURCES_EDGE)),
    Topic(N_("Which cards are kept?"), _which_cards, (KEPT, PLAYED, PLAYED_EDGE)),
    Topic(N_("Which persons are hired?"), _which_persons, (HIRED, EARNED, HIRED_EDGE)),
    Topic(N_("What does the plague cost?"), _plague, (LOSSES, OUTBREAKS, STRICKEN)),
)
CURVES = (
    Curve("start-seat-wins", N_("The start seat’s wins"), WINS, "Start seat"),
    Curve("winning-score", N_("The winner’s prestige"), SCORES, "Winner"),
    Curve("winning-lead", GAPS.title, GAPS, "Over the second"),
    Curve("outbreaks-each", N_("Outbreaks for each player"), LOSSES, "Outbreaks"),
)
STATISTICS = Statistics({}, TOPICS, count, caveats, CURVES)
