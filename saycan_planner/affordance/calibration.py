"""Calibrate a value function's output to the probability that the policy succeeds."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import isotonic_regression

from saycan_planner.policies.pick.checkpoints import ValueCalibration
from saycan_planner.robot.geometry import Array


def clamp_calibration(low: float, high: float) -> ValueCalibration:
    """Return the paper's calibration: linear from 0 at `low` to 1 at `high`, and clamped."""
    return ValueCalibration(values=(low, high), probabilities=(0.0, 1.0))


def fit_calibration(values: ArrayLike, successes: ArrayLike) -> ValueCalibration:
    """Fit an isotonic regression, smoothed by half a success and half a failure per block."""
    levels, group, counts = np.unique(values, return_inverse=True, return_counts=True)
    wins = np.bincount(group, np.asarray(successes, float))
    starts = isotonic_regression(wins / counts, weights=counts).blocks[:-1]
    sizes, won, summed = (np.add.reduceat(part, starts) for part in (counts, wins, levels * counts))
    rates = isotonic_regression((won + 0.5) / (sizes + 1), weights=sizes).x
    return ValueCalibration(
        values=(0.0, *(summed / sizes).tolist(), 1.0), probabilities=(0.0, *rates.tolist(), 1.0)
    )


def calibrated_probabilities(calibration: ValueCalibration | None, values: ArrayLike) -> Array:
    """Map values to probabilities. Without a calibration, clip them to [0, 1]."""
    curve = calibration or clamp_calibration(0.0, 1.0)
    return np.asarray(np.interp(np.asarray(values, float), curve.values, curve.probabilities))
