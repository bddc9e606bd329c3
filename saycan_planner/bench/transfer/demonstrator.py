"""The scripted demonstrator of the transfer experiment. It reads ground-truth object poses."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from saycan_planner.robot.actions import POSITION, HandCommand
from saycan_planner.robot.geometry import Array, pointing_down, to_frame
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.signals import Pixels
from saycan_planner.sim.appearance import appearance_of
from saycan_planner.sim.mujoco_world import MujocoWorld

_MAX_STEP_M = 0.12
_UP = np.array([0.0, 0.0, _MAX_STEP_M])
_DEPTH_M, _OVER_TOP_M, _LIFTED_M = 0.048, 0.03, 0.08
# The hand descends in a funnel: horizontal distances from the grasp, and the clearance at each.
_FUNNEL = ((0.02, 0.042, 0.1, 0.16), (0.0, 0.085, 0.15, 0.25))
_BELOW_STOWED_M = 0.09  # still above every object, and in the cameras' view
_CLOSE_WITHIN_M = np.array([0.02, 0.02, 0.025])
_BETWEEN_FINGERS_M = 0.03
_TOUCHING_M = np.array([0.065, 0.11])  # from the open hand's centre to an object's
_NOISE_M = np.array([0.006, 0.006, 0.004])  # standard deviations
_MISS_M, _MAX_MISSES, _LINGER_S = (0.015, 0.16), 3, (0.0, 0.4)


@dataclass(frozen=True, eq=False)
class DemonstrationStep:
    image: Pixels
    state: Array
    shift: Array
    closes: bool


@dataclass
class Demonstrator:
    """Records the correct action at each step, but first makes detours to show recovery.

    Without them, a policy learns that a lowered hand is always in the right place.
    """

    world: MujocoWorld
    name: str
    period: float
    random: np.random.Generator
    has_finished: bool = False
    steps: list[DemonstrationStep] = field(default_factory=list)

    def start(self, instruction: str) -> "Demonstrator":
        self._names = {item.name for item in self.world.true_objects()}
        self._height, self._detours = self._grasp(self.name)[2], self._detour_actions()
        return self

    def act(self, image: Pixels, state: Array) -> HandCommand:
        self._hand, grasp = state[POSITION], self._grasp(self.name)
        holds = self.world.truth()["holding"] == self.name and self.world.observe().gripper_holding
        is_open = state[-1] > 0.8 * simulated_robot().gripper.max_opening
        closes = holds or (is_open and bool((abs(grasp - self._hand) < _CLOSE_WITHIN_M).all()))
        shift = _UP if closes else self._step_towards(grasp, _FUNNEL)
        self.has_finished = holds and self._hand[2] > self._height + _LIFTED_M
        self.steps.append(DemonstrationStep(image, state, shift, closes))
        if not holds:
            shift, closes = next(self._detours, (shift, closes))
        target = pointing_down(*(self._hand + shift + self.random.normal(0, _NOISE_M)))
        return HandCommand(target, float(closes), self.has_finished, self.period)

    def _detour_actions(self) -> Iterator[tuple[Array, bool]]:
        random, names = self.random, sorted(self._names)
        for _ in range(random.integers(_MAX_MISSES + 1)):
            goal = self._grasp(str(random.choice(names)) if random.random() < 0.2 else self.name)
            miss, angle = math.exp(random.uniform(*np.log(_MISS_M))), random.uniform(0, math.tau)
            goal[:2] += miss * np.array([math.cos(angle), math.sin(angle)])
            goal[2] = max(goal[2], self._clear_height(goal)) + random.exponential(0.02)
            deadline = self.world.time + 2.0
            while math.dist(goal, self._hand) > 0.025 and self.world.time < deadline:
                yield self._step_towards(goal, ((0.04, 0.16), (0.0, 0.15))), False
            for _ in range(round(random.uniform(*_LINGER_S) / self.period)):
                yield goal - self._hand, False
            if random.random() < 0.25:  # close the gripper on nothing
                for _ in range(random.integers(1, 3)):
                    yield _UP, True

    def _grasp(self, name: str) -> Array:
        x, y, z = self.world.true_pose(name).position
        height = z + appearance_of(name).size[2] / 2 - _DEPTH_M
        return np.append(to_frame(self.world.observe().base_pose, (x, y)), height)

    def _clear_height(self, spot: Array) -> float:
        grasps = map(self._grasp, self._names)
        near = (grasp for grasp in grasps if (abs(grasp - spot)[:2] < _TOUCHING_M).all())
        return max((float(grasp[2]) + _DEPTH_M + _OVER_TOP_M for grasp in near), default=0.0)

    def _step_towards(
        self, goal: Array, funnel: tuple[tuple[float, ...], tuple[float, ...]]
    ) -> Array:
        shift = goal - self._hand
        horizontal = math.hypot(*shift[:2])
        headroom = simulated_robot().arm.stow_position[2] - _BELOW_STOWED_M - goal[2]
        shift[2] += min(np.interp(horizontal, *funnel), headroom)
        # Among the objects, the hand rises before it moves sideways.
        below = self._clear_height(self._hand + shift / 2) - _OVER_TOP_M / 2 - self._hand[2]
        if horizontal > _BETWEEN_FINGERS_M and below > 0:
            shift[:2] *= 0.25
            shift[2] = max(shift[2], below + _OVER_TOP_M)
        return shift * _MAX_STEP_M / max(float(np.linalg.norm(shift)), _MAX_STEP_M)
