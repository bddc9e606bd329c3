"""The robot that episodes were recorded on, and that a learned model was trained for."""

import math
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from pydantic import PositiveFloat, PositiveInt

from saycan_planner.core.files import FileModel
from saycan_planner.robot.geometry import Array, as_matrix
from saycan_planner.robot.profile import RobotProfile, load_robot
from saycan_planner.robot.signals import Vector
from saycan_planner.sim.hardware import load_hardware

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


class Embodiment(FileModel):
    name: str
    arm_joints: tuple[str, ...]
    max_opening: PositiveFloat
    camera: CameraModel

    def differences(self, robot: RobotProfile) -> list[str]:
        """A profile says nothing of optics, so only the simulated robot's camera is compared."""
        known: dict[str, object] = {
            "name": robot.name,
            "arm_joints": robot.arm.joints,
            "max_opening": robot.gripper.max_opening,
        }
        if robot.name == load_robot().name:
            known["camera"] = shipped_embodiment().camera
        return [key for key, value in known.items() if value != getattr(self, key)]


@cache
def shipped_embodiment() -> Embodiment:
    # It needs MuJoCo, which the environment of a policy server may lack.
    from saycan_planner.sim.robot_model import camera_mount

    robot, mount = load_robot(), as_matrix(camera_mount()).round(_DIGITS)
    width, height = load_hardware().image_size
    focal = height / 2 / math.tan(load_hardware().vertical_fov / 2)
    return Embodiment(
        name=robot.name,
        arm_joints=robot.arm.joints,
        max_opening=robot.gripper.max_opening,
        camera=CameraModel(
            width=width,
            height=height,
            focal=round(focal, _DIGITS),
            rotation=mount[:3, :3].tolist(),
            position=mount[:3, 3].tolist(),
        ),
    )
