"""Turns arm targets into joint motion within the speed limits, as MoveIt Servo does on a robot."""

from collections.abc import Mapping

import mink
import numpy as np

from saycan_planner.policies.geometry import Array, pointing_down
from saycan_planner.policies.kinematics import joint_limits, mujoco_quaternion, robot_model
from saycan_planner.policies.robot import load_robot
from saycan_planner.policies.signals import Pose3D

_APPROACH_RATE = 14.0  # per second: the hand slows down over its last few centimetres
_AT_REST = 1e-3  # radians a second


class ArmServo:
    """Starts in the stow pose."""

    def __init__(self, period: float) -> None:
        self._arm, self._period = load_robot().arm, period
        model = robot_model()
        self._slots = [model.joint(name).qposadr[0] for name in self._arm.joints]
        self._ranges = np.array([model.joint(name).range for name in self._arm.joints])
        speeds = {name: joint_limits("velocity")[name] for name in self._arm.joints}
        self._max_step = np.array([*speeds.values()]) * period
        self._limits = [mink.ConfigurationLimit(model), mink.VelocityLimit(model, speeds)]
        self._configuration = mink.Configuration(model)
        self._tool = mink.FrameTask(self._arm.tool_frame, "body", 1.0, 0.5, lm_damping=1.0)
        self._posture = mink.PostureTask(model, cost=0.01, gain=0.1)
        self._target: mink.SE3 | Array | None = None
        self.hold(np.array(self._arm.rest_posture))
        self._posture.set_target_from_configuration(self._configuration)
        self.move_tool(pointing_down(*self._arm.stow_position))
        for _ in range(round(1.0 / period)):
            self.advance()

    @property
    def setpoints(self) -> Array:
        return np.asarray(self._configuration.q[self._slots])

    def hold(self, positions: Array) -> None:
        self._target = None
        self._set(positions)

    def move_tool(self, pose: Pose3D) -> None:
        self._target = mink.SE3(np.concatenate([mujoco_quaternion(pose), pose.position]))

    def move_joints(self, targets: Mapping[str, float]) -> None:
        if unknown := targets.keys() - set(self._arm.joints):
            raise ValueError(f"'{min(unknown)}' is not a joint of the arm")
        previous = self._target if isinstance(self._target, np.ndarray) else self.setpoints
        wanted = [targets.get(name, previous[i]) for i, name in enumerate(self._arm.joints)]
        self._target = np.clip(wanted, *self._ranges.T)

    def advance(self) -> Array:
        """The joint setpoints one period later."""
        if isinstance(self._target, np.ndarray):
            step = np.clip(self._target - self.setpoints, -self._max_step, self._max_step)
            self._set(self.setpoints + step)
        elif self._target is not None:
            self._tool.set_target(self._waypoint(self._target))
            velocity = mink.solve_ik(
                self._configuration,
                [self._tool, self._posture],
                self._period,
                "daqp",
                damping=1e-4,
                limits=self._limits,
            )
            self._configuration.integrate_inplace(velocity, self._period)
            if np.abs(velocity).max() < _AT_REST:
                self._target = None  # a resting arm costs no solver time
        return self.setpoints

    def _waypoint(self, target: mink.SE3) -> mink.SE3:
        """One period along the straight line to the target."""
        now = self._configuration.get_transform_frame_to_world(self._arm.tool_frame, "body")
        shift = self._step(target.translation() - now.translation(), self._arm.max_tool_speed)
        turn = self._step(target.rotation().minus(now.rotation()), self._arm.max_tool_turn_rate)
        return mink.SE3.from_rotation_and_translation(
            now.rotation().plus(turn), now.translation() + shift
        )

    def _step(self, error: Array, max_rate: float) -> Array:
        size = max(float(np.linalg.norm(error)), 1e-12)
        return error * min(_APPROACH_RATE, max_rate / size) * self._period

    def _set(self, positions: Array) -> None:
        q = self._configuration.q
        q[self._slots] = np.clip(positions, *self._ranges.T)
        self._configuration.update(q)
