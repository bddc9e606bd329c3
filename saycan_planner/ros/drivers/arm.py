"""Arm drivers: MoveIt Servo twists, or joint trajectories from our own inverse kinematics."""

from collections.abc import Mapping

import numpy as np
from geometry_msgs.msg import TwistStamped
from rclpy.node import Node
from scipy.spatial.transform import Rotation
from std_msgs.msg import String
from trajectory_msgs.msg import JointTrajectory

from saycan_planner.core.errors import SayCanError
from saycan_planner.robot.geometry import Array, as_pose
from saycan_planner.robot.kinematics import ArmServo, approach
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.urdf import urdf_of
from saycan_planner.ros.conversions.robot import header_at, trajectory_message
from saycan_planner.ros.drivers.interfaces import SERVO_SERVICES, interface
from saycan_planner.ros.drivers.state import RobotState
from saycan_planner.ros.node import LATCHED, QUEUED, now_s

_SERVO_GAIN = 5.0  # in 1/s; stable with poses that arrive 0.1 s late
_MIN_STEP_S, _MAX_STEP_S = 0.015, 0.1
_POINT_AHEAD_S = 0.08  # several commands long, so that the arm does not brake between them
_MAX_LEAD_S = 0.15  # how far a setpoint may lead its joint, in seconds at top speed


class ServoArm:
    """Moves the tool with MoveIt Servo twists. Joint targets raise SayCanError."""

    def __init__(self, node: Node, robot: RobotProfile, state: RobotState) -> None:
        self._node, self._robot, self._state = node, robot, state
        self._publisher = node.create_publisher(TwistStamped, robot.arm.topic, QUEUED)
        self._moving = False
        self._start_client = None
        if (service := robot.arm.servo.start) in SERVO_SERVICES:
            kind = interface(SERVO_SERVICES[service])
            self._start_client = node.create_client(kind, f"{robot.arm.servo.node}/{service}")
            self._start_request = kind.Request()
            if service == "switch_command_type":
                self._start_request.command_type = kind.Request.TWIST

    def move_tool(self, target: Array) -> None:
        """`target` is the 4x4 pose of the profile's `tool_frame` in the base frame."""
        if not self._moving:
            self._start()
        arm, current = self._robot.arm, self._state.in_base(self._robot.arm.tool_frame)
        rotation = Rotation.from_matrix(target[:3, :3] @ current[:3, :3].T).as_rotvec()
        linear = approach(target[:3, 3] - current[:3, 3], _SERVO_GAIN, arm.max_tool_speed)
        twist = np.append(linear, approach(rotation, _SERVO_GAIN, arm.max_tool_turn_rate))
        if arm.servo.unitless:
            twist /= np.repeat([arm.servo.linear_scale, arm.servo.rotational_scale], 3)
            twist /= max(1.0, np.abs(twist).max())
        self._publish(twist)

    def move_joints(self, targets: Mapping[str, float]) -> None:
        raise SayCanError("joint targets need the arm driver 'trajectory'")

    def halt(self) -> None:
        if self._moving:
            self._moving = False
            self._publish(np.zeros(6))

    def _start(self) -> None:
        """Start Servo for each motion, because another program may have changed its mode."""
        if self._start_client:
            if not self._start_client.service_is_ready():
                raise SayCanError(f"MoveIt Servo does not offer {self._start_client.srv_name}")
            self._start_client.call_async(self._start_request)
        self._moving = True

    def _publish(self, twist: Array) -> None:
        message = TwistStamped(header=header_at(now_s(self._node), self._robot.base.frame))
        linear, angular = message.twist.linear, message.twist.angular
        linear.x, linear.y, linear.z, angular.x, angular.y, angular.z = twist.tolist()
        self._publisher.publish(message)


class TrajectoryArm:
    """Streams single-point joint trajectories, with the same interface as `ServoArm`."""

    def __init__(self, node: Node, robot: RobotProfile, state: RobotState) -> None:
        self._node, self._robot, self._state = node, robot, state
        self._publisher = node.create_publisher(JointTrajectory, robot.arm.topic, QUEUED)
        self._stepped_at: float | None = None
        self._servo = ArmServo(robot.arm, urdf_of(robot)) if robot.urdf else None
        if not self._servo:
            node.create_subscription(String, robot.topics.description, self._on_urdf, LATCHED)

    def move_tool(self, target: Array) -> None:
        servo = self._ensure_started()
        servo.move_tool(as_pose(np.linalg.inv(self._state.in_base(servo.root)) @ target))
        self._step(servo)

    def move_joints(self, targets: Mapping[str, float]) -> None:
        servo = self._ensure_started()
        servo.move_joints(targets)
        self._step(servo)

    def halt(self) -> None:
        """Command the measured position, because a lagging arm would go on to its last setpoint."""
        if self._stepped_at is not None:
            self._stepped_at = None
            if self._state.arm_is_fresh:  # stale positions would move the arm backwards
                self._publish(self._state.arm_positions(), _POINT_AHEAD_S)

    def _on_urdf(self, description: String) -> None:
        self.halt()
        self._servo = ArmServo(self._robot.arm, description.data)

    def _ensure_started(self) -> ArmServo:
        if not self._servo:
            raise SayCanError(f"no URDF has come on {self._robot.topics.description}")
        if self._stepped_at is None:
            self._servo.hold(self._state.arm_positions())
            self._stepped_at = now_s(self._node)
        return self._servo

    def _step(self, servo: ArmServo) -> None:
        now = now_s(self._node)
        if (period := abs(now - (self._stepped_at or 0.0))) < _MIN_STEP_S:
            return
        self._stepped_at = now
        if self._lead_s(servo) < _MAX_LEAD_S:
            servo.advance(min(period, _MAX_STEP_S))
        # An arm that has been held back must not catch up faster than its joints may move.
        self._publish(servo.setpoints, max(_POINT_AHEAD_S, self._lead_s(servo)))

    def _lead_s(self, servo: ArmServo) -> float:
        return float((np.abs(servo.setpoints - self._state.arm_positions()) / servo.speeds).max())

    def _publish(self, positions: Array, ahead_s: float) -> None:
        targets = dict(zip(self._robot.arm.joints, positions.tolist(), strict=True))
        self._publisher.publish(trajectory_message(targets, ahead_s))
