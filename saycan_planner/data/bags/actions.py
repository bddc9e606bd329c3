"""Derives the operator's actions from the recorded end-effector poses and gripper openings."""

import numpy as np
from scipy.spatial.transform import Rotation

from saycan_planner.robot.geometry import Array

_CLOSING_M = 0.002
_OPENING_M = 0.006  # larger, since the fingers vibrate while they hold a load


def motions(poses: Array) -> Array:
    """Return the (n, 6) motion from each of the (n, 4, 4) poses to the next; the last is zero.

    Translation (m) and xyz Euler angles (rad) are both in the base frame.
    """
    following = np.concatenate([poses[1:], poses[-1:]])
    rotations = Rotation.from_matrix(following[:, :3, :3] @ poses[:, :3, :3].transpose(0, 2, 1))
    return np.hstack([following[:, :3, 3] - poses[:, :3, 3], rotations.as_euler("xyz")])


def closedness(openings: Array, max_opening: float) -> Array:
    """Return 1 from when the fingers start to close until they start to open, and 0 otherwise.

    Openings are in metres. How far the fingers close does not matter.
    """
    moved = np.flatnonzero(abs(openings - openings[0]) > _CLOSING_M)
    opens_first = not moved.size or openings[moved[0]] > openings[0]
    closed = bool(opens_first and openings[0] < max_opening - _OPENING_M)
    states, extreme, previous_opening = [], openings[0], max_opening
    for opening in openings:
        if closed:
            extreme = min(extreme, opening)
            # Around a very wide object, the fingers can only reopen to their earlier width.
            if opening > min(extreme + _OPENING_M, previous_opening - _CLOSING_M / 4):
                closed, extreme = False, opening
        else:
            extreme = max(extreme, opening)
            if opening < extreme - _CLOSING_M:
                closed, extreme, previous_opening = True, opening, extreme
        states.append(closed)
    return np.array(states, float)
