"""What the operator asked for, from what the hand and the fingers did."""

import numpy as np
from scipy.spatial.transform import Rotation

from saycan_planner.robot.geometry import Array

_CLOSING_M = 0.002
_OPENING_M = 0.006  # more, since fingers tremble on a load


def motions(poses: Array) -> Array:
    """To the next pose, along and about the base frame's axes. After the last there is none."""
    following = np.concatenate([poses[1:], poses[-1:]])
    turns = Rotation.from_matrix(following[:, :3, :3] @ poses[:, :3, :3].transpose(0, 2, 1))
    return np.hstack([following[:, :3, 3] - poses[:, :3, 3], turns.as_euler("xyz")])


def closedness(openings: Array, widest: float) -> Array:
    """1 from when the fingers start to close until they start to open, however far they get."""
    moved = np.flatnonzero(abs(openings - openings[0]) > _CLOSING_M)
    opens_first = not moved.size or openings[moved[0]] > openings[0]
    closed = bool(opens_first and openings[0] < widest - _OPENING_M)
    states, turned_at, was_open = [], openings[0], widest
    for opening in openings:
        if closed:
            turned_at = min(turned_at, opening)
            # Round a very wide object, they can only go back to where they were.
            if opening > min(turned_at + _OPENING_M, was_open - _CLOSING_M / 4):
                closed, turned_at = False, opening
        else:
            turned_at = max(turned_at, opening)
            if opening < turned_at - _CLOSING_M:
                closed, turned_at, was_open = True, opening, turned_at
        states.append(closed)
    return np.array(states, float)
