"""The topics from the command gate to a robot's driver."""

from geometry_msgs.msg import PoseStamped, TwistStamped
from rclpy.duration import Duration
from rclpy.node import Node
from std_msgs.msg import Bool, Header
from trajectory_msgs.msg import JointTrajectory

from saycan_planner import msg
from saycan_planner.robot.signals import CONTROL_PERIOD_S, Action, BaseTwist
from saycan_planner.ros import names
from saycan_planner.ros.conversions.robot import pose_message, trajectory_message, twist_message
from saycan_planner.ros.node import LATCHED, QUEUED

FLUSH_TIMEOUT = Duration(seconds=0.5)


class GateOutputs:
    def __init__(self, node: Node) -> None:
        self._base = node.create_publisher(TwistStamped, names.BASE_COMMAND, QUEUED)
        self._end_effector = node.create_publisher(PoseStamped, names.END_EFFECTOR_COMMAND, QUEUED)
        self._joints = node.create_publisher(JointTrajectory, names.JOINT_COMMAND, QUEUED)
        self._gripper = node.create_publisher(msg.GripperCommand, names.GRIPPER_COMMAND, QUEUED)
        self._active = node.create_publisher(Bool, names.COMMANDING, LATCHED)
        self._active.publish(Bool(data=False))

    def begin(self) -> None:
        self._active.publish(Bool(data=True))

    def halt(self, header: Header) -> None:
        self.send(Action(), header)
        self._active.publish(Bool(data=False))

    def send(self, action: Action, header: Header) -> None:
        if action.end_effector:
            pose = pose_message(action.end_effector)
            self._end_effector.publish(PoseStamped(header=header, pose=pose))
        if action.joints:
            self._joints.publish(trajectory_message(action.joints, CONTROL_PERIOD_S))
        if action.gripper is not None:
            self._gripper.publish(msg.GripperCommand(header=header, opening=action.gripper))
        # Last and always, so that a simulator can take it as the end of the command.
        twist = twist_message(action.base or BaseTwist())
        self._base.publish(TwistStamped(header=header, twist=twist))

    def flush(self) -> None:
        """Wait briefly until the drivers have acknowledged the halt."""
        self._active.wait_for_all_acked(FLUSH_TIMEOUT)
