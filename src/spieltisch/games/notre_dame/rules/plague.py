"""The rats of a round, and what an outbreak costs."""

from typing import Final

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.errors import N_
from spieltisch.engine.verbs import NO_CARD
from . import box, refusals
from .event_types import Plague
from .gains import lose_prestige, move_pieces
from .persons import PERSONS
from .player import Player
from .state import GameState, Question
from .verbs import RETURN, verb_of


def rats_change(player: Player, rats: i64) -> i64:
    if _is_warded(player):
        rats = 0
    return rats - player.pieces_in(box.HOSPITAL)


def strike(state: GameState, player: Player, rats: i64) -> None:
    """Leaves the player to act if several sectors could lose the cube."""
    before = player.rats
    change = rats_change(player, rats)
    outbreak = before + change > box.MAX_RATS
    player.rats = box.MAX_RATS if outbreak else max(before + change, i64(0))
    if state.telling:
        event: Plague = {
            "type": "plague",
            "seat": player.seat,
            "rats": rats,
            "doctor": _is_warded(player),
            "hospital": player.pieces_in(box.HOSPITAL),
            "change": change,
            "amount": player.rats - before,
            "total": player.rats,
            "outbreak": outbreak,
        }
        state.tell(event)
    if outbreak:
        lose_prestige(state, player, box.PENALTY)
        sectors = _stricken_sectors(player)
        if bits.count(sectors) > 1:
            state.to_act |= bits.only(player.seat)
        elif sectors != 0:
            LOSE_CUBE.answer(state, player, RETURN + bits.lowest(sectors))


def _stricken_sectors(player: Player) -> i64:
    """Ruling: the fullest of those that hold a cube, so a lone friend shields nothing."""
    sectors = player.places_with_a_cube() & box.ALL_SECTORS
    return sectors & player.sectors_with(player.most_pieces(sectors))


def _is_warded(player: Player) -> bool:
    return player.hired != NO_CARD and PERSONS[player.hired].wards_off_rats


class LoseCube(Question):
    kind = "plague"
    verb = "return"
    opens_turn = True
    request = N_("Choose the sector that loses a cube to the plague.")
    refusal = N_("The cube must come from one of your fullest sectors.")

    def offer(self, state: GameState, player: Player, actions: ActionSet) -> None:
        actions.add_each(RETURN, _stricken_sectors(player))

    def answer(self, state: GameState, player: Player, action: i64) -> None:
        move_pieces(state, player, action - RETURN, box.GENERAL_SUPPLY)

    def why_not(self, state: GameState, player: Player, action: i64) -> str:
        if verb_of(action) == self.verb and player.cubes_in(action - RETURN) == 0:
            return refusals.NO_CUBE_THERE
        return super().why_not(state, player, action)


LOSE_CUBE: Final = LoseCube()
