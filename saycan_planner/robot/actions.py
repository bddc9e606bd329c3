"""End-effector actions of visual policies, and their conversion to commands in SI units."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import PositiveFloat
from scipy.spatial.transform import Rotation

from saycan_planner.core.files import FileModel
from saycan_planner.core.text import AnyCase
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import Pose3D, RobotObservation

DIMENSIONS = ("x", "y", "z", "roll", "pitch", "yaw", "gripper", "terminate")
POSITION, ROTATION, GRIPPER, TERMINATE = slice(0, 3), slice(3, 6), 6, 7
HAND_STATE = ("x", "y", "z", "roll", "pitch", "yaw", "opening")


class MotionFormat(FileModel):
    """How to read the position or rotation part of a data set's actions."""

    mode: Annotated[Literal["relative", "absolute", "velocity"], AnyCase]
    unit: PositiveFloat | None = None  # in metres or radians; needed to run a policy
    frame: Annotated[Literal["base", "tool"], AnyCase] = "base"


@dataclass(frozen=True)
class HandCommand:
    """One command of a visual policy: an end-effector target and a gripper position."""

    target: Pose3D  # in the base frame
    closed: float  # from 0, open, to 1
    terminate: bool
    period: float  # seconds until the next action


def hand_state(now: RobotObservation) -> Array:
    """Return the vector HAND_STATE, in metres and radians in the base frame."""
    hand = now.end_effector
    angles = Rotation.from_quat(hand.orientation).as_euler("xyz")
    return np.array([*hand.position, *angles, now.gripper_opening])


def command_for(
    action: Array, state: Array, position: MotionFormat, rotation: MotionFormat, rate: float
) -> HandCommand:
    """Convert an action (DIMENSIONS, in the formats' units) to an absolute command.

    `state` is HAND_STATE, and `rate` is in actions per second.
    """
    assert position.unit and rotation.unit
    hand = Rotation.from_euler("xyz", state[ROTATION])
    shift, angles = (
        action[part] * unit / (rate if motion.mode == "velocity" else 1)
        for part, motion, unit in (
            (POSITION, position, position.unit),
            (ROTATION, rotation, rotation.unit),
        )
    )
    turn = Rotation.from_euler("xyz", angles)
    if position.mode != "absolute":
        shift = state[POSITION] + (hand.apply(shift) if position.frame == "tool" else shift)
    if rotation.mode != "absolute":
        turn = hand * turn if rotation.frame == "tool" else turn * hand
    target = Pose3D(tuple(shift.tolist()), tuple(turn.as_quat().tolist()))
    closed = float(np.clip(action[GRIPPER], 0, 1))
    return HandCommand(target, closed, bool(action[TERMINATE] > 0.5), 1 / rate)
