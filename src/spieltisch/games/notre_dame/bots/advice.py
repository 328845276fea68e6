"""The strong bot's opinion, for the coach."""

from spieltisch.bots.advice import Advice
from spieltisch.bots.net import Net, one_thread
from spieltisch.engine import bits
from spieltisch.engine.build import COMPILED
from spieltisch.engine.game import Seen
from spieltisch.engine.rng import seeded
from spieltisch.games.notre_dame.bots import odds, value
from spieltisch.games.notre_dame.bots.features import Sheet, describe
from spieltisch.games.notre_dame.bots.search import look_ahead, plans_for, table_of
from spieltisch.games.notre_dame.bots.turns import play_turn
from spieltisch.games.notre_dame.rules.state import Table
from spieltisch.games.notre_dame.rules.verbs import ACTIONS, ASK_HIRE, ASK_KEEP, ASK_PLAY, DRAFT

BUDGET = 96 if COMPILED else 12
"""How many rounds are simulated for one piece of advice."""


def advise(seen: Seen, seed: int = 0) -> list[Advice]:
    net, table = value.load(), table_of(seen)
    with one_thread():
        plans = plans_for(net, table, seen.seat)
        chances, leads = look_ahead(net, table, seen.seat, plans, BUDGET, seeded(seed, "advice"))
    ranked = sorted(zip(chances.tolist(), leads.tolist(), plans, strict=True), reverse=True)
    return [
        Advice(plan.actions[0], chance, float(rank == 0), tuple(plan.actions[1:]))
        for rank, (chance, _, plan) in enumerate(ranked)
    ]


def winning_chance(seen: Seen) -> float:
    """The seat is judged with its cards, and its rivals without theirs."""
    net, table, seat = value.load(), table_of(seen), seen.seat
    has_cards = table.phase in (DRAFT, ACTIONS)
    with one_thread():
        if table.to_act and table.decision not in (ASK_KEEP, ASK_PLAY, ASK_HIRE):
            actor = seen.to_act[0]  # The net knows no half-made turns.
            play_turn(table, actor, plans_for(net, table, actor)[0].turn)
        scores = odds.final_scores(net, [table])[0]
        if has_cards:
            scores[seat] = _score_with_cards(net, table, seat)
    spread = odds.spread(table)
    return float(odds.chance(odds.lead(scores, seat, spread), spread))


def _score_with_cards(net: Net, table: Table, seat: int) -> float:
    player = table.seats[seat]
    if bits.has(table.to_act, seat) or (table.phase == ACTIONS and player.held):
        return plans_for(net, table, seat)[0].prestige
    sheet = Sheet()
    describe(sheet, table, player, False, True)
    return float(value.final_prestige(net, value.rows_of(sheet))[0])
