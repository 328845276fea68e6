"""Will, the Beach marker, and the two counters whose arrival ends the game."""

from mypy_extensions import i64

from spieltisch.engine import bits
from spieltisch.engine.history import Json
from spieltisch.games.not_alone.rules import steps
from spieltisch.games.not_alone.rules.state import CREATURE, Player, Table


def part(cause: str, amount: i64) -> Json:
    return {"cause": cause, "amount": amount}


def change_will(table: Table, player: Player, amount: i64, cause: str) -> None:
    before = player.will
    player.will = _at_least_zero(before + amount)
    if table.telling:
        _tell_will(table, player, before, [part(cause, amount)])


def lose_will_to_catch(
    table: Table, player: Player, creature: i64, clone: i64, lair: i64, fierceness: i64
) -> None:
    before = player.will
    player.will = _at_least_zero(before - creature - clone - lair - fierceness)
    if table.telling:
        losses = {"caught": -creature, "clone": -clone, "lair": -lair, "fierceness": -fierceness}
        _tell_will(table, player, before, _parts(losses))


def set_beach_marker(table: Table, player: Player, on_beach: bool, cause: str) -> None:
    """Taking it off is a step towards rescue."""
    table.beach_marker = on_beach
    if table.telling:
        table.tell({"type": "beach", "seat": player.seat, "marker": on_beach, "cause": cause})
    if not on_beach:
        rescue(table, player, cause)


def rescue(table: Table, player: Player | None, cause: str) -> None:
    table.rescue_left -= 1
    if table.telling:
        _tell_track(table, "rescue", player, [part(cause, 1)], 1, table.rescue_left)
    if table.rescue_left == 0:
        _finish(table, table.hunted_seats(), "hunted")


def withhold_rescue(table: Table) -> None:
    if table.telling:
        parts = [part("round", 1), part("stasis", -1)]
        _tell_track(table, "rescue", None, parts, 0, table.rescue_left)


def assimilate_for_giving_up(table: Table, player: Player) -> None:
    table.assimilation_left -= 1
    if table.telling:
        _tell_track(table, "assimilation", player, [part("give-up", 1)], 1, table.assimilation_left)
    if table.assimilation_left == 0:
        _finish(table, bits.only(CREATURE), "creature")


def assimilate(table: Table, caught: i64, anticipation: i64, exhausted: i64) -> None:
    before = table.assimilation_left
    left = _at_least_zero(before - caught - anticipation - exhausted)
    table.assimilation_left = left
    if table.telling and left != before:
        gains = {"caught": caught, "anticipation": anticipation, "exhausted": exhausted}
        _tell_track(table, "assimilation", None, _parts(gains), before - left, left)
    if left == 0:
        _finish(table, bits.only(CREATURE), "creature")


def _finish(table: Table, winners: i64, side: str) -> None:
    table.step = steps.OVER
    table.to_act = 0
    table.visit = 0
    table.winners = winners
    if table.telling:
        table.tell({"type": "over", "winners": bits.listed(winners), "side": side})


def _at_least_zero(value: i64) -> i64:
    return value if value > 0 else 0


def _parts(amounts: dict[str, i64]) -> list[Json]:
    return [part(cause, amount) for cause, amount in amounts.items() if amount != 0]


def _tell_will(table: Table, player: Player, before: i64, parts: list[Json]) -> None:
    seat, will = player.seat, player.will
    table.tell(
        {"type": "will", "seat": seat, "parts": parts, "change": will - before, "will": will}
    )


def _tell_track(
    table: Table, track: str, player: Player | None, parts: list[Json], change: i64, left: i64
) -> None:
    seat = None if player is None else player.seat
    table.tell({"type": track, "seat": seat, "parts": parts, "change": change, "left": left})
