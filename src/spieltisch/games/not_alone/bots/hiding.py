"""Where the hidden Places and the Creature token are likely to be, among strong players."""

from typing import cast

import numpy as np
from numpy.random import Generator

from spieltisch.bots.net import Nets
from spieltisch.engine import bits
from spieltisch.engine.game import Seen
from spieltisch.games.not_alone.bots import habits, policy
from spieltisch.games.not_alone.rules import board, effects, exploration, hunting, steps, verbs
from spieltisch.games.not_alone.rules import samples as knowledge
from spieltisch.games.not_alone.rules.state import CREATURE, Table

GUESSES = 6
"""At the other seats' cards, for one estimate."""
_NEVER_SURE = 0.01

Odds = dict[int, float]


def hiding_places(nets: Nets, seen: Seen) -> dict[int, Odds]:
    """For each other Hunted, the chance of each Place that they may lay or have laid."""
    tables = [policy.table_of(seen, seed) for seed in range(GUESSES)]
    if knowledge.is_revealed(tables[0]):
        return {}
    for table in tables:
        _back_to_exploring(table)
    found = {}
    for seat, leanings in habits.leanings(seen).items():
        if seat != seen.seat:
            usual = _shares(nets, tables, seat, verbs.LAY, sorted(leanings))
            weights = {p: max(share + leanings[p], _NEVER_SURE) for p, share in usual.items()}
            found[seat] = {p: weight / sum(weights.values()) for p, weight in weights.items()}
    return found


def hunting_places(nets: Nets, seen: Seen) -> Odds:
    """The chance of the Creature token on each place, while it is not yet down."""
    tables = [policy.table_of(seen, seed) for seed in range(GUESSES)]
    for table in tables:
        _on_to_the_tokens(table)
    return _shares(nets, tables, CREATURE, verbs.CREATURE, bits.listed(board.ALL_PLACES))


def lay_afresh(table: Table, hiding: dict[int, Odds], rng: Generator) -> Table:
    """A sample lays every Place alike. Lay them by their chances, where no clue is at stake."""
    for seat, odds in hiding.items():
        player = table.seats[seat]
        if player.laid == 0 or player.trail is not None or player.sealed != 0:
            continue
        luck = rng.exponential(size=len(odds)) / list(odds.values())
        places = [place for _, place in sorted(zip(luck, odds, strict=True))]
        held = player.hand | player.laid
        player.laid = sum(1 << place for place in places[: bits.count(player.laid)])
        player.hand = held & ~player.laid
    return table


def _shares(nets: Nets, tables: list[Table], seat: int, verb: int, places: list[int]) -> Odds:
    opinion = policy.consult(nets, tables, seat, [verb + place for place in places])
    shares = np.exp(opinion.log_shares()).reshape(len(tables), -1).mean(axis=0)
    return dict(zip(places, cast(list[float], shares.tolist()), strict=True))


def _back_to_exploring(table: Table) -> None:
    if table.step > steps.EXPLORE:
        table.last_play = None
        table.creature().allowance = 1
        table.effects = effects.ARTEMIA_TOKEN * bits.has(table.artemia_spaces, table.rescue_left)
        table.creature_token = table.artemia_token = table.disabled = 0
        table.target_token = table.barred
    table.step, table.to_act = steps.EXPLORE, 0
    for player in table.seats[1:]:
        player.hand |= player.laid
        player.laid, player.trail = 0, None
        exploration.resume(table, player)


def _on_to_the_tokens(table: Table) -> None:
    for player in table.seats[1:]:
        while player.trail is None and bits.count(player.laid) < player.lays() and player.hand:
            player.laid |= bits.only(bits.lowest(player.hand))
            player.hand &= ~player.laid
    table.step, table.to_act = steps.TOKENS, 0
    hunting.place_tokens(table)
