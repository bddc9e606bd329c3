"""Planar and 3D poses, frame conversions and floor rectangles, in metres and radians."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.transform import Rotation

from saycan_planner.core.scene import Pose
from saycan_planner.robot.signals import Pose3D, Quaternion

Array = NDArray[np.float64]


def wrap_angle(angle: float, period: float = math.tau) -> float:
    """Return the equivalent angle between -period / 2 and period / 2."""
    return math.remainder(angle, period)


def _rotation(yaw: float) -> Array:
    return np.array([[math.cos(yaw), -math.sin(yaw)], [math.sin(yaw), math.cos(yaw)]])


def to_map(frame: Pose, points: ArrayLike) -> Array:
    """Transform points (..., 2) from `frame` to the map."""
    return np.asarray(points, float) @ _rotation(frame.yaw).T + (frame.x, frame.y)


def to_frame(frame: Pose, points: ArrayLike) -> Array:
    """Transform points (..., 2) from the map to `frame`."""
    return (np.asarray(points, float) - (frame.x, frame.y)) @ _rotation(frame.yaw)


def moved_forward(pose: Pose, distance: float) -> Pose:
    """Return the pose moved forward along its own x axis."""
    x, y = to_map(pose, (distance, 0.0))
    return Pose(x=x, y=y, yaw=pose.yaw)


def pointing_down(x: float, y: float, z: float, yaw: float = 0.0) -> Pose3D:
    """Return a tool pose that points down. At zero yaw the fingers close along base y."""
    return Pose3D((float(x), float(y), float(z)), (-math.sin(yaw / 2), math.cos(yaw / 2), 0.0, 0.0))


def transform(position: ArrayLike, rpy: ArrayLike) -> Array:
    """Return a 4x4 homogeneous matrix, with roll, pitch and yaw as in a URDF."""
    return _homogeneous(position, Rotation.from_euler("xyz", rpy))


def as_matrix(pose: Pose3D) -> Array:
    """Convert a pose to a 4x4 homogeneous matrix."""
    return _homogeneous(pose.position, Rotation.from_quat(pose.orientation))


def as_pose(matrix: Array) -> Pose3D:
    """Convert a 4x4 homogeneous matrix to a pose."""
    x, y, z = matrix[:3, 3].tolist()
    i, j, k, w = Rotation.from_matrix(matrix[:3, :3]).as_quat().tolist()
    return Pose3D((x, y, z), (i, j, k, w))


def _homogeneous(position: ArrayLike, rotation: Rotation) -> Array:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = rotation.as_matrix(), position
    return matrix


def yaw_quaternion(yaw: float) -> Quaternion:
    """Return the rotation about z as x, y, z, w."""
    return 0.0, 0.0, math.sin(yaw / 2), math.cos(yaw / 2)


def mujoco_quaternion(pose: Pose3D) -> Array:
    """Return the normalised orientation in MuJoCo's order: w, x, y, z."""
    return np.roll(pose.orientation, 1) / np.linalg.norm(pose.orientation)


def on_floor(pose: Pose) -> Pose3D:
    """Convert a planar pose to a 3D pose at zero height."""
    return Pose3D((pose.x, pose.y, 0.0), yaw_quaternion(pose.yaw))


def angle_between(first: Quaternion, second: Quaternion) -> float:
    """Return the angle of the rotation between two unit quaternions, from 0 to pi."""
    return 2 * math.acos(min(1.0, abs(float(np.dot(first, second)))))


@dataclass(frozen=True)
class Footprint:
    """A rectangle on the floor, in the map."""

    x: float
    y: float
    yaw: float
    half_depth: float
    half_width: float

    @property
    def frame(self) -> Pose:
        return Pose(x=self.x, y=self.y, yaw=self.yaw)

    def corners(self, margin: float = 0.0) -> Array:
        """Return the corners (4, 2) in the map, with each side moved out by `margin`."""
        signs = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])
        return to_map(self.frame, signs * (self.half_depth + margin, self.half_width + margin))

    def gap(self, points: ArrayLike) -> Array:
        """Return how far the rectangle must grow to touch each map point; negative inside."""
        outside = np.abs(to_frame(self.frame, points)) - (self.half_depth, self.half_width)
        return np.asarray(outside.max(axis=-1))

    def overlaps(self, other: "Footprint") -> bool:
        return not (self._has_separating_axis(other) or other._has_separating_axis(self))

    def _has_separating_axis(self, other: "Footprint") -> bool:
        corners = to_frame(self.frame, other.corners())
        half = np.array([self.half_depth, self.half_width]) - 1e-3  # touching is not overlapping
        return bool((corners.min(axis=0) >= half).any() or (corners.max(axis=0) <= -half).any())
