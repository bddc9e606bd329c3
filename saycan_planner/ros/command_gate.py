"""The `command_gate` node: the one way from skill servers to the robot."""

import time
from threading import Lock

from geometry_msgs.msg import PoseStamped, TwistStamped
from rclpy.duration import Duration
from std_msgs.msg import Bool, Header
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from saycan_planner import msg
from saycan_planner.core.errors import InputError
from saycan_planner.policies.robot import RobotSettings, load_robot
from saycan_planner.policies.signals import CONTROL_PERIOD_S, Action, BaseTwist, Vector
from saycan_planner.ros import names
from saycan_planner.ros.gate import CommandLimits, Gate
from saycan_planner.ros.node import LATCHED, QUEUED, SayCanNode, now_s
from saycan_planner.ros.robot_messages import action_from, header_at, pose_message, twist_message

WATCHDOG_CHECKS = 4  # within one timeout
LAST_WORD = Duration(seconds=0.5)


class CommandGateNode(SayCanNode):
    def __init__(self) -> None:
        super().__init__("command_gate")
        robot = load_robot()
        self._frame = self.setting("base_frame", robot.base.frame, "The frame of all commands")
        self._watchdog_s = self.positive(
            "watchdog_timeout", 0.3, "Wall seconds without a command after which the robot stops"
        )
        self._gate = Gate(self._declare_limits(robot), self._watchdog_s)
        self._lock = Lock()
        self._closed = False
        self._base = self.create_publisher(TwistStamped, names.BASE_COMMAND, QUEUED)
        self._end_effector = self.create_publisher(PoseStamped, names.END_EFFECTOR_COMMAND, QUEUED)
        self._joints = self.create_publisher(JointTrajectory, names.JOINT_COMMAND, QUEUED)
        self._gripper = self.create_publisher(msg.GripperCommand, names.GRIPPER_COMMAND, QUEUED)
        self._active = self.create_publisher(Bool, names.COMMANDING, LATCHED)
        self._active.publish(Bool(data=False))
        self.create_subscription(msg.RobotCommand, names.COMMAND, self._on_command, QUEUED)
        self.create_timer(self._watchdog_s / WATCHDOG_CHECKS, self._watch, clock=self.wall_clock)

    def _declare_limits(self, robot: RobotSettings) -> CommandLimits:
        (x, y, z), reach = robot.arm.shoulder, robot.arm.reach + 0.2
        low = self._corner("workspace_min", [x - reach, y - reach, 0.0])
        high = self._corner("workspace_max", [x + reach, y + reach, z + reach])
        if not all(a < b for a, b in zip(low, high, strict=True)):
            raise InputError("the parameter 'workspace_min' must lie below 'workspace_max'")
        return CommandLimits(
            self.positive("max_speed", robot.base.max_speed, "Of the base, in m/s"),
            self.positive("max_turn_rate", robot.base.max_turn_rate, "Of the base, in rad/s"),
            self.positive("max_gripper_opening", robot.gripper.max_opening, "In metres"),
            low,
            high,
            tuple(self.names("arm_joints", [*robot.arm.joints], "Those that may get targets")),
        )

    def _corner(self, name: str, default: list[float]) -> Vector:
        corner = self.setting(name, default, "A corner of the end effector's box, in metres")
        if len(corner) != 3:
            raise InputError(f"the parameter '{name}' needs x, y and z")
        return corner[0], corner[1], corner[2]

    def stop(self) -> None:
        with self._lock:
            self._closed = True
            self._halt()
        self._base.wait_for_all_acked(LAST_WORD)

    def _on_command(self, command: msg.RobotCommand) -> None:
        with self._lock:
            if command.halt or self._closed:
                self._halt()
                return
            was_active = self._gate.active
            try:
                action = self._gate.admit(action_from(command), time.monotonic())
            except ValueError as error:
                self._halt()
                self.get_logger().error(f"refused a command: {error}", throttle_duration_sec=1.0)
                return
            if not was_active:
                self._active.publish(Bool(data=True))
            self._send(action, Header(stamp=command.header.stamp, frame_id=self._frame))

    def _watch(self) -> None:
        with self._lock:
            if self._gate.expired(time.monotonic()):
                self._halt()
                self.get_logger().warning(
                    f"stopped the robot after {self._watchdog_s:g} s without a command; "
                    "a skill server has died, lacks sensor data or lacks CPU time"
                )

    def _halt(self) -> None:
        self._gate.halt()
        self._send(Action(), header_at(now_s(self), self._frame))
        self._active.publish(Bool(data=False))

    def _send(self, action: Action, header: Header) -> None:
        if action.end_effector:
            pose = pose_message(action.end_effector)
            self._end_effector.publish(PoseStamped(header=header, pose=pose))
        if action.joints:
            point = JointTrajectoryPoint(
                positions=list(action.joints.values()),
                time_from_start=Duration(seconds=CONTROL_PERIOD_S).to_msg(),
            )
            # No stamp means "start now"; a controller drops a trajectory that lies in the past.
            self._joints.publish(JointTrajectory(joint_names=list(action.joints), points=[point]))
        if action.gripper is not None:
            self._gripper.publish(msg.GripperCommand(header=header, opening=action.gripper))
        # Last and always, so that a simulator can take it as the end of the command.
        twist = twist_message(action.base or BaseTwist())
        self._base.publish(TwistStamped(header=header, twist=twist))
