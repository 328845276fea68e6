"""One seat's position as the net sees it: a byte of prestige, then a row of bits."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.games.notre_dame.rules import cards, packed, persons, plague
from spieltisch.games.notre_dame.rules.box import (
    CARD_COUNT,
    CATHEDRAL,
    COACH_HOUSE,
    ROUNDS,
    SECTOR_COUNT,
    cathedral_payout,
    markets_of,
)
from spieltisch.games.notre_dame.rules.carriage import may_take
from spieltisch.games.notre_dame.rules.player import Player
from spieltisch.games.notre_dame.rules.state import Table
from spieltisch.games.notre_dame.rules.verbs import ACTIONS, DRAFT, HIRING

ROW_BYTES: Final = 41
INPUTS: Final = 8 * (ROW_BYTES - 1)
CARD_BYTES: Final = 4
"""The end of a row. All before it is public."""
_BLANK_ROW: Final = bytes(ROW_BYTES)

# How far a seat has come in the round. Up to 3 it is the number of cards that it has kept.
_TO_HIRE: Final = 5
_HIRED: Final = 6
_PLAGUED: Final = 7


class Sheet:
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

    def one_of(self, index: i64, size: i64) -> None:
        self.members(bits.only(index), size)

    def gauge(self, value: i64, size: i64) -> None:
        """As many ones as the value, so that neighbouring values look alike."""
        self.members(bits.first(min(max(value, i64(0)), size)), size)


def describe(sheet: Sheet, table: Table, player: Player, has_moved: bool, with_cards: bool) -> None:
    """Without cards, the row holds public facts only.

    `has_moved` is for a seat whose turn is complete, on a table that has not run on yet.
    """
    sheet.begin_row()
    sheet.members(min(player.prestige, i64(255)), 8)
    stage = _stage(table, player, has_moved)
    sheet.gauge(table.round - 1, ROUNDS - 1)
    sheet.one_of(table.round_in_period(), 3)
    sheet.one_of(stage, _PLAGUED + 1)
    sheet.gauge(table.players - 2, 3)
    sheet.gauge(table.seat_before(player.seat, table.start_seat), 4)
    sheet.members(table.on_show() if stage < _HIRED else i64(0), persons.PERSON_COUNT)
    sheet.members(persons.coming(table), persons.PERSON_COUNT)
    sheet.gauge(player.cubes, 7)
    sheet.gauge(player.supply_cubes, 7)
    sheet.gauge(player.coins, 12)
    sheet.gauge(table.supply_coins // 2, 3)
    sheet.gauge(player.prestige, 2)
    _rats(sheet, table, player, stage)
    _sectors(sheet, player)
    _rivals(sheet, table, player)
    _messages(sheet, table, player)
    _cards(sheet, table, player, with_cards)


def open_messages(table: Table, player: Player) -> i64:
    """The markets with a message that the seat may take."""
    markets: i64 = 0
    for colour in range(table.board.boroughs):
        if may_take(table, player, colour):
            markets |= markets_of(colour)
    return markets & table.messages


def _stage(table: Table, player: Player, has_moved: bool) -> i64:
    held = bits.count(player.held)
    if table.phase == DRAFT:
        return held
    if table.phase == ACTIONS:
        return min(6 - held, i64(_TO_HIRE))
    if table.phase != HIRING:
        return _PLAGUED
    place = table.seat_before(player.seat, table.start_seat)
    if has_moved or place < table.seat_before(bits.lowest(table.to_act), table.start_seat):
        return _HIRED
    return _TO_HIRE


def _rats(sheet: Sheet, table: Table, player: Player, stage: i64) -> None:
    """The rats on the cards are inputs, so that one net serves every components file."""
    board = table.board
    after_plague = player.rats
    if stage < _PLAGUED:
        after_plague += plague.rats_change(player, board.rats_on(table.on_show()))
    sheet.gauge(player.rats if stage < _HIRED else i64(0), 9)
    sheet.gauge(after_plague, 13)
    sheet.gauge(board.rats_on(persons.coming(table)), 12)
    sheet.gauge(board.rats_on(persons.BROWN) - 4, 8)
    later_grays = bits.first(persons.PERSON_COUNT) & ~bits.first(9 + 3 * table.period())
    sheet.gauge(board.rats_on(later_grays) // 2, 6)


def _sectors(sheet: Sheet, player: Player) -> None:
    """With the counts that the gray persons pay for."""
    sizes: i64 = 0
    for sector in range(i64(SECTOR_COUNT)):
        pieces = player.pieces_in(sector)
        sheet.gauge(pieces, 7)
        sizes = packed.add(sizes, min(pieces, i64(3)), 1)
    sheet.one_of(player.friend, SECTOR_COUNT)
    sheet.gauge(packed.get(sizes, 0), 6)
    sheet.gauge(packed.get(sizes, 2) + packed.get(sizes, 3), 5)
    sheet.gauge(packed.get(sizes, 3), 4)


def _rivals(sheet: Sheet, table: Table, player: Player) -> None:
    """They matter in the cathedral and on the streets."""
    own = player.cubes_in(CATHEDRAL)
    cubes: i64 = 0
    coaches: i64 = 0
    for rival in table.seats:
        if rival is not player:
            cubes += rival.cubes_in(CATHEDRAL)
            coaches += rival.pieces_in(COACH_HOUSE)
    sheet.gauge(own, 3)
    sheet.gauge(cubes, 5)
    sheet.gauge(own * (cathedral_payout(table.players) // max(own + cubes, i64(1))), 10)
    sheet.gauge(coaches // 2, 4)


def _messages(sheet: Sheet, table: Table, player: Player) -> None:
    """By distance and never by market, so that one net serves every street map."""
    markets = open_messages(table, player)
    held = bits.count(player.messages)
    sheet.gauge(held, 9)
    sheet.members(held, 1)
    sheet.gauge(bits.count(table.messages) // 2, 9)
    sheet.gauge(bits.count(markets) // 2, 6)
    for streets in range(i64(1), i64(5)):
        _within(sheet, table, markets & table.board.within(player.carriage, streets))
    next_drive = min(player.pieces_in(COACH_HOUSE) + 1, i64(15))
    _within(sheet, table, markets & table.board.within(player.carriage, next_drive))


def _within(sheet: Sheet, table: Table, markets: i64) -> None:
    sheet.gauge(bits.count(markets), 3)
    kinds: i64 = 0
    while markets != 0:
        kinds |= bits.only(table.message_at(bits.lowest(markets)))
        markets = bits.without_lowest(markets)
    sheet.members(kinds, 4)


def _cards(sheet: Sheet, table: Table, player: Player, with_cards: bool) -> None:
    once: i64 = 0
    twice: i64 = 0
    to_draw: i64 = 0
    if with_cards:
        for slot in range(i64(3)):
            if bits.has(player.held, slot):
                card = bits.only(cards.card_in(table, player.seat, slot))
                twice |= once & card
                once |= card
        to_draw = ~packed.members(player.deal, 0, table.first_place() + 3)
    sheet.members(int(with_cards), 8 * CARD_BYTES - 3 * CARD_COUNT)
    sheet.members(once, CARD_COUNT)
    sheet.members(twice, CARD_COUNT)
    sheet.members(to_draw, CARD_COUNT)
