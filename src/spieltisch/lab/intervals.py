"""95% confidence intervals."""

import math
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


def wilson(successes: float, trials: float) -> tuple[float, float]:
    """Wilson's score interval. For split wins, which vary less than whole ones, it errs wide."""
    if trials <= 0:
        return 0.0, 1.0
    centre = (successes + Z * Z / 2) / (trials + Z * Z)
    spread = Z * math.sqrt(successes * (1 - successes / trials) + Z * Z / 4) / (trials + Z * Z)
    # Rounding must not put a rate of 0 or 1 outside its own interval.
    return (centre - spread if successes else 0.0, centre + spread if successes < trials else 1.0)
