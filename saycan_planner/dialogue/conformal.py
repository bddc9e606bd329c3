"""Split conformal prediction: how far down the model's choices a set must reach."""

import math
from collections.abc import Sequence

LEAST_ODDS = 0.02  # less likely clauses are not searched for, and score 0


def least_odds(scores: Sequence[float], coverage: float) -> float:
    """The bar that a new score reaches with probability `coverage`, if it is like these.

    A score is the odds of what the person meant against the model's favourite.
    """
    misses_allowed = math.floor(round((len(scores) + 1) * (1 - coverage), 9))
    return sorted(scores)[misses_allowed - 1] if misses_allowed else 0.0


def highest_coverage(scores: Sequence[float]) -> float:
    """In whole percent. Beyond it a set would have to hold every clause."""
    return math.floor(round(100 * sum(score > 0 for score in scores) / (len(scores) + 1), 9)) / 100
