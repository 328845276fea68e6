"""Not Alone as the engine knows it."""

from spieltisch.engine.history import Json
from spieltisch.engine.state import State
from spieltisch.engine.title import Field, Title
from spieltisch.games.not_alone.rules import game, observation, verbs
from spieltisch.games.not_alone.rules.card_lists import PLACE_IDS
from spieltisch.games.not_alone.rules.deck import DECK_NAMES, card_name


class NotAloneTitle(Title):
    name = "not-alone"
    player_counts = range(2, 8)
    action_names = verbs.ACTION_NAMES
    card_verbs = verbs.CARD_VERBS
    choices = {"board": ("a", "b"), "expert": (False, True)}  # noqa: RUF012
    phrases = (
        *(f"going:{place}" for place in PLACE_IDS.values()),
        *(f"avoid:{place}" for place in PLACE_IDS.values()),
        "spread-out",
        "trust-me",
        "need-will",
        "i-see-you",
        "well-played",
    )
    in_teams = True

    def set_up(self, players: int, options: Json, revision: int) -> State:
        return game.set_up(players, options, revision)

    def arrange(self, position: Json, options: Json, revision: int) -> State:
        # Pydantic takes longer to import than the whole game, and most runs never need it.
        from spieltisch.games.not_alone.rules import positions

        return positions.arrange(position, options, revision)

    def draw_name(self, deck: int, card: int) -> str:
        return f"{DECK_NAMES[deck]}:{card_name(deck, card)}"

    def observation_fields(self, players: int) -> list[Field]:
        return observation.fields(players)


TITLE = NotAloneTitle()
