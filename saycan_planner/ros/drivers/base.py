"""Base commands as Twist or TwistStamped, fit for twist_mux and Nav2's collision monitor."""

import time

from geometry_msgs.msg import Twist, TwistStamped
from rclpy.node import Node

from saycan_planner.robot.profile import Base
from saycan_planner.robot.signals import BaseTwist
from saycan_planner.ros.conversions.robot import header_at, twist_message
from saycan_planner.ros.node import QUEUED, now_s

_ZEROS_S = 0.2  # a best-effort subscriber may miss a single one


class BaseDriver:
    """Silent while it has nothing to drive, or twist_mux would shut lower priorities out."""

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
        """Call it for as long as the base should stand."""
        if self._driving:
            self._driving, self._zeros_until = False, time.monotonic() + _ZEROS_S
        if time.monotonic() < self._zeros_until:
            self._publish(BaseTwist())

    def _publish(self, twist: BaseTwist) -> None:
        message = twist_message(twist)
        if self._base.stamped:  # the controller drops a command whose stamp is old
            header = header_at(now_s(self._node), self._base.frame)
            message = TwistStamped(header=header, twist=message)
        self._publisher.publish(message)
