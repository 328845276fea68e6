"""Driving through the streets, and the messages that wait at the markets."""

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.games.notre_dame.rules import events
from spieltisch.games.notre_dame.rules.box import (
    BOROUGH_SIZE,
    MARKETS,
    MESSAGE_DECK,
    MESSAGES,
    markets_of,
)
from spieltisch.games.notre_dame.rules.gains import gain_prestige, gain_reward
from spieltisch.games.notre_dame.rules.player import BY_MESSAGES, Player
from spieltisch.games.notre_dame.rules.state import Table
from spieltisch.games.notre_dame.rules.verbs import ASK_MESSAGE


def deal_messages(table: Table) -> None:
    """One of each kind on the four edge markets of every borough."""
    for borough in range(table.board.boroughs):
        kinds = bits.first(len(MESSAGES))
        for spot in range(i64(1), BOROUGH_SIZE):
            kind = table.draw(MESSAGE_DECK, kinds)
            kinds &= ~bits.only(kind)
            table.lay_message(borough * BOROUGH_SIZE + spot, kind)
    table.messages_dealt = True


def destinations(table: Table, player: Player) -> i64:
    # Ruling: staying is allowed.
    return table.board.within(player.carriage, table.amount)


def drive(table: Table, player: Player, market: i64) -> None:
    if table.telling:
        table.tell(events.drive(player.seat, player.carriage, market))
    player.carriage = market
    if bits.has(table.messages, market) and may_take(table, player, market // BOROUGH_SIZE):
        table.ask(ASK_MESSAGE)


def may_take(table: Table, player: Player, colour: i64) -> bool:
    """Only with no more of this colour than of each other that is still on the board."""
    held = bits.count(player.messages & markets_of(colour))
    for other in range(table.board.boroughs):
        markets = markets_of(other)
        if table.messages & markets != 0 and bits.count(player.messages & markets) < held:
            return False
    return True


def take_message(table: Table, player: Player) -> None:
    market = player.carriage
    kind = table.message_at(market)
    table.messages &= ~bits.only(market)
    player.messages |= bits.only(market)
    if table.telling:
        table.tell(events.message(player.seat, market, kind))
    gain_prestige(table, player, BY_MESSAGES, "message", message_prestige(kind))
    gain_reward(table, player, "message", kind)


def message_prestige(kind: i64) -> i64:
    """1 with a coin, 2 with a cube, 3 with a rat less, or 4 alone."""
    return kind + 1


def messages_on_board(table: Table) -> dict[str, str]:
    return {
        MARKETS[market]: MESSAGES[table.message_at(market)]
        for market in bits.listed(table.messages)
    }
