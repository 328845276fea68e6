"""Gaining and losing prestige, coins, cubes and rats, and moving pieces."""

from typing import Literal

from mypy_extensions import i64

from . import box, packed
from .box import GENERAL_SUPPLY, OWN_SUPPLY, PLACES
from .event_types import Move, Prestige, Stock
from .player import BY_PARK, Player
from .state import GameState


def gain_prestige(
    state: GameState, player: Player, account: i64, source: str, count: i64, each: i64 = 1
) -> None:
    gain = count * each
    bonus = player.park_bonus() if gain > 0 else 0
    player.prestige += gain + bonus
    player.book(account, gain)
    player.book(BY_PARK, bonus)
    if state.telling:
        state.tell(_prestige(player, source, count, each, bonus))


def lose_prestige(state: GameState, player: Player, due: i64) -> None:
    loss = min(due, player.prestige)  # Ruling: never below 0.
    player.prestige -= loss
    player.lost_to_plague += loss
    if state.telling:
        state.tell(_prestige(player, "plague", -loss, 1, 0))


def gain_coins(state: GameState, player: Player, source: str, due: i64) -> None:
    paid = min(due, state.supply_coins)
    state.supply_coins -= paid
    player.coins += paid
    while paid < due and _levy_coin(state, player):
        paid += 1
    if state.telling:
        state.tell(_stock("coins", player, source, due, paid))


def pay_coins(state: GameState, player: Player, source: str, coins: i64) -> None:
    player.coins -= coins
    state.supply_coins += coins
    if state.telling:
        state.tell(_stock("coins", player, source, -coins, -coins))


def gain_cubes(state: GameState, player: Player, source: str, due: i64) -> None:
    taken = min(due, player.supply_cubes)
    player.supply_cubes -= taken
    player.cubes += taken
    if state.telling:
        state.tell(_stock("cubes", player, source, due, taken))


def lose_rat(state: GameState, player: Player, source: str) -> None:
    gone: i64 = 1 if player.rats > 0 else 0
    player.rats -= gone
    if state.telling:
        seat, rats = player.seat, player.rats
        state.tell({"type": "rats", "seat": seat, "source": source, "amount": -gone, "total": rats})


def gain_reward(state: GameState, player: Player, source: str, reward: i64) -> None:
    if reward == box.COIN:
        gain_coins(state, player, source, 1)
    elif reward == box.CUBE:
        gain_cubes(state, player, source, 1)
    elif reward == box.RAT:
        lose_rat(state, player, source)


def move_pieces(
    state: GameState, player: Player, origin: i64, target: i64, cubes: i64 = 1, friend: bool = False
) -> None:
    if cubes > 0:
        _add_cubes(player, origin, -cubes)
        _add_cubes(player, target, cubes)
    if friend:
        player.friend = target
    if state.telling:
        there = player.supply_cubes if target == GENERAL_SUPPLY else player.pieces_in(target)
        event: Move = {
            "type": "move",
            "seat": player.seat,
            "from": None if origin == packed.NONE else PLACES[origin],
            "to": PLACES[target],
            "cubes": cubes,
            "friend": friend,
            "pieces": there,
        }
        state.tell(event)


def _add_cubes(player: Player, place: i64, cubes: i64) -> None:
    if place == OWN_SUPPLY:
        player.cubes += cubes
    elif place == GENERAL_SUPPLY:
        player.supply_cubes += cubes
    else:
        player.placed = packed.add(player.placed, place, cubes)


def _levy_coin(state: GameState, player: Player) -> bool:
    """Take a coin that the supply lacks from the richest other player, unless they are poorer."""
    richest = state.seats[state.seat_after(player.seat)]
    for steps in range(2, state.players):
        other = state.seats[state.seat_after(player.seat, steps)]
        if other.coins > richest.coins:  # Ruling: on a tie, the first in seat order.
            richest = other
    if richest.coins < player.coins:
        return False
    richest.coins -= 1
    player.coins += 1
    if state.telling:
        state.tell(
            {"type": "levy", "seat": richest.seat, "to": player.seat, "total": richest.coins}
        )
    return True


def _prestige(player: Player, source: str, count: i64, each: i64, park: i64) -> Prestige:
    return {
        "type": "prestige",
        "seat": player.seat,
        "source": source,
        "count": count,
        "each": each,
        "park": park,
        "amount": count * each + park,
        "total": player.prestige,
    }


def _stock(
    kind: Literal["coins", "cubes"], player: Player, source: str, due: i64, got: i64
) -> Stock:
    return {
        "type": kind,
        "seat": player.seat,
        "source": source,
        "due": due,
        "amount": got,
        "total": player.coins if kind == "coins" else player.cubes,
    }
