"""Converts one bag into the steps of an episode."""

import math
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from saycan_planner.core.errors import InputError
from saycan_planner.core.text import one_line
from saycan_planner.data.bags.actions import closedness, motions
from saycan_planner.data.bags.camera import CameraTrack
from saycan_planner.data.bags.storage import Bag
from saycan_planner.data.bags.topics import find_topics
from saycan_planner.data.bags.tracks import Track, require_no_gap
from saycan_planner.data.bags.transforms import TransformHistory
from saycan_planner.data.trajectory import Column
from saycan_planner.robot.geometry import Array, transform
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.urdf import urdf_of

IMAGE, STATE, JOINTS = "observation/image", "observation/state", "observation/joint_positions"
ACTION = "action"
_MAX_GAP_S = 0.5  # or the profile's timeout for that sensor, if it is longer
_MAX_OFFSET_S = 5.0  # how much later a topic may start, or earlier end, than the others


class Recording:
    def __init__(self, bag: Bag, robot: RobotProfile, rate: float) -> None:
        topics = find_topics(bag.topics, robot)
        self._robot, self._rate = robot, rate
        self._transforms, self._camera = TransformHistory(), CameraTrack(topics["camera"], rate)
        self.instruction = self._urdf = ""
        roles = {topic: role for role, topic in topics.items()}
        for topic, message in bag.messages(roles):
            self._add_message(roles[topic], message)
            topics.pop(roles[topic], None)
        if topics:
            raise InputError(f"the messages that it lists for {min(topics.values())} are missing")

    def columns(self) -> dict[str, Column]:
        """Return the image, state, joint and action columns, in metres, radians and base frame."""
        robot, transforms = self._robot, self._transforms
        arm = [transforms.joint(name) for name in robot.arm.joints]
        fingers = [transforms.joint(name) for name in robot.gripper.joints]
        times = self._step_times([*arm, *fingers, *self._hand_tracks()])
        tool = transform(robot.arm.tool_offset, robot.arm.tool_rotation)
        poses = transforms.poses(robot.base.frame, robot.arm.tool_frame, times) @ tool
        angles = Rotation.from_matrix(poses[:, :3, :3]).as_euler("xyz")
        # Closing is detected at the joint states' rate. A step's action is the next step's state.
        measured = fingers[0].times
        closed = closedness(self._openings(fingers, measured), robot.gripper.max_opening)
        commands = np.interp(np.append(times[1:], times[-1]), measured, closed).round()
        tables = {
            STATE: [poses[:, :3, 3], angles, self._openings(fingers, times)],
            JOINTS: [joint.at(times, math.tau) for joint in arm],
            ACTION: [motions(poses), commands],
        }
        numbers = {key: np.column_stack(parts).astype(np.float32) for key, parts in tables.items()}
        return {IMAGE: self._camera.at(times), **numbers}

    def _add_message(self, role: str, message: Any) -> None:
        if role == "camera":
            self._camera.add(_stamp_seconds(message), message)
        elif role == "joints":
            self._transforms.add_joints(_stamp_seconds(message), message)
        elif role == "description":
            self._urdf = message.data
        elif role == "instruction":
            self.instruction = one_line(message.data) or self.instruction
        else:
            for stamped in message.transforms:
                self._transforms.add_transform(
                    _stamp_seconds(stamped), stamped, role == "tf_static"
                )

    def _hand_tracks(self) -> list[Track]:
        robot, transforms = self._robot, self._transforms
        base, tool = robot.base.frame, robot.arm.tool_frame
        if not transforms.connects(base, tool) and (self._urdf or robot.urdf):
            transforms.add_urdf(self._urdf or urdf_of(robot))
        if not transforms.connects(base, tool):
            raise InputError(
                f"nothing connects '{base}' with '{tool}'; record {robot.topics.tf} and"
                f" {robot.topics.tf_static}, or name a 'urdf' with both links in the profile"
            )
        if not (tracks := transforms.moving_between(base, tool)):
            raise InputError(f"'{tool}' does not move with the arm")
        return tracks

    def _step_times(self, tracks: list[Track]) -> Array:
        """Return the step times within the interval that all topics cover, or raise InputError."""
        timeouts, camera = self._robot.timeouts, self._camera.name
        times = {camera: self._camera.times} | {track.name: track.times for track in tracks}
        late = max(times, key=lambda name: times[name][0])
        early = min(times, key=lambda name: times[name][-1])
        start, end = times[late][0], times[early][-1]
        if start > end:
            raise InputError(
                f"by their stamps, {early} ends {start - end:,.1f} s before {late} starts;"
                " are they on one clock?"
            )
        if (lost := start - min(each[0] for each in times.values())) > _MAX_OFFSET_S:
            raise InputError(f"{late} starts {lost:,.1f} s after the recording does")
        if (lost := max(each[-1] for each in times.values()) - end) > _MAX_OFFSET_S:
            raise InputError(f"{early} ends {lost:,.1f} s before the recording does")
        for name, recorded in times.items():
            limit = max(_MAX_GAP_S, timeouts.camera if name == camera else timeouts.state)
            require_no_gap(name, recorded, start, end, limit)
        if len(steps := self._camera.steps(start, end)) < 2:
            raise InputError(f"{end - start:.2f} s is too short for two steps at {self._rate:g} Hz")
        return steps

    def _openings(self, fingers: list[Track], times: Array) -> Array:
        positions = np.mean([finger.at(times) for finger in fingers], axis=0)
        return np.array([self._robot.gripper.opening_at(position) for position in positions])


def _stamp_seconds(message: Any) -> float:
    return float(message.header.stamp.sec + message.header.stamp.nanosec * 1e-9)
