"""What the balance report counts in Notre Dame, and how it answers a designer's questions."""

from collections import Counter

from spieltisch.engine.game import Game, since
from spieltisch.engine.history import Json
from spieltisch.games.notre_dame.rules.box import CARDS, ROUNDS
from spieltisch.games.notre_dame.rules.persons import PERSONS
from spieltisch.lab.balance.measures import (
    Facts,
    Figures,
    Measure,
    Question,
    Statistics,
    listing,
    named,
    ranked,
)

SPREAD = ()
_SOURCES = {
    "residence": "Residence",
    "donations": "Donations",
    "cathedral": "Cathedral payout",
    "messages": "Messages",
    "persons": "Persons",
    "park": "Park bonus",
    "plague": "Plague",
}
_STAND_INS = {"rats": "the rats on the persons", "streets": "the street map"}
_PRINTED = {"school": "Cloister school", "cathedral": "Notre Dame"}
_AFFORDED = "Players who are ahead can afford what the others cannot."

WINS = Measure(
    "wins",
    "Wins by seat",
    "share",
    "Seats are in the first round’s order. A shared win is split. The dashes mark a fair share.",
    rows=("players", "item"),
    items=("Start seat", "2nd seat", "3rd seat", "4th seat", "5th seat"),
    par=lambda row: 1 / row["players"],
)
SEAT_EDGE = Measure(
    "seat-edge",
    "Prestige by seat",
    "mean",
    "A seat’s final prestige, less that of an average rival.",
    rows=WINS.rows,
    items=WINS.items,
    par=lambda row: 0,
)
SCORES = Measure(
    "scores",
    "Final prestige",
    "mean",
    "The average.",
    rows=("players", "item"),
    items=("Winner", "Everyone", "Last"),
)
GAPS = Measure(
    "gaps",
    "The winner’s lead",
    "mean",
    "In prestige.",
    rows=("item", "players"),
    items=("Over the second", "Over the last"),
)
SPREAD_OF_SCORES = Measure(
    "score-bands",
    "The spread of scores",
    "share",
    "The share of all players, by their prestige rounded down to tens.",
    items=(*(f"{tens} to {tens + 9}" for tens in range(0, 120, 10)), "120+"),
    shape="histogram",
)
SOURCES = Measure("prestige", "Prestige by source", "mean", "For one player in one game.")
SOURCES_EDGE = Measure(
    "prestige-edge",
    "Where winners get more",
    "mean",
    "The winner’s prestige from a source, less that of an average rival.",
    par=lambda row: 0,
    only_correlation="Whoever has the most in all tends to have more of each.",
)
KEPT = Measure("card-kept", "Kept in the draft", "share", "Of the picks in which it is on offer.")
PLAYED = Measure("card-played", "Played, not discarded", "share", "Of the times it is in a hand.")
PLAYED_EDGE = Measure(
    "card-edge",
    "What winners play more",
    "mean",
    "The winner’s plays in a game, less those of an average rival.",
    par=lambda row: 0,
    only_correlation=_AFFORDED,
)
HIRED = Measure("person-hired", "Hired", "share", "The share of players, when it is on show.")
EARNED = Measure("person-prestige", "Prestige from one hire", "mean", "Without the park bonus.")
HIRED_EDGE = Measure(
    "person-edge",
    "Whom winners hire more",
    "mean",
    "The winner’s hires in a game, less those of an average rival.",
    par=lambda row: 0,
    only_correlation=_AFFORDED,
)
LOSSES = Measure(
    "plague-losses",
    "Losses to the plague",
    "mean",
    "For one player in one game.",
    items=("Outbreaks", "Prestige lost", "Cubes lost"),
)
OUTBREAKS = Measure(
    "outbreaks",
    "Outbreaks by round",
    "share",
    "The share of players who suffer one.",
    items=tuple(f"Round {number}" for number in range(1, ROUNDS + 1)),
    shape="histogram",
)
STRICKEN = Measure(
    "outbreak-wins",
    "Wins by outbreaks suffered",
    "share",
    "The share of such players who win.",
    rows=("players", "item"),
    items=("None", "One", "Two or more"),
    par=WINS.par,
    only_correlation="Outbreaks also mark players whose game went badly in other ways.",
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


def caveats(game: Game) -> list[str]:
    used = [what for key, what in _STAND_INS.items() if game.view(None)["stand_ins"][key]]
    if not used:
        return ["The rats and the street map come from a components file, not from the stand-ins."]
    return [
        f"These figures rest on Spieltisch’s stand-in values for {listing(used)}, not on the "
        "published ones."
    ]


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
    plays = {card: [0] * len(wins) for card in CARDS}
    for event in events:
        match event:
            case {"type": "keep", "card": card, "passed": [_, *_] as passed}:
                for offered in (card, *passed):
                    facts.add(KEPT, _name(offered), offered == card)
            case {"type": "play", "card": card, "seat": seat}:
                facts.add(PLAYED, _name(card), 1)
                plays[card][seat] += 1
            case {"type": "discard", "card": card}:
                facts.add(PLAYED, _name(card), 0)
    for card, by_seat in plays.items():
        _count_edge(facts, PLAYED_EDGE, _name(card), by_seat, wins)


def _count_persons(facts: Facts, events: list[Json], wins: list[float]) -> None:
    hires = {person: [0] * len(wins) for person in PERSONS}
    hired = None
    for event in events:
        match event:
            case {"type": "round", "persons": persons}:
                for person in persons:
                    facts.add(HIRED, _name(person), 0, len(wins))
            case {"type": "hire", "person": hired, "seat": seat}:
                facts.add(HIRED, _name(hired), 1, chances=0)
                facts.add(EARNED, _name(hired), 0)
                hires[hired][seat] += 1
            case {"type": "prestige"} if hired is not None:
                # Whatever the source: the jester and the bishop earn through a sector.
                facts.add(EARNED, _name(hired), event["amount"] - event["park"], chances=0)
            case {"type": "phase"}:
                hired = None
    for person, by_seat in hires.items():
        _count_edge(facts, HIRED_EDGE, _name(person), by_seat, wins)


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


def _name(key: str) -> str:
    return _PRINTED.get(key) or key.replace("-", " ").capitalize()


def _start_seat(figures: Figures) -> str:
    starts = [figure for figure in figures(WINS) if figure.item == WINS.items[0]]
    verdicts = [
        f"It is {verdict} at {listing(counts)} players."
        for sign, verdict in ((1, "an advantage"), (-1, "a handicap"))
        if (counts := [f.row["players"] for f in starts if f.stands_out(len(starts)) == sign])
    ]
    shares = listing(f"{figure} at {figure.row['players']}" for figure in starts)
    verdict = " ".join(verdicts) or "Not by more than chance explains in this many games."
    return f"{verdict} The start seat wins {shares} players."


def _how_close(figures: Figures) -> str:
    def span(measure: Measure, item: str) -> str:
        means = [figure.value for figure in figures(measure) if figure.item == item]
        return " to ".join(dict.fromkeys(f"{mean:.0f}" for mean in (min(means), max(means))))

    return (
        f"On average the winner has {span(SCORES, 'Winner')} prestige, and leads the second by "
        f"{span(GAPS, 'Over the second')} and the last by {span(GAPS, 'Over the last')}."
    )


def _which_sources(figures: Figures) -> str:
    return f"A player gets most from {named(ranked(figures(SOURCES))[:3], ' prestige')}."


def _which_cards(figures: Figures) -> str:
    kept = ranked(figures(KEPT))
    return f"Kept most often are {named(kept[:2])}, and least often {named(kept[-1:])}."


def _which_persons(figures: Figures) -> str:
    hired = ranked(figures(HIRED))
    return f"Hired most often are {named(hired[:2])}, and least often {named(hired[-1:])}."


def _plague(figures: Figures) -> str:
    outbreaks, prestige, cubes = figures(LOSSES)
    return (
        f"In a game a player suffers {outbreaks} outbreaks on average, and loses {prestige} "
        f"prestige and {cubes} cubes to them."
    )


QUESTIONS = (
    Question("Does the start seat matter?", _start_seat, (WINS, SEAT_EDGE)),
    Question("How close are the scores?", _how_close, (SCORES, GAPS, SPREAD_OF_SCORES)),
    Question("Where does prestige come from?", _which_sources, (SOURCES, SOURCES_EDGE)),
    Question("Which cards are kept?", _which_cards, (KEPT, PLAYED, PLAYED_EDGE)),
    Question("Which persons are hired?", _which_persons, (HIRED, EARNED, HIRED_EDGE)),
    Question("What does the plague cost?", _plague, (LOSSES, OUTBREAKS, STRICKEN)),
)
STATISTICS = Statistics(SPREAD, QUESTIONS, count, caveats)
