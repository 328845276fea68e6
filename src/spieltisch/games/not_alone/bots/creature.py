"""The Creature's rules of thumb."""

from functools import cached_property

from spieltisch.engine.history import Json
from spieltisch.games.not_alone.bots import estimates
from spieltisch.games.not_alone.bots.estimates import PLACE_NUMBERS
from spieltisch.games.not_alone.rules import board

# What a Hunt card is worth in an ordinary round. Passing is worth 1.
_USUAL_WORTH = {
    "clone": 9,
    "virus": 7,
    "scream": 6,
    "mutation": 6,
    "forbidden-zone": 6,
    "ascendancy": 5,
    "mirage": 5,
    "phobia": 5,
    "toxin": 4,
    "anticipation": 4,
    "fierceness": 4,
    "force-field": 4,
    "despair": 3,
    "persecution": 3,
    "interference": 2,
    "stasis": 7,
    "tracking": 2,
    "detour": 6,
    "cataclysm": 2,
}
_EARLY = ("despair", "force-field")
_LATE = ("detour", "cataclysm", "stasis", "tracking")


class Creature:
    def __init__(self, view: Json) -> None:
        self.view = view
        self.kind = view["seats"][0]["decision"]["kind"]

    def rate(self, verb: str, argument: str) -> float:
        match verb:
            case "hunt":
                return self._card(argument)
            case "creature" | "target" | "artemia":
                return self._token(PLACE_NUMBERS[argument])
            case "name":
                return self._victim(self.view["seats"][int(argument)])
            case "choose" if self.kind == "cataclysm":
                return self._spoils(PLACE_NUMBERS[argument])
            case "choose":
                return self._best_detour([PLACE_NUMBERS[argument]])
            case "move":
                return self._danger(PLACE_NUMBERS[argument])
        return self._waiting()

    @cached_property
    def _crowds(self) -> dict[int, float]:
        return estimates.crowds(self.view)

    def _effect(self, card: str) -> str:
        pile = self.view["hunt_discard"]
        return str(pile[-1]) if card == "flashback" and pile else card

    def _card(self, card: str) -> float:
        effect = self._effect(card)
        if effect == "detour":
            return max(self._victim(player) for player in estimates.hunted(self.view).values())
        if effect == "cataclysm":
            return max(self._spoils(place) for place in self._crowds)
        return _USUAL_WORTH[effect]

    def _waiting(self) -> float:
        """Passing is as good as the best card that comes later in the round."""
        if self.view["hunt_allowance"] > 1 or self.kind == "end-window":
            return 1
        effects = [self._effect(card) for card in self.view["seats"][0]["hunt_cards"]]
        later = {
            "early-hunt": [effect for effect in effects if effect not in _EARLY],
            "hunt": [effect for effect in effects if effect in _LATE],
            "reckoning-window": [effect for effect in effects if effect == "stasis"],
        }[self.kind]
        return max([1, *(_USUAL_WORTH.get(effect, 0) - 0.5 for effect in later)])

    def _token(self, place: int) -> float:
        """Go where most are expected, and spread the tokens out."""
        if any(place in covered for covered in self.view["tokens"].values()):
            return 0
        bite = 1.15 if place == board.LAIR and self.kind == "place-creature" else 1
        return self._crowds[place] * bite

    def _victim(self, player: Json) -> float:
        if self.view["revealed"]:
            return self._best_detour(player["at"])
        if self.kind == "anticipation":
            return 1 / len(player["could_be"])
        if self.kind == "phobia":
            # Up to 2 Places in hand, nothing is shown. Beyond that, 3 are left to guess from.
            return 1 if player["hand_count"] > 2 else 0
        return float(player["hand_count"])

    def _danger(self, place: int) -> float:
        tokens = self.view["tokens"]
        if place in tokens["creature"]:
            return 9
        if place in tokens["artemia"] or place in tokens["target"]:
            return 3
        return 0.5 if place in (board.RIVER, board.SHELTER) else 0

    def _best_detour(self, places: list[int]) -> float:
        return max(
            self._danger(goal) - self._danger(place)
            for place in places
            for goal in estimates.neighbours([place])
        )

    def _spoils(self, place: int) -> float:
        """What the Hunted would lose if the place were ineffective."""
        if place in self.view["tokens"]["creature"] + self.view["tokens"]["artemia"]:
            return 0
        return sum(
            max(1, estimates.worth(self.view, player, place))
            for player in estimates.hunted(self.view).values()
            if place in player["at"]
        )
