"""The name of each action, in the order of the verbs in `choices`."""

from spieltisch.games.notre_dame.rules.box import CARDS, MARKETS, SECTORS
from spieltisch.games.notre_dame.rules.persons import PERSONS

_VERBS = {
    "keep": CARDS,
    "play": CARDS,
    "hire": PERSONS,
    "from": CARDS,
    "to": SECTORS,
    "donate": ["1", "2", "3"],
    "take": ["coin", "cube", "rat", "message"],
    "move": ["1", "2", "3", "friend", "friend-and-1", "friend-and-2"],
    "return": SECTORS,
    "drive": MARKETS,
}
ACTION_NAMES = ("pass", *(f"{verb}:{each}" for verb, ids in _VERBS.items() for each in ids))
