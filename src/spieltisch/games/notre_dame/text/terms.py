"""The game's nouns and quantities in one language, for building sentences."""

from collections.abc import Iterable, Sequence

from spieltisch.engine.history import Json
from spieltisch.games.notre_dame.text import cards
from spieltisch.i18n.language import Language


def arms(view: Json) -> list[int]:
    """Each borough's coat of arms and colour: its owner's seat, or a number that no seat has."""
    owners = {seat["borough"]: number for number, seat in enumerate(view["seats"])}
    spare = iter(range(len(owners), view["boroughs"]))
    return [
        owners[borough] if borough in owners else next(spare) for borough in range(view["boroughs"])
    ]


def borough_of(market: str) -> int:
    return int(market.partition("-")[0])


def signed(amount: int) -> str:
    return f"{amount:+}" if amount else "0"


class Terms:
    def __init__(self, language: Language, players: Sequence[str] = ()) -> None:
        self.players = players
        self._ = language.gettext
        self.ngettext = language.ngettext
        self.listing = language.listing

    def card(self, card: str) -> str:
        return self._(cards.CARDS[card].name)

    def cards(self, cards: Iterable[str]) -> str:
        return self.listing([self.card(card) for card in cards])

    def person(self, person: str) -> str:
        return self._(cards.PERSONS[person].name)

    def the_person(self, person: str) -> str:
        return self._(cards.PERSONS[person].as_object)

    def name(self, key: str) -> str:
        """Of a card, a person or another source of gains."""
        if key in cards.SOURCES:
            return self._(cards.SOURCES[key])
        return self.card(key) if key in cards.CARDS else self.person(key)

    def effect(self, key: str) -> str:
        return self._((cards.CARDS[key] if key in cards.CARDS else cards.PERSONS[key]).effect)

    def into(self, place: str) -> str:
        return self._(cards.PLACES[place].into)

    def out_of(self, place: str) -> str:
        return self._(cards.PLACES[place].out_of)

    def phase(self, phase: str) -> str:
        return self._(cards.PHASES[phase])

    def message(self, message: str) -> str:
        return self._(cards.MESSAGES[message])

    def borough(self, coat: int) -> str:
        if coat < len(self.players):
            return self._("%(name)s’s borough", name=self.players[coat])
        return self._(cards.ARMS[coat])

    def market(self, market: str, coats: Sequence[int]) -> str:
        borough = self.borough(coats[borough_of(market)])
        return self._(cards.MARKETS[market.partition("-")[2]], borough=borough)

    def coins(self, number: int) -> str:
        return self.ngettext("%(num)s coin", "%(num)s coins", number)

    def cubes(self, number: int) -> str:
        return self.ngettext("%(num)s cube", "%(num)s cubes", number)

    def pieces(self, number: int) -> str:
        return self.ngettext("%(num)s piece", "%(num)s pieces", number)

    def rats(self, number: int) -> str:
        return self.ngettext("%(num)s rat", "%(num)s rats", number)

    def prestige(self, number: int) -> str:
        return self._("%(num)s prestige", num=number)

    def streets(self, number: int) -> str:
        return self.ngettext("%(num)s street", "%(num)s streets", number)

    def sectors(self, number: int) -> str:
        return self.ngettext("%(num)s sector", "%(num)s sectors", number)

    def pairs(self, number: int) -> str:
        return self.ngettext("%(num)s pair of messages", "%(num)s pairs of messages", number)

    def messages(self, number: int) -> str:
        return self.ngettext("%(num)s message", "%(num)s messages", number)

    def change(self, kind: str, amount: int) -> str:
        """As in "+2 coins". The kinds are the types of the events that tell of them."""
        count = {
            "coins": self.coins,
            "cubes": self.cubes,
            "rats": self.rats,
            "prestige": self.prestige,
        }[kind]
        return ("+" if amount > 0 else "-" if amount else "") + count(abs(amount))

    def movers(self, cubes: int, friend: bool) -> str:
        """Pieces as the object of a sentence."""
        found = [self._("the friend")] if friend else []
        return self.listing([*found, self.cubes(cubes)] if cubes else found)

    def occupants(self, seat: Json, sector: str) -> str:
        found = [self.cubes(seat["sectors"][sector])] if seat["sectors"][sector] else []
        if seat["friend"] == sector:
            found.append(self._("friend"))
        return self.listing(found) if found else self._("no piece")
