"""Picking from above, guided by a simulator's TRUE object poses, which no real robot has."""

import math
from collections.abc import Callable

import numpy as np

from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import Place, Scene
from saycan_planner.policies.geometry import pointing_down, to_frame, to_map, wrapped
from saycan_planner.policies.grasps import Grasp, grasp_for, lowest_grasp
from saycan_planner.policies.scripted import PRECISE_M, Script, ScriptedController, SkillError
from saycan_planner.policies.signals import ObjectPoses, Pose3D
from saycan_planner.sim.furniture import furniture_of
from saycan_planner.sim.layout import place_at, place_under, pose_of
from saycan_planner.sim.looks import MAX_HEIGHT, look_of

_FINGER_ROOM_M = 0.016  # on each side of the object
_IN_HAND_M = 0.08  # from the tool frame to the centre of a held object
_UNMOVED_M = 0.001
_GRIP_S = 0.1


class TruePosePickController(ScriptedController):
    """One attempt at the place where the base stands, in a staged scene.

    It reads ground truth: `true_poses` returns the newest true object poses. It serves as a
    demonstrator and a baseline, and cannot run outside a simulator.
    """

    def __init__(self, scene: Scene, name: str, true_poses: Callable[[], ObjectPoses]) -> None:
        super().__init__(scene)
        self._name, self._true_poses = name, true_poses

    def script(self) -> Script[None]:
        place = place_at(self.scene, self.now.base_pose)
        if place is None:
            raise SkillError(Code.INFEASIBLE, "the robot stands at no place")
        if not self.now.gripper_holding:
            yield from self._attempt(place)
        elif self._in_hand():  # an earlier attempt was canceled after its grasp
            yield from self._withdraw(place)
        else:
            raise SkillError(Code.INFEASIBLE, "the gripper holds something else")

    def _attempt(self, place: Place) -> Script[None]:
        target = self._find(place)
        grasp = self._grasp(target, place)
        heading = self.heading_to_reach(np.array([grasp.x, grasp.y]))
        if heading is None:
            raise SkillError(Code.INFEASIBLE, f"the {self._name} is out of reach")
        self.phase = "reaching"
        yield from self.raise_tool()
        yield from self.turn_to(heading)
        yield from self._reach(grasp, furniture_of(place).surface.height)
        self.phase = "grasping"
        gripped = yield from self._close_gripper()
        self.phase = "lifting"
        if not gripped:
            yield from self.open_gripper(grasp.width + 2 * _FINGER_ROOM_M)
        yield from self.raise_tool()
        if self.now.gripper_holding and self._in_hand():
            yield from self._withdraw(place)
            return
        if self.now.gripper_holding:  # a neighbour: set it back where it stood
            yield from self.press_towards(self._in_base(grasp, grasp.z))
        yield from self.open_gripper(self.robot.gripper.max_opening)
        yield from self._withdraw(place)
        poses = self._true_poses().get(self._name, ())
        if gripped and any(math.dist(p.position, target.position) < _UNMOVED_M for p in poses):
            raise SkillError(Code.INFEASIBLE, f"the {self._name} does not come loose")
        raise SkillError(Code.FAILED, f"the grasp missed the {self._name}")

    def _find(self, place: Place) -> Pose3D:
        for pose in self._true_poses().get(self._name, ()):
            if place_under(self.scene, pose.position) == place:
                return pose
        raise SkillError(Code.NOT_FOUND, f"no {self._name} is at the {place.name}")

    def _grasp(self, target: Pose3D, place: Place) -> Grasp:
        others = [pose for poses in self._true_poses().values() for pose in poses if pose != target]
        floor = lowest_grasp(place)
        grasp = grasp_for(target, look_of(self._name), floor, others, self.now.base_pose.yaw)
        if grasp is None:
            raise SkillError(Code.INFEASIBLE, f"the {self._name} lies too wide for the gripper")
        return grasp

    def _in_base(self, grasp: Grasp, z: float) -> Pose3D:
        x, y = to_frame(self.now.base_pose, (grasp.x, grasp.y))
        return pointing_down(x, y, z, wrapped(grasp.yaw - self.now.base_pose.yaw, math.pi))

    def _reach(self, grasp: Grasp, surface: float) -> Script[None]:
        yield from self.open_gripper(self.robot.gripper.max_opening)
        self.opening = grasp.width + 2 * _FINGER_ROOM_M
        yield from self.move_tool(self._in_base(grasp, self.robot.arm.stow_position[2]))
        yield from self.move_tool(self._in_base(grasp, surface + MAX_HEIGHT + 0.05), 2 * PRECISE_M)
        yield from self.press_towards(self._in_base(grasp, grasp.z))

    def _close_gripper(self) -> Script[bool]:
        self.opening, since = 0.0, self.now.time

        def settled() -> bool:
            nonlocal since
            if not self.now.gripper_holding:
                since = self.now.time
            return self.now.time - since >= _GRIP_S or self.now.gripper_opening < PRECISE_M

        yield from self.until(settled, "the gripper to close")
        return self.now.gripper_holding

    def _in_hand(self) -> bool:
        tool = self.now.end_effector.position
        hand = (*to_map(self.now.base_pose, tool[:2]), tool[2])
        poses = self._true_poses().get(self._name, ())
        return any(math.dist(pose.position, hand) < _IN_HAND_M for pose in poses)

    def _withdraw(self, place: Place) -> Script[None]:
        self.phase = "stowing the arm"
        self.carrying = self.now.gripper_holding
        yield from self.stow()
        yield from self.turn_to(pose_of(place).yaw)
