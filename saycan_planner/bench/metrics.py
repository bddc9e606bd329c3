"""How well probabilities predict successes, and how sure a rate is."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binomtest, rankdata

_BINS = 10


def auroc(scores: ArrayLike, successes: ArrayLike) -> float | None:
    """The chance that a success outranks a failure, a tie counting half. None without both."""
    won = np.asarray(successes, bool)
    wins, losses = int(won.sum()), int((~won).sum())
    if not (wins and losses):
        return None
    return float((rankdata(scores)[won].sum() - wins * (wins + 1) / 2) / (wins * losses))


def calibration_error(probabilities: ArrayLike, successes: ArrayLike) -> float:
    """The mean gap between probability and success rate, over ten bins of equal width."""
    stated = np.asarray(probabilities, float)
    bins = (stated * _BINS).astype(int).clip(max=_BINS - 1)
    return float(abs(np.bincount(bins, stated - np.asarray(successes, float))).sum() / len(stated))


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's, at 95%."""
    low, high = binomtest(successes, trials).proportion_ci(method="wilson")
    return float(low), float(high)
