"""What the nine action cards do."""

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.games.notre_dame.rules.box import (
    ALL_SECTORS,
    BANK,
    CATHEDRAL,
    COACH_HOUSE,
    COIN,
    CUBE,
    FRIEND,
    HOSPITAL,
    INN,
    OWN_SUPPLY,
    PARK,
    RAT,
    RESIDENCE,
    SCHOOL,
)
from spieltisch.games.notre_dame.rules.gains import (
    gain_coins,
    gain_cubes,
    gain_prestige,
    gain_reward,
    lose_rat,
    move_pieces,
    pay_coins,
)
from spieltisch.games.notre_dame.rules.player import BY_DONATIONS, BY_RESIDENCE, Player
from spieltisch.games.notre_dame.rules.state import GameState
from spieltisch.games.notre_dame.rules.verbs import (
    ASK_DONATE,
    ASK_DRIVE,
    ASK_FETCH,
    ASK_FRIEND,
    ASK_REWARD,
    up_to,
)


def carry_out(state: GameState, player: Player, card: i64) -> None:
    if card == FRIEND:
        state.ask(ASK_FRIEND)
    elif card == CATHEDRAL:
        state.ask(ASK_DONATE)
    else:
        send_cube(state, player, card)


def take_action(state: GameState, player: Player, sector: i64) -> None:
    """The action of a sector that a piece has just entered."""
    state.forget_steps()
    state.target = sector
    pieces = player.pieces_in(sector)
    if sector == SCHOOL:
        gain_cubes(state, player, "school", pieces)
    elif sector == BANK:
        gain_coins(state, player, "bank", pieces)
    elif sector == RESIDENCE:
        gain_prestige(state, player, BY_RESIDENCE, "residence", pieces)
    elif sector == COACH_HOUSE:
        state.ask(ASK_DRIVE, pieces)
    elif sector == INN:
        state.ask(ASK_REWARD, 2 if pieces >= 4 else 1)
    elif sector == PARK:
        lose_rat(state, player, "park")
    elif sector == HOSPITAL:
        lose_rat(state, player, "hospital")


def send_cube(state: GameState, player: Player, target: i64, donation: i64 = 0) -> None:
    if player.cubes > 0:  # Ruling: the card cannot lapse then.
        place_cube(state, player, OWN_SUPPLY, target, donation)
    else:
        state.target = target
        state.ask(ASK_FETCH, donation)


def spare_cubes(player: Player, target: i64) -> i64:
    """The places that can give a cube when the own supply has none."""
    return player.places_with_a_cube() & ~bits.only(target)


def place_cube(state: GameState, player: Player, origin: i64, target: i64, donation: i64) -> None:
    move_pieces(state, player, origin, target)
    if target == CATHEDRAL:
        pay_coins(state, player, "donation", donation)
        gain_prestige(state, player, BY_DONATIONS, "donation", donation_prestige(donation))
    else:
        take_action(state, player, target)


def donations(player: Player) -> i64:
    has_a_cube = player.cubes > 0 or spare_cubes(player, CATHEDRAL) != 0
    return up_to(3, player.coins) if has_a_cube else 0


def donation_prestige(coins: i64) -> i64:
    """1, 3 or 6."""
    return coins * (coins + 1) // 2


def sectors_besides(place: i64) -> i64:
    return ALL_SECTORS & ~bits.only(place)


def move_friend(state: GameState, player: Player, sector: i64) -> None:
    move_pieces(state, player, player.friend, sector, cubes=0, friend=True)
    take_action(state, player, sector)


def rewards(player: Player) -> i64:
    """Ruling: a reward that would do nothing is not offered, but the coin always is."""
    offered = bits.only(COIN)
    if player.supply_cubes > 0:
        offered |= bits.only(CUBE)
    if player.rats > 0:
        offered |= bits.only(RAT)
    return offered


def reward_source(state: GameState) -> str:
    return "inn" if state.target == INN else "hostess"


def take_reward(state: GameState, player: Player, reward: i64) -> None:
    gain_reward(state, player, reward_source(state), reward)
    if state.amount > 1:
        state.ask(ASK_REWARD, state.amount - 1)
