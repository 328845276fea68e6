"""A Hunted's table talk: what it heeds, and what it says. The Creature hears all of it."""

from collections import defaultdict

from numpy.random import Generator

from spieltisch.engine.game import Seen
from ..rules.board import PLACE_IDS
from ..rules.view_types import View, hunted_in, max_will, view_of
from . import estimates

REQUEST_WEIGHT = 3.0
"""What a request adds to an action's score or takes from it. Each 0.7 doubles the odds."""
TALKATIVENESS = 0.25
"""Announcements in a round, by a whole team of bots. Each also helps a Creature that listens."""
CANDOUR = 0.3
"""How often it names its real plan. Otherwise it names a place that it might as well have laid."""


def requests(seen: Seen, now: int) -> dict[str, float]:
    """What the team mates' phrases of this round add to each action's score."""
    heard = [
        line for line in seen.talk() if line["round"] == now and line["seat"] not in (0, seen.seat)
    ]
    trusted = {line["seat"] for line in heard if line["phrase"] == "trust-me"}
    scores: dict[str, float] = defaultdict(float)
    for line in heard:
        verb, _, place = line["phrase"].partition(":")
        weight = 2 * REQUEST_WEIGHT if line["seat"] in trusted else REQUEST_WEIGHT
        if verb in ("going", "avoid"):
            scores[f"lay:{place}"] -= weight
        elif verb == "need-will" and _is_wounded(view_of(seen), line["seat"]):
            scores["lay:source"] += weight / 2
            scores["power:source"] += weight
            scores[f"heal:{line['seat']}"] += 2 * weight
    if any(line["phrase"] == "spread-out" for line in heard):
        for number, crowd in _others(view_of(seen), seen.seat).items():
            scores[f"lay:{PLACE_IDS[number]}"] -= REQUEST_WEIGHT * crowd
    return scores


def announcement(seen: Seen, plan: str, decoy: str, rng: Generator) -> str | None:
    """Takes two `lay` actions drawn from the same strategy, so a bluff is as likely as a plan."""
    team = seen.players - 1
    if team == 1 or rng.random() > TALKATIVENESS / team:
        return None
    return (plan if rng.random() < CANDOUR else decoy).replace("lay:", "going:")


def _is_wounded(view: View, seat: int) -> bool:
    return 0 < hunted_in(view)[seat]["will"] < max_will(view)


def _others(view: View, seat: int) -> dict[int, float]:
    """How many team mates to expect on each place."""
    own = estimates.chances(view, hunted_in(view)[seat])
    return {place: crowd - own.get(place, 0) for place, crowd in estimates.crowds(view).items()}
