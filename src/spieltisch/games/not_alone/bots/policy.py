"""The nets of the two sides: how often to play each action, and how the game stands.

An action's score has two parts. One is the net's own output for that action. The other weighs
the traits of the place or seat that the action names, so a lesson about one place serves for all.
The action of a later revision's card scores like the best of its alternatives, so it gets played.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from spieltisch.bots.net import Array, Net, Nets, load_nets, shipped_weights, version_of
from spieltisch.engine.action_names import split_action
from spieltisch.engine.actions import ActionSet
from spieltisch.engine.errors import N_, BadInput
from spieltisch.engine.game import Seen, state_of
from ..rules import verbs
from ..rules.board import PLACE_NUMBERS
from ..rules.card_lists import ACTION_NAMES
from ..rules.observation import KINDS
from ..rules.player import CREATURE
from ..rules.state import GameState
from . import features
from .features import ACTIONS, LEGAL, PLACE_TRAITS, PLACES, SEATS, TRAITS

SIDES = ("creature", "hunted")
DUELLISTS = ("creature duellist", "hunted duellist")
"""They play the sides at two players, where one net for all tables is easiest to exploit."""
TOKENS = ("place-creature", "place-target", "place-artemia")
GUESSES = (*TOKENS, "explore", "lay-second", "phobia-hide")
"""The kinds of decision in which it pays to be unreadable."""
INPUTS = features.SEAT_TRAITS

# The outputs: a score for each action, a weight for each trait, and then these two.
_SCORED = verbs.LOSE_WILL + 1  # The first revision's actions.
_WEIGHTS = slice(_SCORED, _SCORED + TRAITS)
CHANCE = _SCORED + TRAITS
LEAD = CHANCE + 1
OUTPUTS = LEAD + 1

_TRAIT_SCALE = np.float32(1 / features.UNIT)
SCALE = np.where(np.arange(INPUTS) < features.AMOUNTS, np.float32(1), _TRAIT_SCALE)


def _subject(name: str) -> int:
    """Whose traits count for an action, or -1."""
    verb, argument = split_action(name)
    if verb in ("name", "heal"):
        return PLACES + int(argument) - 1
    return PLACE_NUMBERS.get(argument, 0) - 1


_SUBJECTS = np.array([_subject(name) for name in ACTION_NAMES])
_GUESS_FLAGS = [KINDS[kind] for kind in GUESSES]


def load(weights: Path | None = None) -> Nets:
    """Read once and then shared, so do not change them."""
    return _load(weights, version_of(weights))


@lru_cache(maxsize=64)
def _load(weights: Path | None, version: object) -> Nets:
    nets = load_nets(weights or shipped_weights("not-alone"))
    later_flags = features.AMOUNTS - features.FIRST_FLAGS
    for name, side in zip((*SIDES, *DUELLISTS), SIDES * 2, strict=True):
        net = nets.get(name) or nets.get(side)  # Earlier weights have no duellists.
        if net is not None and net.shape == (INPUTS - later_flags, OUTPUTS):
            net = net.widened(features.FIRST_FLAGS, later_flags)
        if net is None or net.shape != (INPUTS, OUTPUTS):
            sentence = N_("%(file)s holds no weights from `spieltisch train not-alone`.")
            raise BadInput(sentence, file=weights)
        nets[name] = net
    return nets


def names_for(players: int) -> tuple[str, str]:
    """Of the Creature's net and the Hunted's."""
    return DUELLISTS if players == 2 else SIDES


def stacked(rows: list[bytearray]) -> Array:
    return np.frombuffer(bytearray().join(rows), np.uint8).reshape(-1, features.WIDTH)


def is_guess(cells: Array) -> Array:
    return np.asarray(cells[:, _GUESS_FLAGS].any(axis=1))


class Evaluation:
    """A net's outputs for some rows. The legal actions of all rows lie end to end, as options."""

    def __init__(self, outputs: Array, cells: Array) -> None:
        self.rows, self.actions = np.divmod(np.flatnonzero(cells[:, LEGAL:] != 0), ACTIONS)
        self.starts = np.searchsorted(self.rows, np.arange(len(cells)))
        subjects = _SUBJECTS[self.actions]
        traits = cells[:, PLACE_TRAITS:LEGAL].reshape(-1, PLACES + SEATS, TRAITS)
        self.traits = traits[self.rows, subjects] * _TRAIT_SCALE
        self.traits[subjects < 0] = 0
        self.known = known = self.actions < _SCORED
        self.scores = self.scored(outputs, self.traits)
        if not known.all():
            self.scores[~known] = self.scores.min()
            self.scores[~known] = np.maximum.reduceat(self.scores, self.starts)[self.rows[~known]]
        self.chances = 0.5 + 0.5 * np.tanh(outputs[:, CHANCE] / 2)
        self.leads = outputs[:, LEAD]

    def scored(self, outputs: Any, traits: Any) -> Any:
        """For the known options. Training passes tensors in place of the arrays."""
        own = outputs[self.rows, self.actions * self.known]
        return own + (traits * outputs[:, _WEIGHTS][self.rows]).sum(1)

    def totals(self, values: Array) -> Array:
        """The sum over each row's options."""
        return np.add.reduceat(values, self.starts)

    def log_shares(self) -> Array:
        scores = self.scores - np.maximum.reduceat(self.scores, self.starts)[self.rows]
        logs: Array = scores - np.log(self.totals(np.exp(scores)))[self.rows]
        return logs

    def draw(self, gumbel: Array) -> Array:
        """One option for each row, each as often as its share. Takes noise for each option."""
        noisy = self.scores + gumbel
        best = np.flatnonzero(noisy == np.maximum.reduceat(noisy, self.starts)[self.rows])
        return best[np.searchsorted(best, self.starts)]


def evaluate_rows(net: Net, rows: list[bytearray]) -> Evaluation:
    cells = stacked(rows)
    return Evaluation(net(cells[:, :INPUTS] * SCALE), cells)


def evaluate(
    nets: Nets, states: list[GameState], seat: int, actions: Sequence[int] = (verbs.PASS,)
) -> Evaluation:
    """One seat's evaluation of each state. Without actions, it is only of how the game stands."""
    offered = _offered(actions)
    rows = [features.row(state, seat, offered) for state in states]
    return evaluate_rows(nets[names_for(states[0].players)[seat != CREATURE]], rows)


def scores_for(nets: Nets, questions: list[tuple[Seen, list[int]]]) -> list[list[float]]:
    """For each seat, the score of each of its actions, which are in ascending order."""
    names = [names_for(seen.players)[seen.seat != CREATURE] for seen, _ in questions]
    rows = defaultdict[str, list[bytearray]](list)
    for name, (seen, actions) in zip(names, questions, strict=True):
        rows[name].append(features.row(sample_state(seen), seen.seat, _offered(actions)))
    scores = {
        name: iter(evaluate_rows(nets[name], own).scores.tolist()) for name, own in rows.items()
    }
    return [
        [*islice(scores[name], len(actions))]
        for name, (_, actions) in zip(names, questions, strict=True)
    ]


def sample_state(seen: Seen, seed: int = 0) -> GameState:
    return state_of(seen.sample(seed), GameState)


def _offered(actions: Sequence[int]) -> ActionSet:
    offered = ActionSet()
    for action in actions:
        offered.add(action)
    return offered
