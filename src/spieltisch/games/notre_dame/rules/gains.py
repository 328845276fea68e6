"""Gaining and losing prestige, coins, cubes and rats, and moving pieces."""

from mypy_extensions import i64

from spieltisch.games.notre_dame.rules import events, packed
from spieltisch.games.notre_dame.rules.box import COIN, CUBE, GENERAL_SUPPLY, OWN_SUPPLY, RAT
from spieltisch.games.notre_dame.rules.player import BY_PARK, Player
from spieltisch.games.notre_dame.rules.state import GameState


def gain_prestige(
    state: GameState, player: Player, account: i64, source: str, count: i64, each: i64 = 1
) -> None:
    gain = count * each
    bonus = player.park_bonus() if gain > 0 else 0
    player.prestige += gain + bonus
    player.book(account, gain)
    player.book(BY_PARK, bonus)
    if state.telling:
        state.tell(events.prestige(player.seat, source, count, each, bonus, player.prestige))


def lose_prestige(state: GameState, player: Player, due: i64) -> None:
    loss = min(due, player.prestige)  # Ruling: never below 0.
    player.prestige -= loss
    player.lost_to_plague += loss
    if state.telling:
        state.tell(events.prestige(player.seat, "plague", -loss, 1, 0, player.prestige))


def gain_coins(state: GameState, player: Player, source: str, due: i64) -> None:
    paid = min(due, state.supply_coins)
    state.supply_coins -= paid
    player.coins += paid
    while paid < due and _levy_coin(state, player):
        paid += 1
    if state.telling:
        state.tell(events.stock("coins", player.seat, source, due, paid, player.coins))


def pay_coins(state: GameState, player: Player, source: str, coins: i64) -> None:
    player.coins -= coins
    state.supply_coins += coins
    if state.telling:
        state.tell(events.stock("coins", player.seat, source, -coins, -coins, player.coins))


def gain_cubes(state: GameState, player: Player, source: str, due: i64) -> None:
    taken = min(due, player.supply_cubes)
    player.supply_cubes -= taken
    player.cubes += taken
    if state.telling:
        state.tell(events.stock("cubes", player.seat, source, due, taken, player.cubes))


def lose_rat(state: GameState, player: Player, source: str) -> None:
    gone: i64 = 1 if player.rats > 0 else 0
    player.rats -= gone
    if state.telling:
        state.tell(events.rats(player.seat, source, -gone, player.rats))


def gain_reward(state: GameState, player: Player, source: str, reward: i64) -> None:
    if reward == COIN:
        gain_coins(state, player, source, 1)
    elif reward == CUBE:
        gain_cubes(state, player, source, 1)
    elif reward == RAT:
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
        state.tell(events.move(player.seat, origin, target, cubes, friend, there))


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
        state.tell(events.levy(richest.seat, player.seat, richest.coins))
    return True
