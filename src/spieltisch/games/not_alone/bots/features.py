"""What the nets are shown of a table: one row of bytes, the same size for any number of players.

A row holds only what its seat knows. The Hunted are summed up, but for one in focus: the viewer,
or for the Creature the one whom it named, or else the weakest.
"""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.features import Features
from spieltisch.games.not_alone.rules import board, effects, steps, verbs
from spieltisch.games.not_alone.rules import samples as knowledge
from spieltisch.games.not_alone.rules.card_lists import DECISION_KINDS
from spieltisch.games.not_alone.rules.state import CREATURE, Player, Table

UNIT: Final = 36
"""Stands for 1 in all that follows the flags."""
TRAITS: Final = 12
PLACES: Final = 10
SEATS: Final = 6
ACTIONS: Final = len(verbs.ACTION_NAMES)

# Where the parts of a row begin. The flags come first.
AMOUNTS: Final = 181
PLACE_TRAITS: Final = AMOUNTS + 28
SEAT_TRAITS: Final = PLACE_TRAITS + PLACES * TRAITS
LEGAL: Final = SEAT_TRAITS + SEATS * TRAITS
WIDTH: Final = LEGAL + ACTIONS

KINDS: Final[dict[str, int]] = {kind: number for number, kind in enumerate(DECISION_KINDS)}
_CARDS: Final = 20


class Suspect:
    """A Hunted, as the viewer knows them."""

    def __init__(self, table: Table, player: Player, viewer: i64) -> None:
        could_be, discarded = knowledge.whereabouts(table, player, viewer)
        self.player = player
        self.could_be: i64 = could_be
        self.discarded: i64 = discarded
        self.held: i64 = player.owned & ~discarded
        self.odds: i64 = UNIT  # Of being on any one place of `could_be`.
        if player.seat == viewer or knowledge.is_revealed(table):
            self.held &= ~player.laid
        if not knowledge.is_revealed(table) and bits.count(could_be) > player.lays():
            self.odds = UNIT * player.lays() // bits.count(could_be)
        self.discards: i64 = bits.count(player.discards)

    def odds_on(self, places: i64) -> i64:
        return self.odds * bits.count(self.could_be & places)


def row(table: Table, viewer: i64, offered: ActionSet) -> bytearray:
    suspects = [Suspect(table, table.seats[seat], viewer) for seat in range(1, table.players)]
    focus = suspects[_in_focus(table, viewer) - 1]
    out = Features(WIDTH)
    _moment(table, table.seats[viewer], out)
    _cards(table, table.seats[viewer], out)
    _condition(focus, out)
    assert out.filled == AMOUNTS
    _team(table, suspects, out)
    assert out.filled == PLACE_TRAITS
    for place in range(1, PLACES + 1):
        _place(table, place, focus, suspects, viewer, out)
    if bits.has(table.to_act, viewer) and _picks_a_seat(table.seats[viewer]):
        for suspect in suspects:
            _seat(table, suspect, viewer, out)
    out.filled = LEGAL
    for action in offered.listed():
        out.values[LEGAL + action] = 1
    return out.values


def _picks_a_seat(player: Player) -> bool:
    return player.question.verb == "name" or player.question.verb == "heal"


def _in_focus(table: Table, viewer: i64) -> i64:
    if viewer != CREATURE:
        return viewer
    if table.last_play is not None and table.last_play.seat != CREATURE:
        return table.last_play.seat
    weakest = table.seats[1]
    for seat in range(2, table.players):
        if _strength(table.seats[seat]) < _strength(weakest):
            weakest = table.seats[seat]
    return weakest.seat


def _strength(player: Player) -> i64:
    return 2 * player.will + bits.count(player.hand | player.laid)


def _moment(table: Table, own: Player, out: Features) -> None:
    deciding = bits.has(table.to_act, own.seat)
    out.one_of(KINDS[own.question.kind] if deciding else -1, len(KINDS))
    out.flag(deciding and own.picks_left > 1)
    out.one_of(table.step, steps.OVER)
    out.members(bits.first(table.players - 2), SEATS - 1)
    _up_to(table.rescue_left - 1, 17, out)
    _up_to(table.assimilation_left - 1, 11, out)
    out.flag(bits.has(table.artemia_spaces, 2))
    out.flag(bits.has(table.artemia_spaces << 1, table.rescue_left))
    out.flag(table.expert)
    out.flag(table.beach_marker)
    _up_to(table.target_size(), 2, out)
    _up_to(table.artemia_size(), 2, out)
    out.flag(table.under(effects.HIDDEN_DISCARDS))


def _cards(table: Table, own: Player, out: Features) -> None:
    _up_to(table.creature().allowance, 2, out)
    _up_to(board.HUNT_HAND - bits.count(table.creature().cards), 2, out)
    in_effect: i64 = 0
    play = table.last_play
    while play is not None:
        in_effect |= bits.only(play.acts_as)
        play = play.before
    out.members(in_effect, _CARDS)
    out.members(own.cards, _CARDS)
    theirs = table.survival_deck if own.seat == CREATURE else table.hunt_deck
    gone = bits.first(_CARDS) & ~theirs.face_down
    if own.seat == CREATURE:
        gone &= bits.first(15)
    out.members(gone, _CARDS)


def _condition(focus: Suspect, out: Features) -> None:
    player = focus.player
    out.one_of(player.will, board.MAX_WILL + 1)
    _up_to(bits.count(player.hand), 6, out)
    _up_to(focus.discards, 5, out)
    out.flag(player.lays_two == board.RIVER)
    out.flag(player.lays_two == board.ARTEFACT)
    out.flag(player.resisted)
    out.flag(player.caught)
    out.flag(player.allowance == 0)


def _team(table: Table, suspects: list[Suspect], out: Features) -> None:
    """How many Hunted there are with each Will and size of hand, and then some totals."""
    hunters = table.creature_token | table.clone_token()
    rivers: i64 = 0
    artefacts: i64 = 0
    cards: i64 = 0
    gained: i64 = 0
    caught: i64 = 0
    in_danger: i64 = 0
    near_danger: i64 = 0
    troubled: i64 = 0
    for suspect in suspects:
        player = suspect.player
        size = bits.count(player.hand)
        if not knowledge.is_revealed(table):
            size += bits.count(player.laid)
        out.values[out.filled + 5 * player.will + min(max(size - 1, 0), 4)] += UNIT // 2
        rivers += player.lays_two == board.RIVER
        artefacts += player.lays_two == board.ARTEFACT
        cards += bits.count(player.cards)
        gained += bits.count(player.owned & board.BOTTOM_ROW)
        caught |= player.caught
        in_danger += suspect.odds_on(hunters)
        near_danger += suspect.odds_on(board.adjacent(hunters))
        troubled += suspect.odds_on(table.artemia_token | table.target_token)
    out.filled += 5 * (board.MAX_WILL + 1)
    out.number(rivers * UNIT // 2)
    out.number(artefacts * UNIT // 2)
    out.number(cards * UNIT // 4)
    out.number(gained * UNIT // 6)
    out.number(caught * UNIT)
    out.number(in_danger)
    out.number(near_danger // 2)
    out.number(troubled)


def _place(
    table: Table, place: i64, focus: Suspect, suspects: list[Suspect], viewer: i64, out: Features
) -> None:
    crowd: i64 = 0
    spent_crowd: i64 = 0
    frail_crowd: i64 = 0
    holders: i64 = 0
    nobody: i64 = UNIT * UNIT
    for suspect in suspects:
        if suspect.player.seat == viewer:
            continue
        holders += bits.has(suspect.held, place)
        if bits.has(suspect.could_be, place):
            crowd += suspect.odds
            spent_crowd += suspect.odds * suspect.discards
            nobody = nobody * (UNIT - suspect.odds) // UNIT
            if suspect.player.will <= (2 if place == board.LAIR else 1):
                frail_crowd += suspect.odds
    out.number(crowd)
    out.number(spent_crowd // 2)
    out.number(frail_crowd * 2)
    out.number(2 * (UNIT - nobody // UNIT))
    out.number(holders * UNIT // 3)
    out.number(2 * focus.odds_on(bits.only(place)))
    _mark(bits.has(focus.held, place), out)
    _mark(bits.has(focus.discarded, place), out)
    _mark(bits.has(table.creature_token | table.clone_token(), place), out)
    _mark(bits.has(table.artemia_token, place), out)
    _mark(bits.has(table.target_token, place), out)
    _mark(bits.has(table.ineffective() | table.spent, place), out)


def _seat(table: Table, suspect: Suspect, viewer: i64, out: Features) -> None:
    player = suspect.player
    hunters = table.creature_token | table.clone_token()
    others = table.artemia_token | table.target_token
    _mark(player.seat == viewer, out)
    _mark(player.will == 1, out)
    _mark(player.will == 2, out)
    _mark(player.lays_two == board.RIVER, out)
    out.number(bits.count(player.hand) * UNIT // 2)
    out.number(suspect.discards * UNIT // 2)
    out.number(suspect.odds * 2)
    out.number(suspect.odds_on(hunters))
    out.number(suspect.odds_on(board.adjacent(hunters)))
    out.number(suspect.odds_on(others))
    out.number(suspect.odds_on(board.adjacent(others)))
    out.number(suspect.odds_on(bits.only(board.BEACH) | bits.only(board.WRECK)))


def _up_to(count: i64, most: i64, out: Features) -> None:
    """A flag for each step, so that neighbouring counts look alike."""
    out.members(bits.first(min(max(count, 0), most)), most)


def _mark(condition: bool, out: Features) -> None:
    if condition:
        out.number(UNIT)
    else:
        out.filled += 1
