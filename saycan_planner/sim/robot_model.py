"""What the simulated robot's URDF says about its joints and frames."""

from functools import cache

import mujoco
import numpy as np

from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import Pose3D
from saycan_planner.robot.urdf import read_joints, urdf_of
from saycan_planner.sim.hardware import load_hardware


def robot_spec(urdf: str | None = None) -> mujoco.MjSpec:
    return mujoco.MjSpec.from_string(urdf or urdf_of())


@cache
def robot_model() -> mujoco.MjModel:
    """The robot alone, with its base fixed at the origin."""
    return robot_spec().compile()


@cache
def joint_limits(kind: str) -> dict[str, float]:
    """The `velocity` or `effort` limit of every moving joint."""
    return {name: j.limit[kind] for name, j in read_joints(urdf_of()).items() if j.moves}


@cache
def camera_mount() -> Pose3D:
    """The head camera's optical frame in the base frame."""
    data = mujoco.MjData(robot_model())
    mujoco.mj_kinematics(robot_model(), data)
    frame = data.body(load_hardware().camera_frame)
    return from_mujoco(frame.xpos, frame.xquat)


def from_mujoco(position: Array, quaternion: Array) -> Pose3D:
    """MuJoCo puts a quaternion's w first, ROS last."""
    w, i, j, k = quaternion.tolist()
    x, y, z = position.tolist()
    return Pose3D((x, y, z), (i, j, k, w))


def mujoco_quaternion(pose: Pose3D) -> Array:
    return np.roll(pose.orientation, 1) / np.linalg.norm(pose.orientation)
