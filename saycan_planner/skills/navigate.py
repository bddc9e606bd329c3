"""Driving to a place, around the furniture and with the arm stowed."""

import math

from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import Scene
from saycan_planner.robot.geometry import Array, to_frame
from saycan_planner.robot.layout import BASE_MARGIN_M, footprints
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.signals import BaseTwist
from saycan_planner.robot.surfaces import footprint_of, pose_of
from saycan_planner.skills.routes import plan_route
from saycan_planner.skills.scripted import Script, ScriptedController, SkillError, turn_rate

_CRUISE_SPEED = 0.5  # m/s; slow enough to stop within half a second of a fault
_SPEED_GAIN = 2.0
_MAX_BEARING = 0.25  # radians off course, beyond which the base turns on the spot
_WAYPOINT_TOLERANCE_M, _GOAL_TOLERANCE_M = 0.05, 0.02
_MIN_MEAN_SPEED = 0.08  # m/s; a base that is slower on average is taken to be blocked


class StowController(ScriptedController):
    """Stows the arm and stops the base, before the robot drives."""

    def script(self) -> Script[None]:
        self.carrying = self.now.gripper_holding
        self.phase = "stowing the arm"
        yield from self.stow()
        yield from self.stop_base()


class NavigateController(StowController):
    """Drives to a place of a staged scene. It avoids only the known furniture and walls."""

    def __init__(self, scene: Scene, robot: RobotProfile, place: str, walled: bool = True) -> None:
        """`walled` says that the room has the walls that a simulator gives it."""
        super().__init__(scene, robot)
        self._place = place
        self._obstacles = footprints(scene) if walled else [*map(footprint_of, scene.places)]

    def script(self) -> Script[None]:
        goal = pose_of(self.scene.place(self._place))
        yield from super().script()
        base, clearance = self.now.base_pose, self.robot.base.radius + BASE_MARGIN_M
        route = plan_route((base.x, base.y), (goal.x, goal.y), self._obstacles, clearance)
        if route is None:
            raise SkillError(Code.INFEASIBLE, f"no free way leads to the {self._place}")
        self.phase = "driving"
        for waypoint in route:
            yield from self._drive_to(
                waypoint, _GOAL_TOLERANCE_M if waypoint is route[-1] else _WAYPOINT_TOLERANCE_M
            )
        self.phase = "turning to the place"
        yield from self.turn_to(goal.yaw)

    def _drive_to(self, waypoint: Array, tolerance: float) -> Script[None]:
        def steer() -> bool:
            forward, left = to_frame(self.now.base_pose, waypoint)
            distance, bearing = math.hypot(forward, left), math.atan2(left, forward)
            on_course = max(0.0, 1.0 - (bearing / _MAX_BEARING) ** 2)
            speed = min(_CRUISE_SPEED, _SPEED_GAIN * distance) * on_course
            self.twist = BaseTwist(speed, turn_rate(bearing))
            return distance < tolerance

        length = math.hypot(*to_frame(self.now.base_pose, waypoint))
        yield from self.until(steer, "the base to arrive", timeout=20.0 + length / _MIN_MEAN_SPEED)
