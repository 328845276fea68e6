"""The names of things, which every sentence is made of."""

from collections.abc import Iterable, Sequence

from spieltisch.engine.errors import N_
from spieltisch.engine.history import Json
from spieltisch.games.not_alone.text.cards import CARDS, HUNT_TEXTS
from spieltisch.games.not_alone.text.places import NUMBERS, PLACES
from spieltisch.i18n.language import Language

CREATURE = 0

PHASES = {
    "exploration": N_("Exploration"),
    "hunting": N_("Hunting"),
    "reckoning": N_("Reckoning"),
    "end": N_("End of the round"),
    "over": N_("The hunt is over"),
}
TOKENS = {
    "creature": N_("Creature token"),
    "target": N_("Target token"),
    "artemia": N_("Artemia token"),
}
_TOKEN_EFFECTS = {
    "creature": N_("Whoever is here is caught: 1 Will lost, and Assimilation +1."),
    "artemia": N_("Whoever is here discards 1 Place and cannot use the place."),
    "target": N_("Whoever is here suffers the Hunt card that shows the Target."),
}
_CAUSES = {
    "resist": N_("resisting"),
    "give-up": N_("giving up"),
    "caught": N_("caught"),
    "exhausted": N_("no Will left"),
    "round": N_("end of the round"),
    "instead": N_("instead of the power"),
    "artemia": TOKENS["artemia"],
}


class Terms:
    numbers = NUMBERS

    def __init__(self, language: Language, names: Sequence[str], seat: int | None) -> None:
        self.names = names
        self.seat = seat
        self._ = language.gettext
        self.ngettext = language.ngettext
        self.listing = language.listing

    def place(self, number: int) -> str:
        return self._(PLACES[number].name)

    def the(self, number: int) -> str:
        return self._(PLACES[number].the)

    def at(self, number: int) -> str:
        return self._(PLACES[number].at)

    def to(self, number: int) -> str:
        return self._(PLACES[number].to)

    def gist(self, number: int) -> str:
        return self._(PLACES[number].gist)

    def power(self, number: int) -> str:
        return self._(PLACES[number].power)

    def places(self, numbers: Iterable[int]) -> str:
        return self.listing([self.place(number) for number in numbers]) or self._("no Places")

    def the_places(self, numbers: Sequence[int] | None, count: int = 1) -> str:
        """As the object of a verb. Places that are secret are only counted."""
        if not numbers:
            return self.ngettext("%(num)d Place", "%(num)d Places", count)
        return self.listing([self.the(number) for number in numbers])

    def card(self, key: str) -> str:
        return self._(CARDS[key].name)

    def effect(self, key: str) -> str:
        return self._(CARDS[key].effect)

    def cards(self, keys: Iterable[str]) -> str:
        return self.listing([self.card(key) for key in keys]) or self._("no cards")

    def deck_of(self, key: str) -> str:
        return "hunt" if key in HUNT_TEXTS else "survival"

    def played(self, play: Json) -> str:
        """A Hunt card of this round, with what it copies and whom or what it names."""
        name = self.card(play["card"])
        if play["as"] != play["card"]:
            name = self._("%(card)s as %(copied)s", card=name, copied=self.card(play["as"]))
        aims = [self.names[play["seat"]]] if play.get("seat") else []
        aims += [self.place(play["place"])] if play.get("place") else []
        return f"{name} ({', '.join(aims)})" if aims else name

    def token(self, key: str) -> str:
        return self._(TOKENS[key])

    def token_effect(self, key: str) -> str:
        return self._(_TOKEN_EFFECTS[key])

    def phase(self, key: str) -> str:
        return self._(PHASES[key])

    def who(self, seat: int) -> str:
        """At the start of a sentence."""
        return self._("The Creature") if seat == CREATURE else self.names[seat]

    def cause(self, key: str) -> str:
        if key in CARDS:
            return self.card(key)
        return self.place(NUMBERS[key]) if key in NUMBERS else self._(_CAUSES[key])

    def parts(self, parts: Sequence[Json]) -> str:
        """The terms of a sum, each with its sign and its cause."""
        return " ".join(
            f"{'−' if part['amount'] < 0 else '+'}\N{NO-BREAK SPACE}{abs(part['amount'])} "
            f"({self.cause(part['cause'])})"
            for part in parts
        )

    def to_go(self, steps: int) -> str:
        return self.ngettext("%(num)d step to go", "%(num)d steps to go", steps)


def in_play(view: Json, card: str) -> bool:
    """Whether a Hunt card has its effect this round, be it through Flashback."""
    return any(play["as"] == card for play in view["hunt_played"])


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves German nouns alone."""
    return text[:1].upper() + text[1:]
