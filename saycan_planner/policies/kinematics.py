"""What the URDF says about the robot's joints and frames."""

from functools import cache
from xml.etree import ElementTree

import mujoco
import numpy as np

from saycan_planner.policies.geometry import Array
from saycan_planner.policies.robot import load_robot
from saycan_planner.policies.signals import Pose3D


def robot_spec() -> mujoco.MjSpec:
    return mujoco.MjSpec.from_string(load_robot().urdf.read_text("utf-8"))


@cache
def robot_model() -> mujoco.MjModel:
    """The robot alone, with its base fixed at the origin."""
    return robot_spec().compile()


@cache
def joint_limits(kind: str) -> dict[str, float]:
    """The `velocity` or `effort` limit of every moving joint."""
    joints = ElementTree.parse(load_robot().urdf).findall("joint")
    return {
        joint.attrib["name"]: float(limit.attrib[kind])
        for joint in joints
        for limit in joint.findall("limit")
    }


@cache
def camera_mount() -> tuple[Array, Array]:
    """The rotation matrix and position of the head camera's optical frame in the base frame."""
    data = mujoco.MjData(robot_model())
    mujoco.mj_kinematics(robot_model(), data)
    frame = data.body(load_robot().camera.frame)
    return frame.xmat.reshape(3, 3).copy(), frame.xpos.copy()


def from_mujoco(position: Array, quaternion: Array) -> Pose3D:
    """MuJoCo puts a quaternion's w first, ROS last."""
    w, i, j, k = quaternion.tolist()
    x, y, z = position.tolist()
    return Pose3D((x, y, z), (i, j, k, w))


def mujoco_quaternion(pose: Pose3D) -> Array:
    return np.roll(pose.orientation, 1) / np.linalg.norm(pose.orientation)
