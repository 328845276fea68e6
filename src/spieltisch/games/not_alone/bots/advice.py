"""The strong bot's opinion, for the coach."""

import numpy as np

from spieltisch.bots.advice import Advice
from spieltisch.bots.net import Array, Nets, one_thread
from spieltisch.engine import bits
from spieltisch.engine.build import COMPILED
from spieltisch.engine.game import Seen
from spieltisch.engine.history import Json
from spieltisch.engine.rng import seeded
from ..rules.player import CREATURE
from ..rules.state import GameState
from . import endgame, hiding, playouts, policy, strategy
from .hiding import Odds

WORK = 2400 if COMPILED else 600
"""How many rounds of one seat are simulated for one piece of advice."""
MOST_DEALS = 128


def advise(seen: Seen, seed: int = 0) -> list[Advice]:
    """In a mix the most often played comes first, or else the best. All meet the same deals."""
    nets, rng = policy.load(), np.random.default_rng(seeded(seed, "advice").word())
    actions, shares = strategy.mix_for(nets, seen)
    count = min(WORK // (len(actions) * seen.players), MOST_DEALS)
    with one_thread():
        deals = playouts.deal(nets, seen, count, rng)
        states = playouts.played(nets, deals, seen.seat, [[each] for each in actions], rng)
        found = _chances(nets, states, seen.seat).reshape(-1, count)
    chances = _settled(found, deals, seen.seat, actions).mean(axis=1)
    if deals[0].seats[seen.seat].question.kind not in policy.GUESSES or shares.max() == 1:
        shares = np.eye(len(actions))[np.lexsort((shares, chances))[-1]]
    ranked = sorted(zip(shares.tolist(), chances.tolist(), actions, strict=True), reverse=True)
    return [Advice(action, chance, share) for share, chance, action in ranked]


def winning_chance(seen: Seen) -> float:
    with one_thread():
        return float(_chances(policy.load(), [policy.sample_state(seen)], seen.seat)[0])


def likely_places(seen: Seen) -> dict[int, Odds]:
    """For each other seat whose place is still open, the chance of each place.

    For the Creature's seat it is the place of the Creature token.
    """
    nets, state = policy.load(), policy.sample_state(seen)
    with one_thread():
        found = hiding.hiding_places(nets, seen)
        if seen.seat != CREATURE and state.creature_token == 0 and state.to_act != 0:
            found[CREATURE] = hiding.hunting_places(nets, seen)
    return found


def _settled(chances: Array, deals: list[GameState], seat: int, actions: list[int]) -> Array:
    """A playout may fumble a decisive round. Where a search can tell its end, that counts."""
    if not endgame.could_end(deals[0]):
        return chances
    search, outcomes = endgame.Search(strategy.SEARCH_MOVES), []
    for deal in deals:
        found = search.outcomes(deal, seat, actions)
        if search.budget < 0:
            break
        outcomes.append(found)
    if not outcomes:
        return chances
    ends = np.transpose(outcomes)
    return np.where(ends == endgame.GOES_ON, chances[:, : len(outcomes)], ends / endgame.WON)


def _chances(nets: Nets, states: list[GameState], seat: int) -> Array:
    chances = np.array([bits.has(state.winners, seat) for state in states], float)
    going_on = [index for index, state in enumerate(states) if state.to_act != 0]
    if going_on:
        chances[going_on] = policy.evaluate(nets, [states[i] for i in going_on], seat).chances
    return chances


def forecast(seen: Seen) -> Json:
    """`{seat: {place: chance}}`. For the Creature's seat, it is the place of its token."""
    return {
        str(seat): {str(place): round(float(chance), 3) for place, chance in odds.items()}
        for seat, odds in likely_places(seen).items()
    }
