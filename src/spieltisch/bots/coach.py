"""The coach's judgement, as plain data. `spieltisch.i18n.coach` puts it into words.

A move is `{"actions", "chance", "score", "share", "forecast"}`: the names of its steps, the chance
of winning and the points to expect after it, how often to play it, and what the game's `forecast`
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
"""A move that is to be played so often is always listed."""
LEAST_COST, LEAST_POINTS = 0.03, 2.0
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
    advice: list[Advice]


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
    """`{"step", "round", "cost", "played", "better", "sound"}`, the costliest first.

    Of many estimates, the worst are partly bad luck. So a first look only names suspects, and
    the figures come from fresh samples.
    """
    glances = _first_looks(record, seat)
    suspects = [each for each in nlargest(SUSPECTS, glances, _gravity) if _gravity(each) > 0]
    verdicts = (_judge(each.decision, SECOND_OPINIONS) for each in suspects)
    return [_finding(each) for each in nlargest(FEW, verdicts, _gravity) if _gravity(each) >= 1]


def _first_looks(record: Json, seat: int) -> Iterator[_Verdict]:
    """With the seed of a hint, so that no hinted move is blamed, nor its further steps."""
    hinted_until = 0
    for decision in _decisions(record, seat):
        if decision.step >= hinted_until:
            yield (verdict := _judge(decision, [0]))
            if verdict.played.share > 0:
                pairs = zip(verdict.played.follow_up, decision.played[1:], strict=False)
                followed = [*takewhile(lambda pair: pair[0] == pair[1], pairs)]
                hinted_until = decision.step + 1 + len(followed)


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
    advised = [each for each in advice.values() if each.share > 0]
    better = played if played in advised else max(advised, key=lambda a: (a.chance, a.score or 0))
    return _Verdict(decision, played, better, [*advice.values()])


def _cost(verdict: _Verdict) -> float:
    return round(round(verdict.better.chance, 4) - round(verdict.played.chance, 4), 4)


def _gravity(verdict: _Verdict) -> float:
    """From 1 a move is costly. Points tell moves apart even once the game is decided."""
    cost, points = _cost(verdict), (verdict.better.score or 0) - (verdict.played.score or 0)
    return max(cost / LEAST_COST, points / LEAST_POINTS if cost >= 0 else 0)


def _finding(verdict: _Verdict) -> Json:
    (step, seen, (_, *went_on)), played, better, advice = verdict
    if tuple(went_on[: len(played.follow_up)]) != played.follow_up:
        played = played._replace(follow_up=())  # What it did next is judged by itself.
    return {
        "step": step,
        "round": seen.view()["round"],
        "cost": _cost(verdict),
        "played": _move(seen, played),
        "better": _move(seen, better),
        "sound": [
            seen.action_name(each.action)
            for each in advice
            if each.share > 0 or _gravity(verdict._replace(played=each)) < 1
        ],
    }


def _pooled(opinions: list[list[Advice]]) -> dict[int, Advice]:
    by_action = zip(*map(sorted, opinions), strict=True)
    return {
        same[0].action: same[0]._replace(
            chance=fmean(each.chance for each in same),
            share=fmean(each.share for each in same),
            score=same[0].score and fmean(each.score or 0 for each in same),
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
        "score": advice.score and round(advice.score, 2),
        "share": round(advice.share, 4),
        "forecast": find_game(seen.name).bots().forecast(seen),
    }
