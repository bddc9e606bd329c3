"""What the command gate lets through, and when it stops the robot. Free of ROS."""

import math
from dataclasses import astuple, dataclass

from saycan_planner.policies.signals import Action, BaseTwist, Pose3D, Vector


@dataclass(frozen=True)
class CommandLimits:
    max_speed: float
    max_turn_rate: float
    max_gripper_opening: float
    workspace_min: Vector  # of the end effector, in the base frame
    workspace_max: Vector
    joints: tuple[str, ...]  # those that may be given targets


class Gate:
    """Times are wall seconds: a robot must also stop when its simulated clock does."""

    def __init__(self, limits: CommandLimits, watchdog_s: float) -> None:
        self._limits = limits
        self._watchdog_s = watchdog_s
        self._admitted_at: float | None = None

    @property
    def active(self) -> bool:
        return self._admitted_at is not None

    def admit(self, action: Action, now_s: float) -> Action:
        """The action within the limits. Raises ValueError for one that cannot be made safe."""
        limits, base = self._limits, action.base or BaseTwist()
        numbers = [*astuple(base), *(action.joints or {}).values(), action.gripper or 0.0]
        if action.end_effector:
            numbers += [*action.end_effector.position, *action.end_effector.orientation]
        if not all(map(math.isfinite, numbers)):
            raise ValueError("a value is not finite")
        if strangers := set(action.joints or ()) - set(limits.joints):
            raise ValueError(f"'{min(strangers)}' is not a joint of the arm")
        # One factor for both speeds keeps the base on the curve that was asked for.
        excess = max(
            1.0, abs(base.linear) / limits.max_speed, abs(base.angular) / limits.max_turn_rate
        )
        opening = action.gripper
        admitted = Action(
            base=BaseTwist(base.linear / excess, base.angular / excess),
            end_effector=self._in_workspace(action.end_effector) if action.end_effector else None,
            joints=action.joints,
            gripper=None if opening is None else _clip(opening, 0.0, limits.max_gripper_opening),
        )
        self._admitted_at = now_s
        return admitted

    def expired(self, now_s: float) -> bool:
        """Whether the robot still follows a command whose sender has fallen silent."""
        return self._admitted_at is not None and now_s - self._admitted_at > self._watchdog_s

    def halt(self) -> None:
        self._admitted_at = None

    def _in_workspace(self, target: Pose3D) -> Pose3D:
        length = math.hypot(*target.orientation)
        if not 0.5 < length < 2.0:
            raise ValueError("an orientation is not a unit quaternion")
        x, y, z = map(
            _clip, target.position, self._limits.workspace_min, self._limits.workspace_max
        )
        qx, qy, qz, qw = (part / length for part in target.orientation)
        return Pose3D((x, y, z), (qx, qy, qz, qw))


def _clip(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
