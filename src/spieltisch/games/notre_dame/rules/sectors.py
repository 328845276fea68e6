"""What the nine action cards do."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.errors import N_
from . import box, carriage, gains, refusals
from .player import BY_DONATIONS, BY_RESIDENCE, Player
from .state import GameState, Question
from .verbs import DONATE, FROM, PASS, TAKE, TO, up_to, verb_of
from .view_types import Details


def carry_out(state: GameState, player: Player, card: i64) -> None:
    if card == box.FRIEND:
        state.ask(MOVE_FRIEND)
    elif card == box.CATHEDRAL:
        state.ask(DONATION)
    else:
        _send_cube(state, player, card)


def take_action(state: GameState, player: Player, sector: i64) -> None:
    """The action of a sector that a piece has just entered."""
    state.forget_steps()
    state.target = sector
    pieces = player.pieces_in(sector)
    if sector == box.SCHOOL:
        gains.gain_cubes(state, player, "school", pieces)
    elif sector == box.BANK:
        gains.gain_coins(state, player, "bank", pieces)
    elif sector == box.RESIDENCE:
        gains.gain_prestige(state, player, BY_RESIDENCE, "residence", pieces)
    elif sector == box.COACH_HOUSE:
        state.ask(carriage.DRIVE_CARRIAGE, pieces)
    elif sector == box.INN:
        state.ask(INN_REWARD, inn_rewards(pieces))
    else:  # The park and the hospital
        gains.lose_rat(state, player, box.SECTORS[sector])


def place_cube(state: GameState, player: Player, origin: i64, target: i64, donation: i64) -> None:
    gains.move_pieces(state, player, origin, target)
    if target == box.CATHEDRAL:
        gains.pay_coins(state, player, "donation", donation)
        gains.gain_prestige(state, player, BY_DONATIONS, "donation", donation_prestige(donation))
    else:
        take_action(state, player, target)


def inn_rewards(pieces: i64) -> i64:
    return 2 if pieces >= 4 else 1


def donation_prestige(coins: i64) -> i64:
    """1, 3 or 6."""
    return coins * (coins + 1) // 2


def sectors_besides(place: i64) -> i64:
    return box.ALL_SECTORS & ~bits.only(place)


def _send_cube(state: GameState, player: Player, target: i64, donation: i64 = 0) -> None:
    if player.cubes > 0:  # Ruling: the card cannot lapse then.
        place_cube(state, player, box.OWN_SUPPLY, target, donation)
    else:
        state.target = target
        state.ask(FETCH, donation)


def _spare_cubes(player: Player, target: i64) -> i64:
    """The places that can give a cube when the own supply has none."""
    return player.places_with_a_cube() & ~bits.only(target)


class Fetch(Question):
    kind = "fetch"
    verb = "from"
    request = N_("Your own supply is empty. Choose where to take a cube from, or pass.")
    refusal = refusals.NO_CUBE_THERE

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(FROM, _spare_cubes(player, state.target))
        actions.add(PASS)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        place_cube(state, player, action - FROM, state.target, state.amount)

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        if action == FROM + box.FRIEND:
            return N_("The friend cannot stand in for a cube.")
        if action == FROM + state.target:
            return N_("The cube must come from another place than the one it goes to.")
        return super().why_not(state, player, action)

    def details(self, state: GameState, player: Player) -> Details:
        return {"to": box.CARDS[state.target], "coins": state.amount}


class Donation(Question):
    kind = "donate"
    verb = "donate"
    request = N_("Choose how many coins to donate, or pass.")
    refusal = N_("You have no cube to put in the cathedral.")

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        if player.cubes > 0 or _spare_cubes(player, box.CATHEDRAL) != 0:
            actions.add_each(DONATE, up_to(box.MAX_DONATION, player.coins))
        actions.add(PASS)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        _send_cube(state, player, box.CATHEDRAL, action - DONATE + 1)

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        if verb_of(action) == self.verb and action - DONATE >= player.coins:
            return N_("You do not have that many coins.")
        return super().why_not(state, player, action)


class MoveFriend(Question):
    kind = "friend"
    verb = "to"
    request = N_("Choose a sector for your friend.")
    refusal = N_("The friend must move to another sector.")

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(TO, sectors_besides(player.friend))

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        gains.move_pieces(state, player, player.friend, action - TO, cubes=0, friend=True)
        take_action(state, player, action - TO)

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        return self.refusal if action == PASS else super().why_not(state, player, action)


class Reward(Question):
    kind = "reward"
    verb = "take"
    request = N_("Choose your reward.")

    def __init__(self, source: str = "inn") -> None:
        self.source = source

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        """Ruling: a reward that would do nothing is not offered, but the coin always is."""
        actions.add(TAKE + box.COIN)
        if player.supply_cubes > 0:
            actions.add(TAKE + box.CUBE)
        if player.rats > 0:
            actions.add(TAKE + box.RAT)

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        gains.gain_reward(state, player, self.source, action - TAKE)
        if state.amount > 1:
            state.ask(self, state.amount - 1)

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        if action == TAKE + box.RAT:
            return N_("You have no rats to get rid of.")
        return refusals.NO_CUBE_LEFT if action == TAKE + box.CUBE else self.request

    def details(self, state: GameState, player: Player) -> Details:
        return {"source": self.source, "left": state.amount}


FETCH: Final = Fetch()
DONATION: Final = Donation()
MOVE_FRIEND: Final = MoveFriend()
INN_REWARD: Final = Reward()
