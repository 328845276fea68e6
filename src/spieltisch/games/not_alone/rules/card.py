"""What Hunt cards and Survival cards have in common."""

from mypy_extensions import i64

from spieltisch.games.not_alone.rules import steps
from spieltisch.games.not_alone.rules.state import GameState, Player, Question


class Card(Question):
    """Its `kind` is its id. A card that leaves a choice also is the question about it."""

    moment: i64 = steps.HUNT
    token: i64 = 0
    """The token that it brings. A wide one covers 2 adjacent places."""
    lasting: i64 = 0
    """The effect that holds until the round ends."""
    strikes = False
    """Whether it has a `strike`."""
    needs = ""
    """Why it cannot be played when `can_play` says so. Without this, that is not asked."""

    def fits(self, moment: i64) -> bool:
        return moment == self.moment

    def can_play(self, state: GameState, player: Player) -> bool:
        """Rests on public facts only, since it decides who is asked."""
        return True

    def play(self, state: GameState, player: Player) -> None:
        """What happens at once."""

    def strike(self, state: GameState, player: Player) -> None:
        """What a Hunted under the Target suffers."""
