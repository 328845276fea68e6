"""Cards entering and leaving a hand, and the questions of which ones."""

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.history import EVERYONE
from . import effects, refusals, trail, verbs
from .deck import DECK_NAMES, SURVIVAL_DECK, Deck
from .event_types import Event
from .player import Player, Question
from .state import GameState


class TakeBack(Question):
    kind = "take-back"
    verb = "take"
    refusal = refusals.NOT_DISCARDED
    is_public_with_hands = True

    def __init__(self, cause: str = "") -> None:
        self.cause = cause

    def start(self, state: GameState, player: Player, count: i64) -> None:
        if bits.count(player.discards) <= count:
            take_back(state, player, player.discards, self.cause)
        elif count > 0:
            state.ask(player, self, count)

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.TAKE, player.discards)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        take_back(state, player, bits.only(action - verbs.TAKE), self.cause)
        self.start(state, player, player.picks_left - 1)


class Discard(Question):
    kind = "discard"
    verb = "discard"
    refusal = refusals.NOT_IN_HAND
    is_public_with_hands = True

    def __init__(self, cause: str = "") -> None:
        self.cause = cause

    def start(self, state: GameState, player: Player, count: i64) -> None:
        if bits.count(player.hand) <= count:
            discard(state, player, player.hand, self.cause)
        elif count > 0:
            state.ask(player, self, count)

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(verbs.DISCARD, player.hand)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        discard(state, player, bits.only(action - verbs.DISCARD), self.cause)
        self.start(state, player, player.picks_left - 1)


def take_back(state: GameState, player: Player, places: i64, cause: str) -> None:
    if places == 0:
        return
    player.discards &= ~places
    player.hand |= places
    audience = state.sees_discards(player)
    player.note(trail.PILE, trail.HAND, places, audience)
    if state.telling:
        _tell_taken(state, player, places, "discard", cause, audience)


def pick_up(
    state: GameState, player: Player, places: i64, cause: str, audience: i64 = EVERYONE
) -> None:
    """Take back Places that lie before the seat."""
    if places == 0:
        return
    player.laid &= ~places
    player.hand |= places
    player.note(trail.LAID, trail.HAND, places, audience)
    if state.telling:
        _tell_taken(state, player, places, "laid", cause, audience)


def discard(state: GameState, player: Player, places: i64, cause: str) -> None:
    if places == 0:
        return
    player.hand &= ~places
    player.discards |= places
    audience = state.sees_discards(player)
    player.note(trail.HAND, trail.PILE, places, audience)
    if state.telling:
        event: Event = {
            "type": "discard",
            "seat": player.seat,
            "places": bits.listed(places),
            "count": bits.count(places),
            "cause": cause,
        }
        state.tell_secret(event, "places", audience)


def seal(state: GameState, player: Player, place: i64, cause: str) -> None:
    """Pick a Place in secret, for something that happens later."""
    player.sealed |= bits.only(place)
    if state.telling:
        event: Event = {"type": "seal", "seat": player.seat, "place": place, "cause": cause}
        state.tell_secret(event, "place", player.alone())


def unseal(player: Player) -> i64:
    sealed = player.sealed
    player.sealed = 0
    return sealed


def can_draw_survival_card(state: GameState) -> bool:
    return state.survival_deck.can_draw() and not state.under(effects.NO_SURVIVAL_CARDS)


def draw(state: GameState, player: Player, deck: Deck, wanted: i64, cause: str) -> i64:
    cards = deck.draw(state, wanted)
    if state.telling and cards != 0:
        event: Event = {
            "type": "draw",
            "seat": player.seat,
            "deck": DECK_NAMES[deck.number],
            "cards": [state.card_id(deck.number, card) for card in bits.listed(cards)],
            "count": bits.count(cards),
            "cause": cause,
        }
        state.tell_secret(event, "cards", player.alone())
    return cards


def discard_survival_card(state: GameState, player: Player, card: i64, cause: str) -> None:
    player.cards &= ~bits.only(card)
    state.survival_deck.discard(card)
    if state.telling:
        name = state.card_id(SURVIVAL_DECK, card)
        state.tell({"type": "discard-card", "seat": player.seat, "card": name, "cause": cause})


def _tell_taken(
    state: GameState, player: Player, places: i64, source: str, cause: str, audience: i64
) -> None:
    event: Event = {
        "type": "take-back",
        "seat": player.seat,
        "places": bits.listed(places),
        "count": bits.count(places),
        "from": source,
        "cause": cause,
    }
    state.tell_secret(event, "places", audience)
