"""A Hunted's table talk: what it heeds, and what it says. The Creature hears all of it."""

from collections import Counter, defaultdict
from collections.abc import Container

from numpy.random import Generator

from spieltisch.bots.net import Nets, one_thread
from spieltisch.engine.game import Seen
from ..rules.board import PLACE_IDS
from ..rules.view_types import View, hunted_in, max_will, view_of
from . import estimates, hiding

REQUEST_WEIGHT = 3.0
"""What a request adds to an action's score or takes from it. Each 0.7 doubles the odds."""
TALKATIVENESS = 1.5
"""How often in a round a whole team of bots looks for something to warn of."""
POOR = 0.06
"""A Place that strong players would lay less often than this is worth a warning."""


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
            scores["power:source"] += 2 * weight
            scores[f"heal:{line['seat']}"] += 5 * weight
    if any(line["phrase"] == "spread-out" for line in heard):
        for number, crowd in _others(view_of(seen), seen.seat).items():
            scores[f"lay:{PLACE_IDS[number]}"] -= REQUEST_WEIGHT * crowd
    return scores


def warning(nets: Nets, seen: Seen, own_lays: Container[str], rng: Generator) -> str | None:
    """Of a Place that team mates hold and should not lay. A strong Creature knows as much.

    It never tells where it goes: that helps the Creature more than the team.
    """
    team = seen.players - 1
    if team == 1 or rng.random() > TALKATIVENESS / team:
        return None
    with one_thread():
        mates = hiding.sound_lays(nets, seen)
    now = view_of(seen)["round"]
    said = [line["phrase"] for line in seen.talk() if line["round"] == now]
    holders = Counter(
        PLACE_IDS[place]
        for odds in mates
        for place in odds
        if all(each.get(place, 0) < POOR for each in mates)
    )
    poor = (place for place, _ in holders.most_common() if f"lay:{place}" not in own_lays)
    return next((phrase for place in poor if (phrase := f"avoid:{place}") not in said), None)


def _is_wounded(view: View, seat: int) -> bool:
    return 0 < hunted_in(view)[seat]["will"] < max_will(view)


def _others(view: View, seat: int) -> dict[int, float]:
    """How many team mates to expect on each place."""
    own = estimates.chances(view, hunted_in(view)[seat])
    return {place: crowd - own.get(place, 0) for place, crowd in estimates.crowds(view).items()}
