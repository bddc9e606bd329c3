"""The classical pick as a policy. It uses ground-truth poses, and can label any state."""

import math
from dataclasses import dataclass

import numpy as np

from saycan_planner.data.episodes import GraspLabel
from saycan_planner.policies.pick import spaces
from saycan_planner.robot.geometry import Array, wrap_angle
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.signals import Pixels

# The base moves unless the object is the first margin inside the arm's reach. It then drives until
# the object is the second margin inside.
_REACH_MARGIN_M, _ARRIVAL_MARGIN_M = 0.02, 0.06
# The gripper descends in a funnel: distances from the grasp axis, and heights above the grasp (m).
_FUNNEL = ((0.014, 0.045, 0.2), (0.0, 0.19, 0.3))
_METRES_PER_RADIAN = 0.08
_CLOSE_WITHIN_M = 0.016
_CLOSING_M, _SHUT_M = 0.005, 0.015
_LIFT_M = 0.1


@dataclass(frozen=True)
class Demonstrator:
    grasp: GraspLabel | None  # None where the image does not show the object

    @property
    def sees_object(self) -> bool:
        return self.grasp is not None

    def succeeded(self, image_after: Pixels, state: Array) -> bool:
        return bool(state[spaces.HOLDING])

    def act(self, state: Array) -> Array:
        action, robot = np.zeros(len(spaces.ACTION_NAMES)), simulated_robot()
        holding, opening = state[spaces.HOLDING], state[spaces.OPENING]
        action[spaces.CLOSE] = opening < robot.gripper.max_opening - _CLOSING_M
        if (grasp := self.grasp) is None or opening < _SHUT_M:
            action[spaces.TERMINATE] = 1.0
        elif holding:
            action[:3] = 0.0, 0.0, _LIFT_M
            action[spaces.TERMINATE] = state[2] > grasp.z + _LIFT_M
        elif math.dist((grasp.x, grasp.y), robot.arm.shoulder[:2]) > (
            robot.arm.reach - _REACH_MARGIN_M
        ):
            action[spaces.BASE] = _base_move(grasp)
            too_far = action[spaces.ADVANCE] > spaces.MAX_ADVANCE_M
            action[spaces.TERMINATE if too_far else spaces.DRIVE] = 1.0
        else:
            action[spaces.ARM], arrived = _hand_move(grasp, state)
            action[spaces.CLOSE] = action[spaces.CLOSE] or arrived
        return action.clip(spaces.LOWEST_ACTION, spaces.HIGHEST_ACTION)


def _base_move(grasp: GraspLabel) -> tuple[float, float]:
    """Return the turn (rad) and advance (m) that put the object in reach, ahead of the shoulder."""
    arm, distance = simulated_robot().arm, math.hypot(grasp.x, grasp.y)
    aside = math.asin(arm.shoulder[1] / distance)
    beyond = distance * math.cos(aside) - arm.shoulder[0] - arm.reach + _ARRIVAL_MARGIN_M
    return math.atan2(grasp.y, grasp.x) - aside, beyond


def _hand_move(grasp: GraspLabel, state: Array) -> tuple[Array, bool]:
    shift = np.array([grasp.x, grasp.y, grasp.z]) - state[spaces.POSITION]
    turn = wrap_angle(grasp.yaw - state[spaces.YAW], math.pi)
    off_axis = math.hypot(*shift[:2], _METRES_PER_RADIAN * turn)
    arrived = math.hypot(off_axis, shift[2]) < _CLOSE_WITHIN_M
    headroom = simulated_robot().arm.stow_position[2] - grasp.z
    shift[2] += min(np.interp(off_axis, *_FUNNEL), headroom)
    longest = spaces.HIGHEST_ACTION[0]
    return np.append(shift * longest / max(float(np.linalg.norm(shift)), longest), turn), arrived
