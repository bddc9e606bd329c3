"""The base of the classical picks, which grasp from above at a given pose."""

import math
from abc import abstractmethod

import numpy as np

from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import Place, Scene
from saycan_planner.robot.geometry import pointing_down, to_frame, wrap_angle
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.signals import Pose3D
from saycan_planner.robot.surfaces import furniture_of, pose_of
from saycan_planner.skills.grasps import Grasp
from saycan_planner.skills.scripted import PRECISE_M, Script, ScriptedController, SkillError

_FINGER_CLEARANCE_M = 0.016  # on each side of the object
_GRIP_S = 0.1


class ClassicalPick(ScriptedController):
    """One attempt at the place where the base stands. A subclass says where the object is."""

    def __init__(self, scene: Scene, robot: RobotProfile, name: str) -> None:
        super().__init__(scene, robot)
        self.name = name

    @abstractmethod
    def locate(self, place: Place) -> Script[Grasp | None]:
        """Find the object, and return its grasp, or None if it is too large.

        Raises SkillError if it is not there.
        """

    @abstractmethod
    def holds_target(self, after_grasp: bool) -> bool:
        """Return whether the held object is the wanted one."""

    def is_stuck(self) -> bool:
        """Return whether the object is fixed. Asked after it was gripped but not lifted."""
        return False

    def script(self) -> Script[None]:
        place = self.work_place()
        if not self.now.gripper_holding:
            yield from self._attempt(place)
        elif self.holds_target(after_grasp=False):
            # An earlier attempt was canceled after its grasp.
            yield from self._withdraw(place)
        else:
            raise SkillError(Code.INFEASIBLE, "the gripper holds something else")

    def _attempt(self, place: Place) -> Script[None]:
        grasp = yield from self.locate(place)
        if grasp is None:
            raise SkillError(Code.INFEASIBLE, f"the {self.name} is too wide or too tall to grasp")
        heading = self.heading_to_reach(np.array([grasp.x, grasp.y]))
        if heading is None:
            raise SkillError(Code.INFEASIBLE, f"the {self.name} is out of reach")
        self.phase = "reaching"
        yield from self.raise_tool()
        yield from self.turn_to(heading)
        yield from self._reach(grasp, furniture_of(place).surface.height)
        self.phase = "grasping"
        gripped = yield from self._close_gripper()
        self.phase = "lifting"
        if not gripped:
            yield from self.open_gripper(grasp.width + 2 * _FINGER_CLEARANCE_M)
        yield from self.raise_tool()
        if self.now.gripper_holding and self.holds_target(after_grasp=True):
            yield from self._withdraw(place)
            return
        if self.now.gripper_holding:  # the wrong object: put it back
            yield from self.press_towards(self._tool_pose(grasp, grasp.z))
        yield from self.open_gripper(self.robot.gripper.max_opening)
        yield from self._withdraw(place)
        if gripped and self.is_stuck():
            raise SkillError(Code.INFEASIBLE, f"the {self.name} does not come loose")
        raise SkillError(Code.FAILED, f"the grasp missed the {self.name}")

    def _tool_pose(self, grasp: Grasp, z: float) -> Pose3D:
        x, y = to_frame(self.now.base_pose, (grasp.x, grasp.y))
        return pointing_down(x, y, z, wrap_angle(grasp.yaw - self.now.base_pose.yaw, math.pi))

    def _reach(self, grasp: Grasp, surface: float) -> Script[None]:
        carry_height = self.robot.arm.stow_position[2]
        yield from self.open_gripper(self.robot.gripper.max_opening)
        self.opening = grasp.width + 2 * _FINGER_CLEARANCE_M
        yield from self.move_tool(self._tool_pose(grasp, carry_height))
        over_objects = surface + self.robot.objects.max_height + 0.05
        above = min(max(over_objects, grasp.z + 0.08), carry_height)
        yield from self.move_tool(self._tool_pose(grasp, above), 2 * PRECISE_M)
        yield from self.press_towards(self._tool_pose(grasp, grasp.z))

    def _close_gripper(self) -> Script[bool]:
        self.opening, since = 0.0, self.now.time

        def settled() -> bool:
            nonlocal since
            if not self.now.gripper_holding:
                since = self.now.time
            return self.now.time - since >= _GRIP_S or self.now.gripper_opening < PRECISE_M

        yield from self.until(settled, "the gripper to close")
        return self.now.gripper_holding

    def _withdraw(self, place: Place) -> Script[None]:
        self.phase = "stowing the arm"
        self.carrying = self.now.gripper_holding
        yield from self.stow()
        yield from self.turn_to(pose_of(place).yaw)
