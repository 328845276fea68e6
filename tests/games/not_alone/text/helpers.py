"""Seeded games so rich in cards that every decision and event comes up."""

import random
import re
from functools import cache

from spieltisch.games.not_alone.rules.board import PLACE_IDS
from spieltisch.games.not_alone.rules.card_lists import HUNT_IDS, SURVIVAL_IDS
from spieltisch.i18n.language import language
from spieltisch.i18n.wording import wording
from tests.games.not_alone.rules.helpers import hunted, not_alone

NAMES = ["Anna", "Ben", "Clara", "Dora", "Emil", "Frieda", "Greta"]
_HYPHENATED = [key for key in (*HUNT_IDS, *SURVIVAL_IDS, "give-up", "lose-will") if "-" in key]
# Names are capitalised in both languages, so a lower-case one is an id.
RAW = re.compile(
    rf"\b({'|'.join([*PLACE_IDS.values(), *_HYPHENATED, 'artemia', 'None'])})\b|%\(|[a-z]:[a-z0-9]"
)


def words(game, seat, code="en"):
    return wording("not-alone", language(code), NAMES[: game.players], seat)


def legal(game, seat):
    return [game.action_name(action) for action in game.legal_actions(seat)]


def _rich_game(rng):
    cards, hunt = rng.sample(SURVIVAL_IDS, 14), rng.sample(HUNT_IDS, 20)
    seats = [
        hunted(
            *cards[seat::2],
            extra=range(6, 11),
            discard=rng.sample(range(1, 11), rng.randrange(7)),
            will=rng.randint(1, 3),
            lays_two=rng.choice([None, "river", "artefact"]),
        )
        if seat < 2
        else hunted()
        for seat in range(rng.choice([2, 4]))
    ]
    return not_alone(
        *seats,
        seed=rng.randrange(1000),
        hunt=" ".join(hunt[:3]),
        hunt_discard=hunt[3:18],
        hunt_allowance=2,
        rescue_left=rng.randint(1, 7),
        assimilation_left=rng.randint(1, 5),
    )


@cache
def _played():
    rng, decisions, finished = random.Random(1), {}, []
    for _ in range(250):
        game = _rich_game(rng)
        while not game.is_over:
            seat = rng.choice(game.to_act)
            decision, actions = game.view(None)["seats"][seat]["decision"], legal(game, seat)
            verbs = frozenset(action.partition(":")[0] for action in actions)
            key = (decision["kind"], decision["cause"], verbs)
            if key not in decisions:
                decisions[key] = (game.copy(), seat)
            game.apply(seat, rng.choice(actions))
        finished.append(game)
    return decisions, finished


def decisions():
    """One game and seat for each kind of decision, cause and set of verbs."""
    return _played()[0]


def finished_games():
    return _played()[1]
