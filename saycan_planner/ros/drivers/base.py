"""Publishes base commands as Twist or TwistStamped, for twist_mux or Nav2's collision monitor."""

import time

from geometry_msgs.msg import Twist, TwistStamped
from rclpy.node import Node

from saycan_planner.robot.profile import Base
from saycan_planner.robot.signals import BaseTwist
from saycan_planner.ros.conversions.robot import header_at, twist_message
from saycan_planner.ros.node import QUEUED, now_s

_STOP_REPEAT_S = 0.2  # zero twists are repeated, because a best-effort subscriber may miss one


class BaseDriver:
    """Publishes nothing while idle, because twist_mux would block inputs of lower priority."""

    def __init__(self, node: Node, base: Base) -> None:
        self._node, self._base = node, base
        kind = TwistStamped if base.stamped else Twist
        self._publisher = node.create_publisher(kind, base.topic, QUEUED)
        self._driving = False
        self._zeros_until = 0.0

    def command(self, twist: BaseTwist) -> None:
        if twist == BaseTwist():
            self.halt()
        else:
            self._driving = True
            self._publish(twist)

    def halt(self) -> None:
        """Stop the base. Call this repeatedly for as long as the base should stand still."""
        if self._driving:
            self._driving, self._zeros_until = False, time.monotonic() + _STOP_REPEAT_S
        if time.monotonic() < self._zeros_until:
            self._publish(BaseTwist())

    def _publish(self, twist: BaseTwist) -> None:
        message = twist_message(twist)
        if self._base.stamped:  # the controller drops a command whose stamp is old
            header = header_at(now_s(self._node), self._base.frame)
            message = TwistStamped(header=header, twist=message)
        self._publisher.publish(message)
