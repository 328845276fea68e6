"""Cards entering and leaving a hand, and the questions of which ones."""

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.history import EVERYONE
from spieltisch.games.not_alone.rules import effects, refusals, trail, verbs
from spieltisch.games.not_alone.rules.deck import (
    DECK_NAMES,
    SURVIVAL_DECK,
    Deck,
    card_name,
    card_names,
)
from spieltisch.games.not_alone.rules.state import Player, Question, Table


class TakeBack(Question):
    kind = "take-back"
    verb = "take"
    refusal = refusals.NOT_DISCARDED

    def __init__(self, cause: str = "") -> None:
        self.cause = cause

    def start(self, table: Table, player: Player, count: i64) -> None:
        if bits.count(player.discards) <= count:
            take_back(table, player, player.discards, self.cause)
        elif count > 0:
            table.ask(player, self, count)

    def offer(self, table: Table, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.TAKE, player.discards)

    def answer(self, table: Table, player: Player, action: i64) -> None:
        take_back(table, player, bits.only(action - verbs.TAKE), self.cause)
        self.start(table, player, player.picks_left - 1)


class Discard(Question):
    kind = "discard"
    verb = "discard"
    refusal = refusals.NOT_IN_HAND

    def __init__(self, cause: str = "") -> None:
        self.cause = cause

    def start(self, table: Table, player: Player, count: i64) -> None:
        if bits.count(player.hand) <= count:
            discard(table, player, player.hand, self.cause)
        elif count > 0:
            table.ask(player, self, count)

    def offer(self, table: Table, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.DISCARD, player.hand)

    def answer(self, table: Table, player: Player, action: i64) -> None:
        discard(table, player, bits.only(action - verbs.DISCARD), self.cause)
        self.start(table, player, player.picks_left - 1)


def take_back(table: Table, player: Player, places: i64, cause: str) -> None:
    if places == 0:
        return
    player.discards &= ~places
    player.hand |= places
    audience = table.sees_discards(player)
    player.note(trail.PILE, trail.HAND, places, audience)
    if table.telling:
        _tell_taken(table, player, places, "discard", cause, audience)


def pick_up(
    table: Table, player: Player, places: i64, cause: str, audience: i64 = EVERYONE
) -> None:
    """Take back Places that lie before the seat."""
    if places == 0:
        return
    player.laid &= ~places
    player.hand |= places
    player.note(trail.LAID, trail.HAND, places, audience)
    if table.telling:
        _tell_taken(table, player, places, "laid", cause, audience)


def discard(table: Table, player: Player, places: i64, cause: str) -> None:
    if places == 0:
        return
    player.hand &= ~places
    player.discards |= places
    audience = table.sees_discards(player)
    player.note(trail.HAND, trail.PILE, places, audience)
    if table.telling:
        event = {
            "type": "discard",
            "seat": player.seat,
            "places": bits.listed(places),
            "count": bits.count(places),
            "cause": cause,
        }
        table.confide(event, "places", audience)


def seal(table: Table, player: Player, place: i64, cause: str) -> None:
    """Pick a Place in secret, for something that happens later."""
    player.sealed |= bits.only(place)
    if table.telling:
        event = {"type": "seal", "seat": player.seat, "place": place, "cause": cause}
        table.confide(event, "place", player.alone())


def unseal(player: Player) -> i64:
    sealed = player.sealed
    player.sealed = 0
    return sealed


def can_draw_survival_card(table: Table) -> bool:
    return table.survival_deck.can_draw() and not table.under(effects.NO_SURVIVAL_CARDS)


def draw(table: Table, player: Player, deck: Deck, wanted: i64, cause: str) -> i64:
    cards = deck.draw(table, wanted)
    if table.telling and cards != 0:
        event = {
            "type": "draw",
            "seat": player.seat,
            "deck": DECK_NAMES[deck.number],
            "cards": card_names(deck.number, cards),
            "count": bits.count(cards),
            "cause": cause,
        }
        table.confide(event, "cards", player.alone())
    return cards


def discard_survival_card(table: Table, player: Player, card: i64, cause: str) -> None:
    player.cards &= ~bits.only(card)
    table.survival_deck.discard(card)
    if table.telling:
        name = card_name(SURVIVAL_DECK, card)
        table.tell({"type": "discard-card", "seat": player.seat, "card": name, "cause": cause})


def _tell_taken(
    table: Table, player: Player, places: i64, source: str, cause: str, audience: i64
) -> None:
    event = {
        "type": "take-back",
        "seat": player.seat,
        "places": bits.listed(places),
        "count": bits.count(places),
        "from": source,
        "cause": cause,
    }
    table.confide(event, "places", audience)
