"""The latched emergency stop: a topic for a button, and services to set and reset it."""

from rclpy.node import Node
from std_msgs.msg import Bool
from std_srvs.srv import Trigger

from saycan_planner.core.errors import SayCanError
from saycan_planner.ros import names
from saycan_planner.ros.calls import call_service
from saycan_planner.ros.node import LATCHED, NEWEST_ONLY, QUEUED, SayCanNode
from saycan_planner.ros.safety.supervisor import Supervisor

ANSWER_TIMEOUT_S = 10.0


def serve_emergency_stop(node: SayCanNode, supervisor: Supervisor) -> None:
    """Connect the button's topic and the set and reset services to the supervisor."""

    def on_set(*_: object) -> Trigger.Response:
        supervisor.latch()
        return Trigger.Response(success=True, message="the emergency stop is on")

    def on_reset(*_: object) -> Trigger.Response:
        if supervisor.reset():
            return Trigger.Response(success=True, message="the emergency stop is off")
        return Trigger.Response(message=f"the last message on {topic} was true; release the button")

    topic = node.resolve_topic_name(node.robot.topics.emergency_stop)
    # No single QoS matches every publisher, is reliable, and gets a press from before our start.
    for qos in (NEWEST_ONLY, QUEUED, LATCHED):
        node.create_subscription(Bool, topic, lambda m: supervisor.emergency_stop(m.data), qos)
    node.create_service(Trigger, names.SET_EMERGENCY_STOP, on_set)
    node.create_service(Trigger, names.RESET_EMERGENCY_STOP, on_reset)


def switch_emergency_stop(node: Node, on: bool) -> str:
    """Set or reset the stop, and return the gate's message.

    Raises SayCanError if the gate refuses or does not answer. The node must spin in another thread.
    """
    service = names.SET_EMERGENCY_STOP if on else names.RESET_EMERGENCY_STOP
    client = node.create_client(Trigger, service)
    reply = call_service(node, client, Trigger.Request(), ANSWER_TIMEOUT_S)
    if not reply.success:
        raise SayCanError(reply.message)
    return reply.message
