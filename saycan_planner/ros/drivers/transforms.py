"""A minimal TF buffer. The ROS wheels have no tf2_ros, and control needs no history."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from geometry_msgs.msg import TransformStamped
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from tf2_msgs.msg import TFMessage

from saycan_planner.core.errors import SayCanError
from saycan_planner.robot.geometry import Array, as_matrix
from saycan_planner.robot.profile import Topics
from saycan_planner.robot.signals import Pose3D
from saycan_planner.ros.conversions.robot import seconds

STATIC = math.inf  # the stamp of a static transform
DYNAMIC_QOS = QoSProfile(depth=100, reliability=ReliabilityPolicy.BEST_EFFORT)
STATIC_QOS = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)


@dataclass
class _Edge:
    message: TransformStamped
    stamp: float

    @cached_property
    def matrix(self) -> Array:
        point, rotation = self.message.transform.translation, self.message.transform.rotation
        pose = Pose3D((point.x, point.y, point.z), (rotation.x, rotation.y, rotation.z, rotation.w))
        if not math.isfinite(sum(pose.position)) or not math.hypot(*pose.orientation) > 0.5:
            raise SayCanError(f"TF has no valid pose for '{self.message.child_frame_id}'")
        return as_matrix(pose)


class TransformBuffer:
    """Keeps the newest transform from each frame to its parent."""

    def __init__(self) -> None:
        self._parent_edges: dict[str, _Edge] = {}

    def listen(self, node: Node, topics: Topics) -> None:
        node.create_subscription(TFMessage, topics.tf, self.add, DYNAMIC_QOS)
        node.create_subscription(
            TFMessage, topics.tf_static, lambda message: self.add(message, True), STATIC_QOS
        )

    def add(self, message: TFMessage, static: bool = False) -> None:
        for each in message.transforms:
            stamp = STATIC if static else seconds(each.header.stamp)
            self._parent_edges[each.child_frame_id.lstrip("/")] = _Edge(each, stamp)

    def connects(self, frame: str, child: str) -> bool:
        return not self._ancestry(frame).keys().isdisjoint(self._ancestry(child))

    def lookup(self, frame: str, child: str) -> tuple[Array, float]:
        """Return the child's 4x4 pose in `frame`, and the oldest stamp in the chain.

        Raises SayCanError if the frames are not connected, or if a transform is invalid.
        """
        frame_paths, child_paths = self._ancestry(frame), self._ancestry(child)
        if (common := next((name for name in child_paths if name in frame_paths), None)) is None:
            raise SayCanError(f"TF does not connect '{frame}' with '{child}'")
        up, down = frame_paths[common], child_paths[common]
        stamp = min((edge.stamp for edge in up + down), default=STATIC)
        return np.linalg.inv(_product(up)) @ _product(down), stamp

    def _ancestry(self, frame: str) -> dict[str, list[_Edge]]:
        """Map the frame and each of its ancestors to the edges from there down to the frame."""
        paths: dict[str, list[_Edge]] = {}
        frame, path = frame.lstrip("/"), list[_Edge]()
        while frame not in paths:
            paths[frame] = path
            if edge := self._parent_edges.get(frame):
                frame, path = edge.message.header.frame_id.lstrip("/"), [edge, *path]
        return paths


def _product(edges: list[_Edge]) -> Array:
    matrix = np.eye(4)
    for edge in edges:
        matrix = matrix @ edge.matrix
    return matrix
