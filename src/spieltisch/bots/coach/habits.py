"""Finds what a seat's costly moves have in common."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.engine.history import Json
from spieltisch.engine.losses import loss_of_habit

MOST_HABITS = 3


class Slip(NamedTuple):
    step: int
    round: int
    played: str
    better: str
    cost: float
    points: float | None
    gravity: float


def costliest_habits(slips: Sequence[Slip]) -> list[Json]:
    """The same move made, or missed, in more than one round. No slip counts for two habits."""
    left, found = sorted(slips), list[Json]()
    while len(found) < MOST_HABITS and (repeated := _repeated(left)):
        kind, same = max(repeated, key=lambda each: sum(slip.gravity for slip in each[1]))
        found.append(_habit(kind, same))
        left = [slip for slip in left if slip not in same]
    return sorted(found, key=loss_of_habit, reverse=True)


def _repeated(slips: list[Slip]) -> list[tuple[str, list[Slip]]]:
    groups = defaultdict(list)
    for slip in slips:
        groups["played", _meaning(slip.played, slip.better)].append(slip)
        groups["missed", _meaning(slip.better, slip.played)].append(slip)
    return [(kind, same) for (kind, _), same in groups.items() if same[0].round < same[-1].round]


def _meaning(action: str, alternative: str) -> str:
    """What a pass means depends on what was on offer."""
    return f"pass {alternative.partition(':')[0]}" if action == "pass" else action


def _habit(kind: str, same: list[Slip]) -> Json:
    first, points = same[0], [slip.points for slip in same if slip.points is not None]
    return {
        "kind": kind,
        "action": first.played if kind == "played" else first.better,
        "step": first.step,
        "rounds": [slip.round for slip in same],
        "cost": round(sum(slip.cost for slip in same), 4),
        "points": round(sum(points), 2) if points else None,
    }
