"""Estimates with 95% intervals, from running sums.

What happens within one game hangs together, so the game is the unit of every interval.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from scipy.special import stdtrit  # type: ignore[import-untyped]

from spieltisch.lab.intervals import Z, wilson

Estimate = tuple[float, tuple[float, float] | None, int]
"""A value, its interval, and the number of games behind it."""


class Sums(NamedTuple):
    """Over games, of each game's amount and chances, and of their products."""

    games: int = 0
    amount: float = 0
    chances: float = 0
    amount_squared: float = 0
    product: float = 0
    chances_squared: float = 0

    def with_game(self, amount: float, chances: float) -> "Sums":
        return pooled([self, Sums(1, amount, chances, amount**2, amount * chances, chances**2)])

    def variance(self) -> float:
        """Of the ratio of amount to chances, by the delta method."""
        ratio = self.amount / self.chances
        scatter = self.amount_squared - 2 * ratio * self.product + ratio**2 * self.chances_squared
        return max(scatter, 0) / self.chances**2


def pooled(parts: Iterable[Sums]) -> Sums:
    return Sums(*map(sum, zip(*parts, strict=True)))


def mean(sums: Sums) -> Estimate:
    value = sums.amount / sums.chances
    if sums.games < 2:
        return value, None, sums.games
    error = math.sqrt(sums.variance() * sums.games / (sums.games - 1))
    margin = float(stdtrit(sums.games - 1, 0.975)) * error
    return value, (value - margin, value + margin), sums.games


def share(sums: Sums) -> Estimate:
    """Wilson's interval, for as many independent trials as would vary this much."""
    value, variance = sums.amount / sums.chances, sums.variance()
    varies = variance > 1e-15
    trials = min(value * (1 - value) / variance, sums.chances) if varies else sums.games
    return value, wilson(value * trials, trials), sums.games


def effect(strata: Iterable[tuple[Sums, Sums]]) -> Estimate | None:
    """The Mantel-Haenszel difference of shares, from (games with, all games) of each stratum.

    Games are only compared within a stratum: with more players, a card is dealt more
    often and a side wins more or less often, which would otherwise look like the card's doing.
    """
    weights = difference = variance = 0.0
    games = 0
    for dealt, every in strata:
        if without := every.games - dealt.games:
            weight = dealt.games * without / every.games
            others = (every.amount - dealt.amount) / without
            difference += weight * (dealt.amount / dealt.games - others)
            rate = (every.amount + 2) / (every.games + 4)  # A few equal results prove no certainty.
            variance += weight * rate * (1 - rate)
            weights += weight
            games += dealt.games
    if not weights:
        return None
    value, margin = difference / weights, Z * math.sqrt(variance) / weights
    return value, (max(value - margin, -1), min(value + margin, 1)), games
