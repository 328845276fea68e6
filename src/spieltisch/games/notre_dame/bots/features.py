"""One seat's position as the net sees it: a byte of prestige, then a row of bits."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from ..rules import box, cards, packed, persons, plague, samples
from ..rules.box import CARD_COUNT, CATHEDRAL, FIRST_PERSONS
from ..rules.carriage import may_take
from ..rules.player import Player
from ..rules.state import GameState

ROW_BYTES: Final = 55
INPUTS: Final = 8 * (ROW_BYTES - 1)
FIRST_INPUTS: Final = 320
"""All that the first weights know. The later inputs follow these."""
CARD_BYTES: Final = (37, 49)
"""From and to: what only the seat knows. The rest of a row is public."""
_BLANK_ROW: Final = bytes(ROW_BYTES)

# How far a seat has come in the round. Up to 3 it is the number of cards that it has kept.
_TO_HIRE: Final = 5
_HIRED: Final = 6
_PLAGUED: Final = 7


class FeatureRows:
    """Rows of bits. NumPy unpacks them faster than they could be written one by one."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.rows: i64 = 0
        self._filled: i64 = 0
        self._pending: i64 = 0
        self._pending_size: i64 = 0

    def begin_row(self) -> None:
        self.data += _BLANK_ROW
        self.rows += 1

    def members(self, members: i64, size: i64) -> None:
        self._pending |= (members & bits.first(size)) << self._pending_size
        self._pending_size += size
        while self._pending_size >= 8:
            self.data[self._filled] = self._pending & 255
            self._filled += 1
            self._pending >>= 8
            self._pending_size -= 8

    def is_complete(self) -> bool:
        return self._pending_size == 0 and self._filled == ROW_BYTES * self.rows

    def one_of(self, index: i64, size: i64) -> None:
        self.members(bits.only(index), size)

    def gauge(self, value: i64, size: i64) -> None:
        """As many ones as the value, so that neighbouring values look alike."""
        self.members(bits.first(min(max(value, i64(0)), size)), size)


def describe(
    row: FeatureRows, state: GameState, player: Player, has_moved: bool, with_cards: bool
) -> None:
    """Without cards, the row holds public facts only.

    `has_moved` is for a seat whose turn is complete, on a state that has not run on yet.
    """
    row.begin_row()
    row.members(min(player.prestige, i64(255)), 8)
    stage = _stage(state, player, has_moved)
    row.gauge(state.round - 1, box.ROUNDS - 1)
    row.one_of(state.round_in_period(), 3)
    row.one_of(stage, _PLAGUED + 1)
    row.gauge(state.players - 2, 3)
    row.gauge(state.seat_before(player.seat, state.start_seat), 4)
    # A later person has no input: the net knows it by its rats, and by what hiring it does.
    row.members(state.on_show() if stage < _HIRED else i64(0), FIRST_PERSONS)
    row.members(persons.coming(state), FIRST_PERSONS)
    row.gauge(player.cubes, 7)
    row.gauge(player.supply_cubes, 7)
    row.gauge(player.coins, 12)
    row.gauge(state.supply_coins // 2, 3)
    row.gauge(player.prestige, 2)
    _rats(row, state, player, stage)
    _sectors(row, player)
    _rivals(row, state, player)
    _messages(row, state, player)
    _cards(row, state, player, with_cards)
    _other_cards(row, state, player, stage, with_cards)
    _neighbours(row, state, player)
    _contest(row, state, player)
    assert row.is_complete()


def open_messages(state: GameState, player: Player) -> i64:
    """The markets with a message that the seat may take."""
    markets: i64 = 0
    for colour in range(state.board.boroughs):
        if may_take(state, player, colour):
            markets |= box.markets_of(colour)
    return markets & state.messages


def _stage(state: GameState, player: Player, has_moved: bool) -> i64:
    held = bits.count(player.held)
    if state.phase == box.DRAFT:
        return held
    if state.phase == box.ACTIONS:
        return min(6 - held, i64(_TO_HIRE))
    if state.phase != box.HIRING:
        return _PLAGUED
    place = state.seat_before(player.seat, state.start_seat)
    if has_moved or place < state.seat_before(bits.lowest(state.to_act), state.start_seat):
        return _HIRED
    return _TO_HIRE


def _rats(row: FeatureRows, state: GameState, player: Player, stage: i64) -> None:
    """The rats on the cards are inputs, so that one net serves every components file."""
    board = state.board
    after_plague = player.rats
    if stage < _PLAGUED:
        after_plague += plague.rats_change(player, board.rats_on(state.on_show()))
    row.gauge(player.rats if stage < _HIRED else i64(0), 9)
    row.gauge(after_plague, 13)
    row.gauge(board.rats_on(persons.coming(state)), 12)
    row.gauge(board.rats_on(persons.in_deck(state, persons.BROWN)) - 4, 8)
    later_grays: i64 = 0
    for deck in range(persons.GRAY_B + state.period(), i64(persons.GRAY_C + 1)):
        later_grays |= persons.in_deck(state, deck)
    row.gauge(board.rats_on(later_grays) // 2, 6)


def _sectors(row: FeatureRows, player: Player) -> None:
    """With the counts that the gray persons pay for."""
    sizes: i64 = 0
    for sector in range(i64(box.SECTOR_COUNT)):
        pieces = player.pieces_in(sector)
        row.gauge(pieces, 7)
        sizes = packed.add(sizes, min(pieces, i64(3)), 1)
    row.one_of(player.friend, box.SECTOR_COUNT)
    row.gauge(packed.get(sizes, 0), 6)
    row.gauge(packed.get(sizes, 2) + packed.get(sizes, 3), 5)
    row.gauge(packed.get(sizes, 3), 4)


def _rivals(row: FeatureRows, state: GameState, player: Player) -> None:
    """They matter in the cathedral and on the streets."""
    own = player.cubes_in(CATHEDRAL)
    cubes: i64 = 0
    coaches: i64 = 0
    for rival in state.seats:
        if rival is not player:
            cubes += rival.cubes_in(CATHEDRAL)
            coaches += rival.pieces_in(box.COACH_HOUSE)
    row.gauge(own, 3)
    row.gauge(cubes, 5)
    row.gauge(own * (state.payout // max(own + cubes, i64(1))), 10)
    row.gauge(coaches // 2, 4)


def _messages(row: FeatureRows, state: GameState, player: Player) -> None:
    """By distance and never by market, so that one net serves every street map."""
    markets = open_messages(state, player)
    held = bits.count(player.messages)
    row.gauge(held, 9)
    row.members(held, 1)
    row.gauge(bits.count(state.messages) // 2, 9)
    row.gauge(bits.count(markets) // 2, 6)
    for streets in range(i64(1), i64(5)):
        _within(row, state, markets & state.board.within(player.carriage, streets))
    _within(row, state, markets & _next_drive(state, player))


def _within(row: FeatureRows, state: GameState, markets: i64) -> None:
    row.gauge(bits.count(markets), 3)
    kinds: i64 = 0
    while markets != 0:
        kinds |= bits.only(state.message_at(bits.lowest(markets)))
        markets = bits.without_lowest(markets)
    row.members(kinds, 4)


def _cards(row: FeatureRows, state: GameState, player: Player, with_cards: bool) -> None:
    once: i64 = 0
    twice: i64 = 0
    to_draw: i64 = 0
    if with_cards:
        for slot in range(i64(3)):
            if bits.has(player.held, slot):
                card = bits.only(cards.card_in(state, player.seat, slot))
                twice |= once & card
                once |= card
        to_draw = ~packed.members(player.deal, 0, state.first_place() + 3)
    row.members(int(with_cards), 5)
    row.members(once, CARD_COUNT)
    row.members(twice, CARD_COUNT)
    row.members(to_draw, CARD_COUNT)


def _other_cards(
    row: FeatureRows, state: GameState, player: Player, stage: i64, with_cards: bool
) -> None:
    """Those that may still come from the two seats before, and those that the seat passed on."""
    seat, first = player.seat, state.first_place()
    for steps in range(i64(1), i64(3)):
        owner = state.seats[state.seat_before(seat, steps)]
        row.members(_unseen(state, seat, owner) if with_cards else i64(0), CARD_COUNT)
    own: i64 = 0
    handed_on: i64 = 0
    if with_cards and 0 < stage < _TO_HIRE:
        own = packed.members(player.deal, first + 1, first + 3)
        if stage > 1:
            before = state.seats[state.seat_before(seat, 1)]
            handed_on = packed.members(before.deal, first + 2, first + 3)
    row.members(own, CARD_COUNT)
    row.members(handed_on, CARD_COUNT)
    # What the cards would do for the seat that gets them.
    following = state.seats[state.seat_after(seat)]
    for sector in range(i64(box.SECTOR_COUNT)):
        is_passed = bits.has(handed_on if stage > 1 else own, sector)
        row.gauge(following.pieces_in(sector) if is_passed else i64(0), 4)


def _unseen(state: GameState, seat: i64, owner: Player) -> i64:
    seen = samples.seen_earlier(state, seat, owner)
    for slot in range(i64(3)):
        seen |= samples.seen_among(state, seat, owner, state.round_in_period(), slot)
    return ~seen


def _neighbours(row: FeatureRows, state: GameState, player: Player) -> None:
    """The seat before keeps what suits it. The seat after gains by what it is passed."""
    before = state.seats[state.seat_before(player.seat, 1)]
    following = state.seats[state.seat_after(player.seat)]
    row.members(before.sectors_with(2), box.SECTOR_COUNT)
    row.members(following.sectors_with(2), box.SECTOR_COUNT)
    row.gauge(following.coins, 4)
    row.gauge(following.cubes, 3)
    row.gauge(following.rats // 2 - 1, 3)
    row.members(int(following.cubes_in(CATHEDRAL) > 0), 1)
    leader: i64 = 0
    for rival in state.seats:
        if rival is not player and rival is not following:
            leader = max(leader, rival.prestige)
    row.gauge((following.prestige - leader + 16) // 6, 4)


def _contest(row: FeatureRows, state: GameState, player: Player) -> None:
    """For the messages and the cathedral."""
    wanted: i64 = 0
    for rival in state.seats:
        if rival is not player:
            wanted |= _next_drive(state, rival)
    markets = open_messages(state, player) & _next_drive(state, player)
    _within(row, state, markets & ~wanted)
    row.gauge((state.payout - box.cathedral_payout(state.players) + 12) // 4, 7)
    row.gauge(player.most_pieces(box.ALL_SECTORS) - 7, 3)
    row.gauge(bits.count(state.messages & wanted) // 2, 2)


def _next_drive(state: GameState, player: Player) -> i64:
    streets = min(player.pieces_in(box.COACH_HOUSE) + 1, i64(15))
    return state.board.within(player.carriage, streets)
