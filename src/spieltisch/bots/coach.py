"""The coach's judgement, as plain data. `spieltisch.i18n.coach` puts it into words.

A move is `{"actions", "chance", "share", "forecast"}`: the names of its steps, the chance of
winning after it, how often the strong bot would play it, and what the game's `forecast`
expects of the others. All rests on a `Seen`.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from spieltisch.bots.advice import Advice, advise, winning_chance
from spieltisch.engine import records
from spieltisch.engine.errors import IllegalAction
from spieltisch.engine.game import Seen
from spieltisch.engine.history import Json
from spieltisch.engine.preview import preview
from spieltisch.games import find_game, find_title

FEW = 3
"""So many moves make a hint, and so many of a seat's moves are shown in a review."""
FAIR_SHARE = 0.1
"""A move that the strong bot plays so often is part of a sound mix, and never a mistake."""
LEAST_COST = 0.03
"""Less than this could be noise."""
SUSPECTS = 6
SECOND_OPINIONS = range(1, 4)
"""Their seeds."""


class _Decision(NamedTuple):
    step: int
    seen: Seen
    played: list[int]
    """The action, and those that the seat went on with before anybody else moved."""


class _Verdict(NamedTuple):
    decision: _Decision
    played: Advice
    better: Advice


def best_moves(seen: Seen) -> list[Json]:
    """The best few, and any further one that belongs to a sound mix."""
    return [
        _move(seen, each)
        for rank, each in enumerate(advise(seen))
        if rank < FEW or each.share >= FAIR_SHARE
    ]


def course(record: Json) -> list[list[float]]:
    """Each seat's chance by its own knowledge: at the start, and after each round."""
    chances: list[list[float]] = [[] for _ in range(record["players"])]
    last_round = None
    for game in records.steps(record, find_title):
        now = game.view(None)["round"]
        if now != last_round or game.is_over:
            for seat, own in enumerate(chances):
                own.append(round(winning_chance(game.seen_by(seat)), 4))
        last_round = now
    return chances


def costliest_moves(record: Json, seat: int) -> list[Json]:
    """`{"step", "round", "cost", "played", "better"}`, the costliest first.

    Of many estimates, the worst are partly bad luck. So a first look only names suspects, and
    the figures come from fresh samples.
    """
    glances = (_judge(decision, [0]) for decision in _decisions(record, seat))
    suspects = [each for each in nlargest(SUSPECTS, glances, _cost) if _cost(each) > 0]
    verdicts = nlargest(FEW, (_judge(each.decision, SECOND_OPINIONS) for each in suspects), _cost)
    return [_finding(each) for each in verdicts if _cost(each) >= LEAST_COST]


def _decisions(record: Json, seat: int) -> Iterator[_Decision]:
    """Those in which the seat had a choice."""
    title = find_title(record["game"])
    moves = [move for move in record["moves"] if move[0] != "chance"]
    for step, game in enumerate(records.steps(record, find_title)):
        own = takewhile(lambda move: move[0] == seat, moves[step:])
        played = [title.parse_action(name) for _, name in own]
        if played and len(game.legal_actions(seat)) > 1:
            yield _Decision(step, game.seen_by(seat), played)


def _judge(decision: _Decision, seeds: Sequence[int]) -> _Verdict:
    advice = _pooled([advise(decision.seen, seed) for seed in seeds])
    played = advice[decision.played[0]]
    most = max(each.share for each in advice.values())
    sound = [each for each in advice.values() if each.share >= min(FAIR_SHARE, most)]
    better = played if played in sound else max(sound, key=lambda each: each.chance)
    return _Verdict(decision, played, better)


def _cost(verdict: _Verdict) -> float:
    return round(round(verdict.better.chance, 4) - round(verdict.played.chance, 4), 4)


def _finding(verdict: _Verdict) -> Json:
    (step, seen, (_, *went_on)), played, better = verdict
    if tuple(went_on[: len(played.follow_up)]) != played.follow_up:
        played = played._replace(follow_up=())  # What it did next is judged by itself.
    return {
        "step": step,
        "round": seen.view()["round"],
        "cost": _cost(verdict),
        "played": _move(seen, played),
        "better": _move(seen, better),
    }


def _pooled(opinions: list[list[Advice]]) -> dict[int, Advice]:
    by_action = zip(*map(sorted, opinions), strict=True)
    return {
        same[0].action: same[0]._replace(
            chance=fmean(each.chance for each in same), share=fmean(each.share for each in same)
        )
        for same in by_action
    }


def _move(seen: Seen, advice: Advice) -> Json:
    steps = [advice.action]
    for step in advice.follow_up:
        try:
            preview(seen, [*steps, step])
        except IllegalAction:
            break  # It comes after a draw or a reveal, which a plan cannot count on.
        steps.append(step)
    return {
        "actions": [seen.action_name(step) for step in steps],
        "chance": round(advice.chance, 4),
        "share": round(advice.share, 4),
        "forecast": find_game(seen.name).bots().forecast(seen),
    }
