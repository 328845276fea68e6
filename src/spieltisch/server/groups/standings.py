"""A season's standings, worked out from its results whenever they are asked for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from openskill.models import PlackettLuce, PlackettLuceRating

from spieltisch.engine.title import Title
from spieltisch.games import find_title
from spieltisch.server.groups.results import Result

_MODEL = PlackettLuce()
_SCALE = 40
"""OpenSkill starts at 25, which is shown as 1000."""


@dataclass
class Standing:
    member: str
    games: int = 0
    wins: int = 0
    marked: int = 0
    skill: PlackettLuceRating = field(default_factory=_MODEL.rating)

    @property
    def rating(self) -> int:
        return round(_SCALE * self.skill.mu)


def standings(results: Sequence[Result]) -> dict[tuple[str, int | None], list[Standing]]:
    """For each game, or each side of a game of teams. The best rating comes first."""
    lists: dict[tuple[str, int | None], dict[str, Standing]] = defaultdict(dict)
    for result in (result for result in results if result.counts):
        title, seated = find_title(result.game), []
        for seat, entrant in enumerate(result.entrants):
            standing = Standing(entrant.member or "")  # Guests and bots are always new.
            if entrant.member:
                side = title.side_of(seat) if title.in_teams else None
                standing = lists[result.game, side].setdefault(entrant.member, standing)
            standing.games += 1
            standing.wins += entrant.has_won
            standing.marked += bool(result.marks)
            seated.append(standing)
        _rate(title, result, seated)
    return {
        key: sorted(lists[key].values(), key=lambda one: (-one.skill.mu, -one.wins))
        for key in sorted(lists, key=lambda key: (key[0], key[1] or 0))
    }


def _rate(title: Title, result: Result, seated: list[Standing]) -> None:
    teams: dict[int, list[Standing]] = defaultdict(list)
    for seat, standing in enumerate(seated):
        teams[title.side_of(seat)].append(standing)
    merits = [(result.entrants[side].has_won, result.entrants[side].score or 0) for side in teams]
    ranks: list[float] = [sum(other > merit for other in merits) for merit in merits]
    # A team's skill is a sum, but the game is balanced. So one who plays alone counts many times.
    size = max(map(len, teams.values()))
    filled = [[team[at % len(team)].skill for at in range(size)] for team in teams.values()]
    fresh = [[_MODEL.rating(skill.mu, skill.sigma) for skill in team] for team in filled]
    for team, rated in zip(teams.values(), _MODEL.rate(fresh, ranks=ranks), strict=True):
        for standing, skill in zip(team, rated, strict=False):
            standing.skill = skill
