"""Passing for a seat that asked for it, in a way that the others cannot tell from a click."""

import random

from spieltisch.server.tables.model import Table

PASS = "pass"
_SPREAD = 0.55
_QUICKEST, _SLOWEST = 0.4, 8.0
"""As multiples of the median."""
_random = random.SystemRandom()


def is_due(table: Table, seat: int) -> bool:
    if table.timeline is None or not table.meta.asks_person(seat):
        return False
    nothing_else = table.timeline.legal[seat] == [PASS]
    return (nothing_else and table.meta.seats[seat].auto_pass) or keeps_quiet(table, seat)


def keeps_quiet(table: Table, seat: int) -> bool:
    if table.timeline is None or table.meta.seats[seat].quiet_in != table.meta.round:
        return False
    verbs = {name.partition(":")[0] for name in table.timeline.legal.get(seat, ())}
    return PASS in verbs and verbs <= {PASS, *table.title.card_verbs}


def delay(median: float) -> float:
    """People's reaction times are about log-normal: mostly quick, with a long tail."""
    while True:
        factor = _random.lognormvariate(0, _SPREAD)
        # Drawn again rather than clamped, or the bounds would stand out.
        if _QUICKEST < factor < _SLOWEST:
            return median * factor


def moves_unattended(table: Table, seat: int) -> bool:
    """Whether the server moves for this seat even while its person is away.

    A pass from an absent person must not depend on the hand, or it would tell the others of it.
    """
    if table.meta.seats[seat].bot is not None:
        return True
    return keeps_quiet(table, seat) or (table.meta.people == 1 and is_due(table, seat))
