"""Why an action is not on offer."""

from spieltisch.engine import bits
from spieltisch.engine.errors import N_
from spieltisch.games.notre_dame.rules import verbs
from spieltisch.games.notre_dame.rules.action_names import ACTION_NAMES
from spieltisch.games.notre_dame.rules.box import BOROUGH_SIZE, CARDS, MARKETS
from spieltisch.games.notre_dame.rules.player import Player
from spieltisch.games.notre_dame.rules.state import GameState

_WHAT_IS_ASKED = {
    "keep": N_("Choose a card to keep."),
    "play": N_("Choose a card to play."),
    "fetch": N_("Your own supply is empty. Choose where to take a cube from, or pass."),
    "donate": N_("Choose how many coins to donate, or pass."),
    "friend": N_("Choose a sector for your friend."),
    "drive": N_("Choose a market for your carriage. It may stay where it is."),
    "message": N_("Take the message, or pass."),
    "reward": N_("Choose your reward."),
    "hire": N_("Hire a person, or pass."),
    "jester-from": N_("Choose a piece for the jester to move, or pass."),
    "jester-to": N_("Choose the sector to move to."),
    "minstrel-from": N_("Choose the sector that the minstrel takes pieces from, or pass."),
    "minstrel-pieces": N_("Choose which pieces the minstrel moves."),
    "minstrel-to": N_("Choose the sector to move to."),
    "bishop": N_("Choose an empty sector for the bishop's cube, or pass."),
    "plague": N_("Choose the sector that loses a cube to the plague."),
}
_NO_CUBE_THERE = N_("You have no cube there.")
_NO_CUBE_LEFT = N_("The general supply has none of your cubes left.")


def why_not(state: GameState, player: Player, action: int) -> str:
    kind = verbs.DECISIONS[state.decision]
    verb, _, argument = ACTION_NAMES[action].partition(":")
    match kind, verb, argument:
        case "keep", "keep", _:
            return N_("That card is not among those you are choosing from.")
        case "play", "play", _:
            return N_("That card is not in your hand.")
        case "play", "pass", _:
            return N_("You must play a card.")
        case "fetch", "from", "friend":
            return N_("The friend cannot stand in for a cube.")
        case "fetch", "from", place if place == CARDS[state.target]:
            return N_("The cube must come from another place than the one it goes to.")
        case "jester-from", "from", "friend":
            return N_("Your friend is not on the board yet.")
        case "fetch" | "jester-from", "from", _:
            return _NO_CUBE_THERE
        case "donate", "donate", coins if int(coins) > player.coins:
            return N_("You do not have that many coins.")
        case "donate", "donate", _:
            return N_("You have no cube to put in the cathedral.")
        case "friend", "to" | "pass", _:
            return N_("The friend must move to another sector.")
        case "drive", "drive", market:
            return _why_not_drive(state, MARKETS.index(market))
        case "reward", "take", "cube":
            return _NO_CUBE_LEFT
        case "reward", "take", "rat":
            return N_("You have no rats to get rid of.")
        case "hire", "hire", _ if bits.has(state.on_show(), action - verbs.HIRE):
            return N_("Hiring costs a coin, and you have none.")
        case "hire", "hire", _:
            return N_("That person is not on show this round.")
        case "jester-to" | "minstrel-to", "to", _:
            return N_("The pieces must move to another sector.")
        case "minstrel-from", "from", "cathedral":
            return N_("The minstrel cannot take cubes from the cathedral.")
        case "minstrel-from", "from", place if place != "friend":
            return N_("You have no piece there.")
        case "minstrel-pieces", "move", who if "friend" in who and player.friend != state.origin:
            return N_("Your friend is not in that sector.")
        case "minstrel-pieces", "move", _:
            return N_("That sector does not hold so many cubes.")
        case "bishop", "to", _ if player.supply_cubes == 0:
            return _NO_CUBE_LEFT
        case "bishop", "to", _:
            return N_("The bishop's cube must go to a sector with no piece.")
        case "plague", "return", _ if player.cubes_in(action - verbs.RETURN) == 0:
            return _NO_CUBE_THERE
        case "plague", "return", _:
            return N_("The cube must come from one of your fullest sectors.")
    return _WHAT_IS_ASKED[kind]


def _why_not_drive(state: GameState, market: int) -> str:
    if market // BOROUGH_SIZE >= state.board.boroughs:
        return N_("That market is not on this board.")
    return N_("That market is too far. You drive one street for each piece in your coach house.")
