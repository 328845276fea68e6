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
from spieltisch.games.notre_dame.rules.state import GameState
from spieltisch.games.notre_dame.rules.verbs import ASK_MESSAGE


def deal_messages(state: GameState) -> None:
    """One of each kind on the four edge markets of every borough."""
    for borough in range(state.board.boroughs):
        kinds = bits.first(len(MESSAGES))
        for spot in range(i64(1), BOROUGH_SIZE):
            kind = state.draw(MESSAGE_DECK, kinds)
            kinds &= ~bits.only(kind)
            state.lay_message(borough * BOROUGH_SIZE + spot, kind)
    state.messages_dealt = True


def destinations(state: GameState, player: Player) -> i64:
    # Ruling: staying is allowed.
    return state.board.within(player.carriage, state.amount)


def drive(state: GameState, player: Player, market: i64) -> None:
    if state.telling:
        state.tell(events.drive(player.seat, player.carriage, market))
    player.carriage = market
    if bits.has(state.messages, market) and may_take(state, player, market // BOROUGH_SIZE):
        state.ask(ASK_MESSAGE)


def may_take(state: GameState, player: Player, colour: i64) -> bool:
    """Only with no more of this colour than of each other that is still on the board."""
    held = bits.count(player.messages & markets_of(colour))
    for other in range(state.board.boroughs):
        markets = markets_of(other)
        if state.messages & markets != 0 and bits.count(player.messages & markets) < held:
            return False
    return True


def take_message(state: GameState, player: Player) -> None:
    market = player.carriage
    kind = state.message_at(market)
    state.messages &= ~bits.only(market)
    player.messages |= bits.only(market)
    if state.telling:
        state.tell(events.message(player.seat, market, kind))
    gain_prestige(state, player, BY_MESSAGES, "message", message_prestige(kind))
    gain_reward(state, player, "message", kind)


def message_prestige(kind: i64) -> i64:
    """1 with a coin, 2 with a cube, 3 with a rat less, or 4 alone."""
    return kind + 1


def messages_on_board(state: GameState) -> dict[str, str]:
    return {
        MARKETS[market]: MESSAGES[state.message_at(market)]
        for market in bits.listed(state.messages)
    }
