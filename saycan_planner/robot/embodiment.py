"""The robot that episodes were recorded on, and that a learned model was trained for."""

import math

import numpy as np
from numpy.typing import ArrayLike
from pydantic import PositiveFloat, PositiveInt

from saycan_planner.core.files import FileModel
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.signals import Vector
from saycan_planner.robot.urdf import link_pose, read_joints, urdf_of

_DIGITS = 5  # so that profiles compare equal across platforms


class CameraModel(FileModel):
    """A pinhole camera, fixed in the base frame, with its principal point at the centre."""

    width: PositiveInt
    height: PositiveInt
    focal: PositiveFloat  # pixels
    rotation: tuple[Vector, Vector, Vector]  # of the optical frame, row by row
    position: Vector

    @property
    def centre(self) -> Array:
        """The principal point, as column and row."""
        return (np.array([self.width, self.height]) - 1) / 2

    def pixels_of(self, points: ArrayLike) -> Array:
        """Project points (..., 3) of the base frame to column and row (..., 2)."""
        in_camera = (np.asarray(points, float) - self.position) @ np.array(self.rotation)
        return np.asarray(in_camera[..., :2] / in_camera[..., 2:] * self.focal + self.centre)


class Embodiment(FileModel):
    """The properties of a robot that must match between training and use."""

    name: str
    arm_joints: tuple[str, ...]
    max_opening: PositiveFloat
    camera: CameraModel

    @classmethod
    def of(cls, robot: RobotProfile) -> "Embodiment":
        """Build it from a profile, whose camera must have `optics`."""
        camera = camera_model(robot)
        assert camera
        return cls(
            name=robot.name,
            arm_joints=robot.arm.joints,
            max_opening=robot.gripper.max_opening,
            camera=camera,
        )

    def differences(self, robot: RobotProfile) -> list[str]:
        """Return the fields in which a profile differs. A camera without `optics` is skipped."""
        known = {
            "name": robot.name,
            "arm_joints": robot.arm.joints,
            "max_opening": robot.gripper.max_opening,
            "camera": camera_model(robot) or self.camera,
        }
        return [key for key, value in known.items() if value != getattr(self, key)]


def camera_model(robot: RobotProfile) -> CameraModel | None:
    """Build the camera from the profile's `optics` and URDF; None if it has no `optics`."""
    if not (optics := robot.camera.optics):
        return None
    mount = link_pose(read_joints(urdf_of(robot)), optics.frame).round(_DIGITS)
    width, height = optics.image_size
    return CameraModel(
        width=width,
        height=height,
        focal=round(height / 2 / math.tan(optics.vertical_fov / 2), _DIGITS),
        rotation=mount[:3, :3].tolist(),
        position=mount[:3, 3].tolist(),
    )
