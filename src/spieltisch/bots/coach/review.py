"""Judges a finished game, each decision by what its seat could know."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from spieltisch.bots.advice import Advice, advise, winning_chance
from spieltisch.bots.coach.habits import Slip, costliest_habits
from spieltisch.bots.coach.moves import FEW, compared
from spieltisch.bots.coach.record_talk import heard, hinted_steps
from spieltisch.engine import records
from spieltisch.engine.game import Seen
from spieltisch.engine.history import Json
from spieltisch.games import find_game, find_title

LEAST_COST, LEAST_POINTS = 0.03, 2.0
"""Less than this could be noise."""
SLIP = 0.5
"""A move that is half as costly counts towards a habit."""
LEAST_GUESSES = 4
SUSPECTS, LESSER_SUSPECTS = 6, 8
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


def judge_seat(record: Json, seat: int) -> Json:
    """`{"costliest", "habits", "readability"}`.

    Of many estimates, the worst are partly bad luck. So a first look only names suspects, and
    the figures come from fresh samples.
    """
    glances = nlargest(SUSPECTS + LESSER_SUSPECTS, _first_looks(record, seat), _gravity)
    worst = [_judge(e.decision, SECOND_OPINIONS) for e in glances[:SUSPECTS] if _gravity(e) > 0]
    lesser = [_judge(e.decision, [1]) for e in glances[SUSPECTS:] if _gravity(e) >= SLIP]
    slips = [_slip(each) for each in [*worst, *lesser] if _gravity(each) >= SLIP]
    return {
        "costliest": [_finding(e) for e in nlargest(FEW, worst, _gravity) if _gravity(e) >= 1],
        "habits": costliest_habits(slips),
        "readability": _readability(record, seat),
    }


def costliest_moves(record: Json, seat: int) -> list[Json]:
    """`{"step", "round", "cost", "played", "better", "sound", "is_puzzle"}`, costliest first."""
    found: list[Json] = judge_seat(record, seat)["costliest"]
    return found


def _readability(record: Json, seat: int) -> Json | None:
    """How often the other side's best guess was right, and would have been against `strong`."""
    bots, moves = find_game(record["game"]).bots(), records.seats_moves(record)
    guesses = [
        guess
        for step, game in enumerate(records.steps(record, find_title))
        if step < len(moves) and moves[step][0] == seat
        if (guess := bots.second_guess(game, seat, moves[step][1], heard(record, step)))
    ]
    if len(guesses) < LEAST_GUESSES:
        return None
    right, usual = sum(each.is_right for each in guesses), sum(e.usual for e in guesses)
    spread = sum(each.usual * (1 - each.usual) for each in guesses) ** 0.5
    return {
        "choices": len(guesses),
        "guessed": right,
        "usual": round(usual, 1),
        "is_readable": right > usual + 2 * spread,
    }


def _first_looks(record: Json, seat: int) -> Iterator[_Verdict]:
    """With the seed of a hint, so that no hinted move is blamed, nor its further steps."""
    hinted, hinted_until = hinted_steps(record, seat), 0
    for decision in _decisions(record, seat):
        if decision.step >= hinted_until and decision.step not in hinted:
            yield (verdict := _judge(decision, [0]))
            if verdict.played.share > 0:
                pairs = zip(verdict.played.follow_up, decision.played[1:], strict=False)
                followed = [*takewhile(lambda pair: pair[0] == pair[1], pairs)]
                hinted_until = decision.step + 1 + len(followed)


def _decisions(record: Json, seat: int) -> Iterator[_Decision]:
    """Those in which the seat had a choice."""
    title, moves = find_title(record["game"]), records.seats_moves(record)
    for step, game in enumerate(records.steps(record, find_title)):
        own = takewhile(lambda move: move[0] == seat, moves[step:])
        played = [title.parse_action(name) for _, name in own]
        if played and len(game.legal_actions(seat)) > 1:
            yield _Decision(step, game.seen_by(seat, heard(record, step)), played)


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
    shown_better, shown_played = compared(seen, [better, played])
    sound = [e for e in advice if e.share > 0 or _gravity(verdict._replace(played=e)) < 1]
    return {
        "step": step,
        "round": seen.view()["round"],
        "cost": _cost(verdict),
        "played": shown_played,
        "better": shown_better,
        "sound": [seen.action_name(each.action) for each in sound],
        "is_puzzle": len(sound) == 1,
    }


def _slip(verdict: _Verdict) -> Slip:
    (step, seen, _), played, better, _ = verdict
    names = seen.action_name(played.action), seen.action_name(better.action)
    points = None if better.score is None else better.score - (played.score or 0)
    return Slip(step, seen.view()["round"], *names, _cost(verdict), points, _gravity(verdict))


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
