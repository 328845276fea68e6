"""Will, the Beach marker, and the two counters whose arrival ends the game."""

from mypy_extensions import i64

from spieltisch.engine import bits
from . import board, effects, steps
from .event_types import Part, Track
from .player import CREATURE, Player
from .state import GameState


def catch_cost(place: i64, in_force: i64 = 0, tokens: i64 = 1) -> i64:
    """The Will that a Hunted loses to so many catching tokens on a place, under these effects."""
    cost = tokens
    if place == board.LAIR:
        cost += tokens
    if in_force & effects.CATCH_HURTS_MORE != 0:
        cost += 1
    return cost


def catch(state: GameState, player: Player, place: i64) -> None:
    creature = (state.creature_token >> place) & 1
    clone = (state.clone_token() >> place) & 1
    times, before = creature + clone, player.will
    usual = catch_cost(place, 0, times)
    # Fierceness counts once a round.
    cost = usual if player.caught else catch_cost(place, state.effects, times)
    player.caught = True
    player.will = max(before - cost, 0)
    if state.telling:
        state.tell({"type": "caught", "seat": player.seat, "place": place, "times": times})
        extra = {"lair": times - usual, "fierceness": usual - cost}
        _tell_will(state, player, before, _parts({"caught": -creature, "clone": -clone} | extra))


def change_will(state: GameState, player: Player, amount: i64, cause: str) -> None:
    before = player.will
    player.will = max(before + amount, 0)
    if state.telling:
        _tell_will(state, player, before, [{"cause": cause, "amount": amount}])


def set_beach_marker(state: GameState, player: Player, on_beach: bool, cause: str) -> None:
    """Taking it off is a step towards rescue."""
    state.beach_marker = on_beach
    if state.telling:
        state.tell({"type": "beach", "seat": player.seat, "marker": on_beach, "cause": cause})
    if not on_beach:
        rescue(state, player, cause)


def rescue(state: GameState, player: Player | None, cause: str) -> None:
    state.rescue_left -= 1
    if state.telling:
        _tell_track(state, "rescue", player, {cause: 1}, 1)
    if state.rescue_left == 0:
        _finish(state, state.hunted_seats(), "hunted")


def withhold_rescue(state: GameState) -> None:
    if state.telling:
        _tell_track(state, "rescue", None, {"round": 1, "stasis": -1}, 0)


def assimilate_for_giving_up(state: GameState, player: Player) -> None:
    state.assimilation_left -= 1
    if state.telling:
        _tell_track(state, "assimilation", player, {"give-up": 1}, 1)
    if state.assimilation_left == 0:
        _finish(state, bits.only(CREATURE), "creature")


def assimilate(state: GameState) -> None:
    """For this round's catches and lost Will."""
    caught: i64 = 0
    exhausted: i64 = 0
    for seat in range(1, state.players):
        caught |= state.seats[seat].caught
        exhausted |= state.seats[seat].will == 0
    anticipation = i64(state.seats[state.anticipated].caught)
    change = min(caught + anticipation + exhausted, state.assimilation_left)
    state.assimilation_left -= change
    if state.telling and change != 0:
        gains = {"caught": caught, "anticipation": anticipation, "exhausted": exhausted}
        _tell_track(state, "assimilation", None, gains, change)
    if state.assimilation_left == 0:
        _finish(state, bits.only(CREATURE), "creature")


def _finish(state: GameState, winners: i64, side: str) -> None:
    state.step = steps.OVER
    state.to_act = 0
    state.visit = 0
    state.winners = winners
    if state.telling:
        state.tell({"type": "over", "winners": bits.listed(winners), "side": side})


def _parts(amounts: dict[str, i64]) -> list[Part]:
    return [{"cause": cause, "amount": amount} for cause, amount in amounts.items() if amount != 0]


def _tell_will(state: GameState, player: Player, before: i64, parts: list[Part]) -> None:
    seat, will, change = player.seat, player.will, player.will - before
    state.tell({"type": "will", "seat": seat, "parts": parts, "change": change, "will": will})


def _tell_track(
    state: GameState, track: Track, player: Player | None, gains: dict[str, i64], change: i64
) -> None:
    seat, parts = None if player is None else player.seat, _parts(gains)
    left = state.rescue_left if track == "rescue" else state.assimilation_left
    state.tell({"type": track, "seat": seat, "parts": parts, "change": change, "left": left})
