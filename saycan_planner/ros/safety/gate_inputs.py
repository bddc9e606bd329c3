"""A driver's subscriptions to the output topics of the command gate."""

from collections.abc import Callable
from typing import Any

from geometry_msgs.msg import PoseStamped, TwistStamped
from rclpy.node import Node
from std_msgs.msg import Bool
from trajectory_msgs.msg import JointTrajectory

from saycan_planner import msg
from saycan_planner.robot.signals import Action
from saycan_planner.ros import names
from saycan_planner.ros.conversions.robot import pose_from, seconds, targets_from, twist_from
from saycan_planner.ros.node import LATCHED


class GateInputs:
    """Calls `on_command` for each part of a command, and `on_halt` when the gate halts.

    Both run on the executor's thread. Only the base's part has a stamp, in ROS seconds.
    """

    def __init__(
        self,
        node: Node,
        on_command: Callable[[Action, float | None], None],
        on_halt: Callable[[], None],
    ) -> None:
        self.active = False
        self._on_halt = on_halt

        def subscribe(kind: Any, topic: str, action: Callable[[Any], Action]) -> None:
            def receive(message: Any) -> None:
                if self.active:  # a halt can overtake the commands before it
                    stamp = seconds(message.header.stamp) if kind is TwistStamped else None
                    on_command(action(message), stamp)

            node.create_subscription(kind, topic, receive, 1)

        # Callbacks run in this order, so the base's part is the last of each command.
        node.create_subscription(Bool, names.COMMANDING, self._on_gate, LATCHED)
        subscribe(
            PoseStamped,
            names.END_EFFECTOR_COMMAND,
            lambda m: Action(end_effector=pose_from(m.pose)),
        )
        subscribe(JointTrajectory, names.JOINT_COMMAND, lambda m: Action(joints=targets_from(m)))
        subscribe(msg.GripperCommand, names.GRIPPER_COMMAND, lambda m: Action(gripper=m.opening))
        subscribe(TwistStamped, names.BASE_COMMAND, lambda m: Action(base=twist_from(m.twist)))

    def _on_gate(self, active: Bool) -> None:
        self.active = active.data
        if not self.active:
            self._on_halt()
