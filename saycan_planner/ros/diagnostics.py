"""Publishes a node's health on /diagnostics."""

from collections.abc import Callable, Iterable

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus

from saycan_planner.ros import names
from saycan_planner.ros.conversions.robot import header_at
from saycan_planner.ros.node import QUEUED, SayCanNode, now_s

OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR
Health = tuple[str, bytes, str]  # component, diagnostic level, message


def publish_diagnostics(node: SayCanNode, health: Callable[[], Iterable[Health]]) -> None:
    """Publish the entries of `health` once per wall second.

    All robots share the topic, so each entry has the full name of its node.
    """
    publisher = node.create_publisher(DiagnosticArray, names.DIAGNOSTICS, QUEUED)
    source = node.get_fully_qualified_name().lstrip("/")

    def publish() -> None:
        entries = [
            DiagnosticStatus(
                name=f"{source}: {part}", level=level, message=text, hardware_id=node.robot.name
            )
            for part, level, text in health()
        ]
        publisher.publish(DiagnosticArray(header=header_at(now_s(node)), status=entries))

    node.create_timer(1.0, publish, clock=node.wall_clock)
