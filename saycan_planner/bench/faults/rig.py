"""Runs a robot in MuJoCo and injects faults from outside, so that no node needs test hooks."""

import math
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import Odometry
from rclpy.node import Node
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import Image
from std_msgs.msg import Bool

from saycan_planner.ros import names
from saycan_planner.ros.bringup.graph import MUJOCO, describe_graph
from saycan_planner.ros.bringup.processes import NodeProcesses, private_domain
from saycan_planner.ros.clients.node_queries import await_nodes
from saycan_planner.ros.clients.planner_client import PlannerClient, spinning_node
from saycan_planner.ros.conversions.robot import base_pose_from, pose_from, seconds, twist_from
from saycan_planner.ros.node import QUEUED

START_TIMEOUT_S, DISCOVERY_S = 1800.0, 3.0
CAMERA = names.image(names.CAMERA)
_RELAYED = {names.CLOCK: Clock, names.ODOMETRY: Odometry, CAMERA: Image}
_STILL_SPEED, _STILL_TURN_RATE = 0.02, 0.05


class Instant(NamedTuple):
    wall_s: float
    simulated_s: float  # the stamp of the simulator's newest state


NEVER = Instant(math.inf, math.inf)


class MotionMonitor:
    """Tracks whether the base or the hand moves, from the simulator's own messages."""

    def __init__(self) -> None:
        self.base = Odometry()
        self.speed = self.hand_speed = 0.0
        self.still_since = self.now()  # the first sample without motion; NEVER while moving
        self._base_moves = False
        self._hand: PoseStamped | None = None

    def on_odometry(self, odometry: Odometry) -> None:
        self.base, twist = odometry, twist_from(odometry.twist.twist)
        self.speed = abs(twist.linear)
        self._base_moves = self.speed > _STILL_SPEED or abs(twist.angular) > _STILL_TURN_RATE
        self._update_still_since()

    def on_hand(self, hand: PoseStamped) -> None:
        if self._hand and (period := seconds(hand.header.stamp) - seconds(self._hand.header.stamp)):
            distance = math.dist(pose_from(hand.pose).position, pose_from(self._hand.pose).position)
            self.hand_speed = distance / period
        self._hand = hand
        self._update_still_since()

    def _update_still_since(self) -> None:
        moving = self._base_moves or self.hand_speed > _STILL_SPEED
        self.still_since = NEVER if moving else min(self.still_since, self.now())

    def now(self) -> Instant:
        return Instant(time.monotonic(), seconds(self.base.header.stamp))


class Rig:
    """A MuJoCo graph without lockstep, so that the robot keeps moving unless it is stopped."""

    def __init__(self, node: Node, parameters: Mapping[str, Any], folder: Path) -> None:
        self.node, self.motion = node, MotionMonitor()
        self.frozen: set[str] = set()
        self._last: dict[str, Any] = {}
        self._nodes = {n.name: n for n in describe_graph(MUJOCO, {"lockstep": False, **parameters})}
        source_topics = {topic: f"unrelayed/{topic}" for topic in _RELAYED}
        self._nodes["mujoco_driver"] = replace(
            self._nodes["mujoco_driver"], remappings=source_topics
        )
        for topic, kind in _RELAYED.items():
            relay = partial(self._relay, topic, node.create_publisher(kind, topic, QUEUED))
            node.create_subscription(kind, source_topics[topic], relay, QUEUED)
        node.create_subscription(PoseStamped, names.END_EFFECTOR_POSE, self.motion.on_hand, QUEUED)
        self._button = node.create_publisher(Bool, "emergency_stop", QUEUED)
        self.client = PlannerClient(node)
        self.processes = NodeProcesses([*self._nodes.values()], folder)

    def _relay(self, topic: str, publisher: Any, message: Any) -> None:
        """A frozen topic repeats its last message, as a hung driver may."""
        if topic == names.ODOMETRY:
            self.motion.on_odometry(message)
        if topic not in self.frozen:
            self._last[topic] = message
        publisher.publish(self._last[topic])

    def press_emergency_stop(self, pressed: bool) -> None:
        self._button.publish(Bool(data=pressed))

    def kill(self, name: str) -> None:
        self.processes.by_name[name].kill()

    def end(self, name: str) -> None:
        self.processes.by_name[name].terminate()
        self.processes.by_name[name].wait()

    def restore(self) -> None:
        """Unfreeze all topics, restart the nodes that have ended, and wait until all are ready."""
        self.frozen.clear()
        for name, process in list(self.processes.by_name.items()):
            if process.poll() is not None:
                self.processes.start(self._nodes[name])
        await_nodes(self.node, self._nodes, START_TIMEOUT_S, self.processes.check)
        time.sleep(DISCOVERY_S)

    @property
    def position(self) -> Any:
        return base_pose_from(self.motion.base)

    def close(self) -> None:
        self.processes.close()


@contextmanager
def running_rig(parameters: Mapping[str, Any], folder: Path) -> Iterator[Rig]:
    """Yield a rig whose nodes are ready, in a private ROS domain."""
    with ExitStack() as stack:
        stack.enter_context(private_domain())
        rig = stack.enter_context(
            closing(Rig(stack.enter_context(spinning_node()), parameters, folder))
        )
        rig.restore()
        yield rig
