"""Statistics for the benchmarks: AUROC, calibration error and confidence intervals."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binomtest, rankdata

_BINS = 10


def auroc(scores: ArrayLike, successes: ArrayLike) -> float | None:
    """Return the area under the ROC curve, or None unless there are successes and failures."""
    is_positive = np.asarray(successes, bool)
    positives, negatives = int(is_positive.sum()), int((~is_positive).sum())
    if not (positives and negatives):
        return None
    return float(
        (rankdata(scores)[is_positive].sum() - positives * (positives + 1) / 2)
        / (positives * negatives)
    )


def calibration_error(probabilities: ArrayLike, successes: ArrayLike) -> float:
    """Return the expected calibration error (ECE), over ten bins of equal width."""
    predicted = np.asarray(probabilities, float)
    bins = (predicted * _BINS).astype(int).clip(max=_BINS - 1)
    return float(
        abs(np.bincount(bins, predicted - np.asarray(successes, float))).sum() / len(predicted)
    )


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Return the 95% Wilson confidence interval of a success rate."""
    low, high = binomtest(successes, trials).proportion_ci(method="wilson")
    return float(low), float(high)
