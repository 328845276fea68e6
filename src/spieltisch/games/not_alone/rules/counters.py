"""Will, the Beach marker, and the two counters whose arrival ends the game."""

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.history import Json
from spieltisch.games.not_alone.rules import steps
from spieltisch.games.not_alone.rules.state import CREATURE, GameState, Player


def part(cause: str, amount: i64) -> Json:
    return {"cause": cause, "amount": amount}


def change_will(state: GameState, player: Player, amount: i64, cause: str) -> None:
    before = player.will
    player.will = _at_least_zero(before + amount)
    if state.telling:
        _tell_will(state, player, before, [part(cause, amount)])


def lose_will_to_catch(
    state: GameState, player: Player, creature: i64, clone: i64, lair: i64, fierceness: i64
) -> None:
    before = player.will
    player.will = _at_least_zero(before - creature - clone - lair - fierceness)
    if state.telling:
        losses = {"caught": -creature, "clone": -clone, "lair": -lair, "fierceness": -fierceness}
        _tell_will(state, player, before, _parts(losses))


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
        _tell_track(state, "rescue", player, [part(cause, 1)], 1, state.rescue_left)
    if state.rescue_left == 0:
        _finish(state, state.hunted_seats(), "hunted")


def withhold_rescue(state: GameState) -> None:
    if state.telling:
        parts = [part("round", 1), part("stasis", -1)]
        _tell_track(state, "rescue", None, parts, 0, state.rescue_left)


def assimilate_for_giving_up(state: GameState, player: Player) -> None:
    state.assimilation_left -= 1
    if state.telling:
        _tell_track(state, "assimilation", player, [part("give-up", 1)], 1, state.assimilation_left)
    if state.assimilation_left == 0:
        _finish(state, bits.only(CREATURE), "creature")


def assimilate(state: GameState, caught: i64, anticipation: i64, exhausted: i64) -> None:
    before = state.assimilation_left
    left = _at_least_zero(before - caught - anticipation - exhausted)
    state.assimilation_left = left
    if state.telling and left != before:
        gains = {"caught": caught, "anticipation": anticipation, "exhausted": exhausted}
        _tell_track(state, "assimilation", None, _parts(gains), before - left, left)
    if left == 0:
        _finish(state, bits.only(CREATURE), "creature")


def _finish(state: GameState, winners: i64, side: str) -> None:
    state.step = steps.OVER
    state.to_act = 0
    state.visit = 0
    state.winners = winners
    if state.telling:
        state.tell({"type": "over", "winners": bits.listed(winners), "side": side})


def _at_least_zero(value: i64) -> i64:
    return value if value > 0 else 0


def _parts(amounts: dict[str, i64]) -> list[Json]:
    return [part(cause, amount) for cause, amount in amounts.items() if amount != 0]


def _tell_will(state: GameState, player: Player, before: i64, parts: list[Json]) -> None:
    seat, will = player.seat, player.will
    state.tell(
        {"type": "will", "seat": seat, "parts": parts, "change": will - before, "will": will}
    )


def _tell_track(
    state: GameState, track: str, player: Player | None, parts: list[Json], change: i64, left: i64
) -> None:
    seat = None if player is None else player.seat
    state.tell({"type": track, "seat": seat, "parts": parts, "change": change, "left": left})
