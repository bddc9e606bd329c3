"""The robot that episodes were recorded on, and that a learned model was trained for."""

import math
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from pydantic import PositiveFloat, PositiveInt

from saycan_planner.core.files import FileModel
from saycan_planner.policies.geometry import Array
from saycan_planner.policies.kinematics import camera_mount, robot_model
from saycan_planner.policies.robot import load_robot
from saycan_planner.policies.signals import Vector

_DIGITS = 5  # so that profiles compare equal across platforms


class CameraModel(FileModel):
    """A pinhole whose principal point is the image's centre, mounted in the base frame."""

    width: PositiveInt
    height: PositiveInt
    focal: PositiveFloat
    rotation: tuple[Vector, Vector, Vector]  # of the optical frame, row by row
    position: Vector

    @property
    def centre(self) -> Array:
        return (np.array([self.width, self.height]) - 1) / 2

    def pixels_of(self, points: ArrayLike) -> Array:
        """Column and row."""
        seen = (np.asarray(points, float) - self.position) @ np.array(self.rotation)
        return np.asarray(seen[..., :2] / seen[..., 2:] * self.focal + self.centre)


class RobotProfile(FileModel):
    name: str
    arm_joints: tuple[str, ...]
    max_opening: PositiveFloat
    camera: CameraModel

    def differences(self, other: "RobotProfile") -> list[str]:
        return [key for key, value in self if value != getattr(other, key)]


@cache
def robot_profile() -> RobotProfile:
    """Of the robot in `config/robot`."""
    robot, (rotation, position) = load_robot(), camera_mount()
    focal = robot.camera.height / 2 / math.tan(robot.camera.vertical_fov / 2)
    return RobotProfile(
        name=robot_model().names.partition(b"\0")[0].decode(),
        arm_joints=robot.arm.joints,
        max_opening=robot.gripper.max_opening,
        camera=CameraModel(
            width=robot.camera.width,
            height=robot.camera.height,
            focal=round(focal, _DIGITS),
            rotation=rotation.round(_DIGITS).tolist(),
            position=position.round(_DIGITS).tolist(),
        ),
    )
