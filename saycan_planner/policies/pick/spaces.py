"""The state and action vectors of a pick policy. The hand always points down."""

import math

import numpy as np

from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import Pose3D

ACTION_PERIOD_S = 0.1
STATE_NAMES = ("x", "y", "z", "yaw", "opening", "holding")
POSITION, YAW, OPENING, HOLDING = slice(0, 3), 3, 4, 5
# An action ends the episode, or else turns and advances the base, or else moves hand and gripper.
ACTION_NAMES = ("dx", "dy", "dz", "dyaw", "turn", "advance", "close", "drive", "terminate")
ARM, BASE, SWITCHES = slice(0, 4), slice(4, 6), slice(6, 9)
TURN, ADVANCE, CLOSE, DRIVE, TERMINATE = range(4, 9)
MAX_ADVANCE_M = 0.3  # longer moves are left to navigation
LOWEST_ACTION = np.array([-0.1, -0.1, -0.1, -0.5, -1.0, 0.0, 0.0, 0.0, 0.0])
HIGHEST_ACTION = np.array([0.1, 0.1, 0.1, 0.5, 1.0, MAX_ADVANCE_M, 1.0, 1.0, 1.0])


def state_vector(hand: Pose3D, opening: float, holding: bool) -> Array:
    """Return the vector STATE_NAMES, in metres and radians. `hand` is in the base frame."""
    i, j, _, _ = hand.orientation
    yaw = math.atan2(-2 * i * j, j * j - i * i)
    return np.array([*hand.position, yaw, opening, holding], float)
