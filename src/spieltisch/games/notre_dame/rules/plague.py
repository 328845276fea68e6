"""The rats of a round, and what an outbreak costs."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.games.notre_dame.rules import events
from spieltisch.games.notre_dame.rules.box import ALL_SECTORS, GENERAL_SUPPLY, HOSPITAL, MAX_RATS
from spieltisch.games.notre_dame.rules.gains import lose_prestige, move_pieces
from spieltisch.games.notre_dame.rules.persons import DOCTOR
from spieltisch.games.notre_dame.rules.player import Player
from spieltisch.games.notre_dame.rules.state import GameState

PENALTY: Final = 2


def rats_change(player: Player, rats: i64) -> i64:
    return (0 if player.hired == DOCTOR else rats) - player.pieces_in(HOSPITAL)


def strike(state: GameState, player: Player, rats: i64) -> None:
    """Leaves the player to act if several sectors could lose the cube."""
    before = player.rats
    change = rats_change(player, rats)
    outbreak = before + change > MAX_RATS
    player.rats = MAX_RATS if outbreak else max(before + change, i64(0))
    if state.telling:
        doctor, hospital = player.hired == DOCTOR, player.pieces_in(HOSPITAL)
        state.tell(events.plague(player.seat, rats, doctor, hospital, change, before, player.rats))
    if outbreak:
        lose_prestige(state, player, PENALTY)
        sectors = stricken_sectors(player)
        if bits.count(sectors) > 1:
            state.to_act |= bits.only(player.seat)
        elif sectors != 0:
            return_cube(state, player, bits.lowest(sectors))


def stricken_sectors(player: Player) -> i64:
    """Ruling: the fullest of those that hold a cube, so a lone friend shields nothing."""
    sectors = player.places_with_a_cube() & ALL_SECTORS
    return sectors & player.sectors_with(player.most_pieces(sectors))


def return_cube(state: GameState, player: Player, sector: i64) -> None:
    move_pieces(state, player, sector, GENERAL_SUPPLY)
