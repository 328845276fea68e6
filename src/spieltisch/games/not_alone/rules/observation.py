"""A seat's knowledge as a vector. `observe` writes the `fields` in their order."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.features import Features
from spieltisch.engine.title import Field
from spieltisch.games.not_alone.rules import board, effects, steps, trail
from spieltisch.games.not_alone.rules import samples as knowledge
from spieltisch.games.not_alone.rules.card_lists import DECISION_KINDS
from spieltisch.games.not_alone.rules.state import CREATURE, NO_CARD, Player, Table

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


def observe(table: Table, viewer: i64, features: Features) -> None:
    own = table.seats[viewer]
    _moment(table, own, features)
    _board(table, features)
    _cards(table, features)
    features.members(_if(viewer == CREATURE, own.cards), _HUNT)
    features.members(_if(viewer != CREATURE, own.cards), _SURVIVAL)
    features.members(own.drawn, _SURVIVAL)
    _places(own.hand, features)
    _places(own.sealed, features)
    for seat in range(1, table.players):
        _hunted(table, table.seats[seat], viewer, features)


def _moment(table: Table, own: Player, features: Features) -> None:
    features.one_of(own.seat, table.players)
    features.members(table.to_act, table.players)
    features.one_of(table.step, _STEPS)
    deciding = bits.has(table.to_act, own.seat)
    features.one_of(_KINDS[own.question.kind] if deciding else -1, len(_KINDS))
    features.number(_if(deciding, own.picks_left))


def _board(table: Table, features: Features) -> None:
    features.flag(not bits.has(table.artemia_spaces, 2))
    features.flag(table.expert)
    features.number(table.rescue_left)
    features.number(table.assimilation_left)
    features.flag(table.beach_marker)
    for place in range(board.SWAMP, board.ARTEFACT + 1):
        features.number(board.reserve_copies(table.players) - table.owners(place))
    features.number(table.target_size())
    features.number(table.artemia_size())
    _places(table.creature_token, features)
    _places(table.target_token, features)
    _places(table.artemia_token, features)
    _places(table.barred, features)
    _places(table.ineffective(), features)
    _places(table.spent, features)
    features.one_of(table.visited_place() - 1 if table.visit != 0 else -1, _PLACES)
    features.one_of(table.visit - 1, _PLACES)
    features.flag(table.under(effects.HIDDEN_DISCARDS))


def _cards(table: Table, features: Features) -> None:
    features.number(table.creature().allowance)
    features.number(bits.count(table.creature().cards))
    in_effect: i64 = 0
    play = table.last_play
    named: i64 = 0 if play is None else play.seat
    while play is not None:
        in_effect |= bits.only(play.acts_as)
        play = play.before
    features.members(in_effect, _HUNT)
    features.members(bits.only(named) & table.hunted_seats(), table.players)
    features.members(bits.only(table.anticipated) & table.hunted_seats(), table.players)
    pile = table.hunt_deck.pile
    features.one_of(pile[-1] if len(pile) > 0 else NO_CARD, _HUNT)
    features.members(bits.first(_HUNT) & ~table.hunt_deck.face_down, _HUNT)
    features.members(bits.first(_SURVIVAL) & ~table.survival_deck.face_down, _SURVIVAL)


def _hunted(table: Table, player: Player, viewer: i64, features: Features) -> None:
    features.number(player.will)
    features.number(bits.count(player.hand))
    features.number(bits.count(player.laid))
    features.number(bits.count(player.cards))
    features.members(player.owned >> board.SWAMP, _ROW)
    could_be, discarded = knowledge.whereabouts(table, player, viewer)
    _places(discarded, features)
    _places(could_be, features)
    own, revealed = viewer == player.seat, knowledge.is_revealed(table)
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
