"""Trying a seat's best turns: each is played to the end of the round on the same sampled deals."""

from typing import NamedTuple, cast

import numpy as np

from spieltisch.bots.net import Array, Net
from spieltisch.engine import bits
from spieltisch.engine.draws import fresh_draws
from spieltisch.engine.game import Seen, state_of
from spieltisch.engine.rng import Rng
from ..rules.box import DRAFT, HIRING, OVER, ROUNDS
from ..rules.state import GameState
from . import odds
from .turns import Plan, Turns
from .value import forecasts_of_turns, worth

FIRST_SIGHT = 4
"""The net's own opinion of a turn counts as much as this many samples."""


class Estimates(NamedTuple):
    """Each has a value for each plan."""

    chances: Array
    leads: Array
    prestige: Array


def sampled_state(seen: Seen) -> GameState:
    return state_of(seen.sample(0), GameState)


def plans_for(net: Net, state: GameState, seat: int) -> list[Plan]:
    """For each legal action the best turn that begins with it. The best of them comes first."""
    return plans_for_each(net, [Turns([state], seat)])[0]


def plans_for_each(net: Net, questions: list[Turns]) -> list[list[Plan]]:
    """As `plans_for`, for the turns of one state each, with one pass through the net."""
    foreseen = forecasts_of_turns(net, *questions)
    prestige, worths = foreseen[:, 0].tolist(), worth(foreseen).tolist()
    found, start = [], 0
    for each in questions:
        end = start + len(each.turns)
        found.append(each.plans(prestige[start:end], worths[start:end]))
        start = end
    return found


def look_ahead(
    net: Net, state: GameState, seat: int, plans: list[Plan], budget: int, rng: Rng
) -> Estimates:
    """The plans share a budget of so many simulated rounds."""
    samples = [deal(state, seat, rng) for _ in range(max(budget // len(plans), 1))]
    states = [after(sample, seat, plan.actions) for plan in plans for sample in samples]
    scores = play_on(net, states, state, seat).reshape(len(plans), len(samples), state.players)
    spread = odds.spread(states[0])
    leads, own = odds.lead(scores, seat, spread), scores[..., seat].mean(axis=1)
    if states[0].to_act:
        at_first_sight = odds.final_scores(net, [state]).repeat(len(plans), axis=0)
        rise = plans[0].prestige - plans[0].worth
        at_first_sight[:, seat] = [plan.worth + rise for plan in plans]
        doubt = odds.lead(at_first_sight, seat, spread) - leads.mean(axis=1)
        # Sampled hands are worse than drafted ones, which flatters every plan alike. So the
        # samples only say how the plans differ from the first.
        weight = FIRST_SIGHT / (FIRST_SIGHT + len(samples))
        leads += (doubt[0] + weight * (doubt - doubt[0]))[:, None]
        doubt = [plan.prestige for plan in plans] - own
        own += doubt[0] + weight * (doubt - doubt[0])
    else:
        own = np.floor(scores[..., seat]).mean(axis=1)  # The fractions only break ties.
    return Estimates(odds.chance(leads, spread).mean(axis=1), leads.mean(axis=1), own)


def finish_round(net: Net, states: list[GameState], number: int, stop: int = OVER) -> None:
    """Every seat takes the turn that looks best to it."""
    while live := [each for each in states if each.round == number and each.phase != stop]:
        turns = Turns(live)
        turns.play(turns.best(worth(forecasts_of_turns(net, turns)).tolist()))


def play_on(net: Net, states: list[GameState], start: GameState, seat: int) -> Array:
    """The scores to be expected after this round."""
    # The rivals' hiring is half the work of a round, and matters little before the last.
    short = start.phase < HIRING and start.round < ROUNDS
    finish_round(net, states, start.round, HIRING if short else OVER)
    scores = odds.final_scores(net, states)
    if short:
        hires = Turns(states, seat)
        foreseen = forecasts_of_turns(net, hires)
        scores[:, seat] = foreseen[hires.best(worth(foreseen).tolist()), 0]
    return scores


def deal(state: GameState, seat: int, rng: Rng) -> GameState:
    sample = cast(GameState, state.sample(seat, rng))
    sample.draws = fresh_draws(rng)
    if sample.phase == DRAFT:
        # A sample gives those who have just picked any card. They would have kept a good one.
        sample.to_act = sample.everyone()
        for player in sample.seats:
            player.held = bits.first(sample.lap)
    return sample


def after(sample: GameState, seat: int, actions: list[int]) -> GameState:
    state = cast(GameState, sample.clone())
    state.draws = sample.draws.copy()
    for action in actions:
        state.act(seat, action)
    return state
