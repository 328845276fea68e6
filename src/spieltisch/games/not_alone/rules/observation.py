"""A seat's knowledge as a vector. `observe` writes the `fields` in their order.

The first revision's fields never change. Each later card adds one of its own at the end.
"""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.features import Features
from spieltisch.engine.title import Field
from . import board, effects, samples, steps, trail, verbs
from .card import Card
from .card_lists import HUNT_IDS, LATER_CARDS, SURVIVAL_IDS
from .player import CREATURE, Player
from .state import GameState

_PLACES: Final = 10
_ROW: Final = 5
_HUNT: Final[i64] = verbs.HUNT.adjoining
_SURVIVAL: Final[i64] = verbs.SURVIVAL.adjoining
_STEPS: Final = steps.OVER + 1
DECISION_KINDS: Final = (
    "early-hunt", "explore", "lay-second", "hunt", "place-creature", "place-target",
    "place-artemia", "hunting-window", "river", "reckoning-window", "end-window", "order",
    "detector", "dodge", "use", "take-back", "take-one", "discard", "rover", "shelter", "source",
    "anticipation", "ascendancy", "phobia", "detour", "phobia-hide", "forbidden-zone", "scream",
    "toxin", "cataclysm", "detour-which", "detour-to", "vortex", "vortex-take", "gate", "hologram",
    "wrong-track", "wrong-track-to", "double-back",
)  # fmt: skip
"""Those of the first revision."""
KINDS: Final[dict[str, int]] = {kind: number for number, kind in enumerate(DECISION_KINDS)}
_OF_A_LATER_CARD: Final = (
    "Who has it in effect; whether it is the top discard, seen, in the own hand, drawn; "
    "and which of its decisions this seat faces."
)


def fields(players: int) -> list[Field]:
    general = [
        Field("seat", players, "Which seat observes."),
        Field("to_act", players, "The seats that are to act."),
        Field("step", _STEPS, "The step of the round."),
        Field("decision", len(KINDS), "The kind of decision that this seat faces."),
        Field("picks_left", 1, "How many picks that decision still takes."),
        Field("board_b", 1, "Whether side b of the board is in play."),
        Field("expert", 1, "The expert option."),
        Field("rescue_left", 1, "Steps until the Hunted win."),
        Field("assimilation_left", 1, "Steps until the Creature wins."),
        Field("beach_marker", 1, "Whether the marker is on the Beach."),
        Field("reserve", _ROW, "Copies left of places 6 to 10."),
        Field("target_due", 1, "How many places the Target is put on this round."),
        Field("artemia_due", 1, "How many places the Artemia token is put on this round."),
        Field("creature_token", _PLACES, "The place under it."),
        Field("target_token", _PLACES, "The places under it."),
        Field("artemia_token", _PLACES, "The places under it."),
        Field("barred", _PLACES, "The places of the Force Field."),
        Field("ineffective", _PLACES, "The ineffective places."),
        Field("spent", _PLACES, "Beach and Wreck, once they have worked this round."),
        Field("visit_place", _PLACES, "The place that is being met."),
        Field("visit_card", _PLACES, "The Place that was played to get there."),
        Field("smokescreen", 1, "Whether discards are hidden."),
        Field("hunt_allowance", 1, "Hunt cards that may still be played this round."),
        Field("hunt_count", 1, "The size of the Creature's hand."),
        Field("hunt_effects", _HUNT, "The Hunt cards in effect, with Flashback as its copy."),
        Field("named", players, "The Hunted whom the last Hunt card named."),
        Field("anticipated", players, "The Hunted named for Anticipation."),
        Field("hunt_top", _HUNT, "The top Hunt discard."),
        Field("hunt_seen", _HUNT, "Hunt cards that are discarded, played or under the deck."),
        Field("survival_seen", _SURVIVAL, "The Survival discards."),
        Field("hunt_cards", _HUNT, "The Creature's own hand; else empty."),
        Field("survival_cards", _SURVIVAL, "A Hunted's own Survival cards."),
        Field("drawn", _SURVIVAL, "The two cards that this seat drew at the Shelter."),
        Field("hand", _PLACES, "A Hunted's own Places in hand."),
        Field("sealed", _PLACES, "A Hunted's own sealed picks."),
    ]
    each_hunted = [
        Field("will", 1, "Will."),
        Field("hand_count", 1, "How many Places are in hand."),
        Field("laid_count", 1, "How many Places are laid."),
        Field("survival_count", 1, "How many Survival cards are in hand."),
        Field("owned", _ROW, "Which of places 6 to 10 the seat owns."),
        Field("discard", _PLACES, "The Places known to be discarded."),
        Field("could_be", _PLACES, "Where the seat can be."),
        Field("laid", _PLACES, "The laid Places, if they are the observer's or revealed."),
        Field("shown", _PLACES, "The Places that Phobia showed, if the observer saw them."),
        Field("river", 1, "Whether the seat lays two Places and keeps one."),
        Field("artefact", 1, "Whether the seat lays two Places and meets both."),
        Field("survival_played", _SURVIVAL, "This round's Survival card."),
        Field("resisted", 1, "Whether the seat has resisted this round."),
        Field("caught", 1, "Whether the seat was caught this round."),
    ]
    for seat in range(1, players):
        general += [field._replace(name=f"seat_{seat}.{field.name}") for field in each_hunted]
    return general + [
        Field(f"card.{card.id}", players + 4 + len(card.kinds()), _OF_A_LATER_CARD)
        for card in LATER_CARDS
    ]


def observe(state: GameState, viewer: i64, features: Features) -> None:
    own = state.seats[viewer]
    _moment(state, own, features)
    _board(state, features)
    _cards(state, features)
    first_cards(_if(viewer == CREATURE, own.cards), _HUNT, features)
    first_cards(_if(viewer != CREATURE, own.cards), _SURVIVAL, features)
    first_cards(own.drawn, _SURVIVAL, features)
    _places(own.hand, features)
    _places(own.sealed, features)
    for seat in range(1, state.players):
        _hunted(state, state.seats[seat], viewer, features)
    for card in LATER_CARDS:
        _later_card(state, own, card, features)


def first_cards(cards: i64, size: i64, features: Features) -> None:
    """Leaves out those of later revisions."""
    features.members(cards & bits.first(size), size)


def _moment(state: GameState, own: Player, features: Features) -> None:
    features.one_of(own.seat, state.players)
    features.members(state.to_act, state.players)
    features.one_of(state.step, _STEPS)
    deciding = bits.has(state.to_act, own.seat)
    features.one_of(KINDS.get(own.question.kind, -1) if deciding else -1, len(KINDS))
    features.number(_if(deciding, own.picks_left))


def _board(state: GameState, features: Features) -> None:
    features.flag(not bits.has(state.artemia_spaces, 2))
    features.flag(state.expert)
    features.number(state.rescue_left)
    features.number(state.assimilation_left)
    features.flag(state.beach_marker)
    for place in range(board.SWAMP, board.ARTEFACT + 1):
        features.number(board.reserve_copies(state.players) - state.owners(place))
    features.number(state.target_size())
    features.number(state.artemia_size())
    _places(state.creature_token, features)
    _places(state.target_token, features)
    _places(state.artemia_token, features)
    _places(state.barred, features)
    _places(state.ineffective(), features)
    _places(state.spent, features)
    features.one_of(state.visited_place() - 1 if state.visit != 0 else -1, _PLACES)
    features.one_of(state.visit - 1, _PLACES)
    features.flag(state.under(effects.HIDDEN_DISCARDS))


def _cards(state: GameState, features: Features) -> None:
    features.number(state.creature().allowance)
    features.number(bits.count(state.creature().cards))
    first_cards(state.hunt_effects(), _HUNT, features)
    features.members(state.last_named().alone() & state.hunted_seats(), state.players)
    features.members(bits.only(state.anticipated) & state.hunted_seats(), state.players)
    first_cards(state.hunt_deck.top(), _HUNT, features)
    first_cards(~state.hunt_deck.face_down, _HUNT, features)
    first_cards(~state.survival_deck.face_down, _SURVIVAL, features)


def _hunted(state: GameState, player: Player, viewer: i64, features: Features) -> None:
    features.number(player.will)
    features.number(bits.count(player.hand))
    features.number(bits.count(player.laid))
    features.number(bits.count(player.cards))
    features.members(player.owned >> board.SWAMP, _ROW)
    could_be, discarded = samples.whereabouts(state, player, viewer)
    _places(discarded, features)
    _places(could_be, features)
    own, revealed = viewer == player.seat, samples.is_revealed(state)
    _places(_if(own or revealed, player.laid), features)
    saw = (own or viewer == CREATURE) and not revealed
    _places(_if(saw, trail.shown_from_hand(player.trail)), features)
    features.flag(player.lays_two == board.RIVER)
    features.flag(player.lays_two == board.ARTEFACT)
    features.one_of(player.played_card if player.played_card < _SURVIVAL else -1, _SURVIVAL)
    features.flag(player.resisted)
    features.flag(player.caught)


def _later_card(state: GameState, own: Player, card: Card, features: Features) -> None:
    is_hunt = card.id in HUNT_IDS
    number = (HUNT_IDS if is_hunt else SURVIVAL_IDS).index(card.id)
    deck = state.hunt_deck if is_hunt else state.survival_deck
    features.flag(is_hunt and bits.has(state.hunt_effects(), number))
    for player in state.seats[1:]:
        features.flag(not is_hunt and player.played_card == number)
    features.flag(bits.has(deck.top(), number))
    features.flag(not bits.has(deck.face_down, number))
    for held in (own.cards, own.drawn):
        features.flag(is_hunt == (own.seat == CREATURE) and bits.has(held, number))
    for kind in card.kinds():
        features.flag(bits.has(state.to_act, own.seat) and own.question.kind == kind)


def _if(condition: bool, value: i64) -> i64:
    # As a conditional expression, mypyc would pass the value through a Python integer.
    if condition:
        return value
    return 0


def _places(places: i64, features: Features) -> None:
    features.members(places >> 1, _PLACES)
