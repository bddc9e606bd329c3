"""Discretise a data set's aligned actions into 256 bins, and convert bins back."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import Field

from saycan_planner.core.files import FileModel
from saycan_planner.data.alignment import Alignment
from saycan_planner.robot.actions import DIMENSIONS, GRIPPER, POSITION, ROTATION
from saycan_planner.robot.geometry import Array

BINS = 256
ActionTokens = NDArray[np.int64]


class ActionRange(FileModel):
    """The centres of the first and the last bin, in the data set's units."""

    low: tuple[float, ...] = Field(min_length=len(DIMENSIONS), max_length=len(DIMENSIONS))
    high: tuple[float, ...] = Field(min_length=len(DIMENSIONS), max_length=len(DIMENSIONS))

    @property
    def bin_width(self) -> Array:
        return np.asarray(np.subtract(self.high, self.low) / (BINS - 1))

    def tokens(self, actions: ArrayLike) -> ActionTokens:
        """Convert actions (..., 8) to bins. A constant dimension gets the middle bin."""
        above, width = np.subtract(actions, self.low), self.bin_width
        bins = np.divide(above, width, out=np.full(above.shape, BINS / 2), where=width > 0)
        return np.asarray(np.floor(bins + 0.5).clip(0, BINS - 1), np.int64)

    def actions(self, tokens: ArrayLike) -> Array:
        """Convert bins (..., 8) to the actions at their centres."""
        return np.asarray(self.low + np.multiply(tokens, self.bin_width))


def range_of(actions: Array, alignment: Alignment) -> ActionRange:
    """Return the range of aligned actions (N, 8).

    Relative motions and velocities are centred on zero, so that standing still is the same token
    for all robots.
    """
    low, high = actions.min(0), actions.max(0)
    for part, motion in ((POSITION, alignment.position), (ROTATION, alignment.rotation_format)):
        if motion.mode != "absolute":
            high[part] = np.maximum(-low[part], high[part])
            low[part] = -high[part]
    low[GRIPPER:], high[GRIPPER:] = 0.0, 1.0
    return ActionRange(low=low.tolist(), high=high.tolist())
