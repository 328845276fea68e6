"""A seat's knowledge as a vector. `observe` writes the `fields` in their order."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.features import Features
from spieltisch.engine.title import Field
from spieltisch.games.not_alone.rules import board, effects, samples, steps, trail
from spieltisch.games.not_alone.rules.card_lists import DECISION_KINDS
from spieltisch.games.not_alone.rules.state import CREATURE, NO_CARD, GameState, Player

_PLACES: Final = 10
_ROW: Final = 5
_HUNT: Final = 20
_SURVIVAL: Final = 15
_STEPS: Final = steps.OVER + 1
_KINDS: Final[dict[str, int]] = {kind: number for number, kind in enumerate(DECISION_KINDS)}


def fields(players: int) -> list[Field]:
    general = [
        Field("seat", players, "Which seat observes."),
        Field("to_act", players, "The seats that are to act."),
        Field("step", _STEPS, "The step of the round."),
        Field("decision", len(_KINDS), "The kind of decision that this seat faces."),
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
    return general + [
        Field(f"seat_{seat}.{field.name}", field.size, field.meaning)
        for seat in range(1, players)
        for field in each_hunted
    ]


def observe(state: GameState, viewer: i64, features: Features) -> None:
    own = state.seats[viewer]
    _moment(state, own, features)
    _board(state, features)
    _cards(state, features)
    features.members(_if(viewer == CREATURE, own.cards), _HUNT)
    features.members(_if(viewer != CREATURE, own.cards), _SURVIVAL)
    features.members(own.drawn, _SURVIVAL)
    _places(own.hand, features)
    _places(own.sealed, features)
    for seat in range(1, state.players):
        _hunted(state, state.seats[seat], viewer, features)


def _moment(state: GameState, own: Player, features: Features) -> None:
    features.one_of(own.seat, state.players)
    features.members(state.to_act, state.players)
    features.one_of(state.step, _STEPS)
    deciding = bits.has(state.to_act, own.seat)
    features.one_of(_KINDS[own.question.kind] if deciding else -1, len(_KINDS))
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
    in_effect: i64 = 0
    play = state.last_play
    named: i64 = 0 if play is None else play.seat
    while play is not None:
        in_effect |= bits.only(play.acts_as)
        play = play.before
    features.members(in_effect, _HUNT)
    features.members(bits.only(named) & state.hunted_seats(), state.players)
    features.members(bits.only(state.anticipated) & state.hunted_seats(), state.players)
    pile = state.hunt_deck.pile
    features.one_of(pile[-1] if len(pile) > 0 else NO_CARD, _HUNT)
    features.members(bits.first(_HUNT) & ~state.hunt_deck.face_down, _HUNT)
    features.members(bits.first(_SURVIVAL) & ~state.survival_deck.face_down, _SURVIVAL)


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
    features.one_of(player.played_card, _SURVIVAL)
    features.flag(player.resisted)
    features.flag(player.caught)


def _if(condition: bool, value: i64) -> i64:
    # As a conditional expression, mypyc would pass the value through a Python integer.
    if condition:
        return value
    return 0


def _places(places: i64, features: Features) -> None:
    features.members(places >> 1, _PLACES)
