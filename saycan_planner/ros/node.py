"""What all of our nodes share: a short lifecycle, described parameters and the scene."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any, TypeVar

from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor
from rclpy.clock import Clock, ClockType
from rclpy.exceptions import InvalidParameterTypeException, InvalidParameterValueException
from rclpy.node import Node
from rclpy.publisher import Publisher, PublisherEventCallbacks
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.subscription import Subscription, SubscriptionEventCallbacks

from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import Scene, load_scene
from saycan_planner.robot.layout import stage_scene
from saycan_planner.robot.profile import SIMULATED_ROBOT, load_robot
from saycan_planner.skills.options import SkillOptions

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
# For a reader that must see every change, however short.
LATCHED_HISTORY = QoSProfile(depth=3, durability=DurabilityPolicy.TRANSIENT_LOCAL)
# Best effort, so that it suits a sensor's publisher of either reliability.
NEWEST_ONLY = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
# Arm, gripper and wheels may each have a publisher of their own.
JOINTS_QOS = QoSProfile(depth=5, reliability=ReliabilityPolicy.BEST_EFFORT)
QUEUED = QoSProfile(depth=10)

_LONGEST_S = 86400.0
_Value = TypeVar("_Value")
_Number = TypeVar("_Number", int, float)


class SayCanNode(Node):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.wall_clock = Clock(clock_type=ClockType.STEADY_TIME)
        profile = self.setting("robot", "", "A robot profile's file or shipped name, if any")
        self.has_profile = bool(profile)
        self.robot = load_robot(profile or SIMULATED_ROBOT)

    # rclpy's warnings of incompatible QoS nearly double the cost of every callback, and
    # `saycan doctor` reports the same.
    def create_publisher(self, *arguments: Any, **options: Any) -> Publisher:
        events = PublisherEventCallbacks(use_default_callbacks=False)
        return super().create_publisher(*arguments, **{"event_callbacks": events} | options)

    def create_subscription(self, *arguments: Any, **options: Any) -> Subscription:
        events = SubscriptionEventCallbacks(use_default_callbacks=False)
        return super().create_subscription(*arguments, **{"event_callbacks": events} | options)

    def start(self) -> None:
        """Slow preparation, on the thread that will then run the callbacks."""

    def stop(self) -> None:
        """Leave the robot at rest. Called from another thread while callbacks still run."""

    def setting(self, name: str, default: _Value, description: str) -> _Value:
        """Declare a parameter that is read once, at start."""
        return self._declared(name, default, ParameterDescriptor(description=description))

    def announce(self, name: str, value: str, description: str) -> None:
        """Declare a parameter that only reports something to clients."""
        descriptor = ParameterDescriptor(description=description, read_only=True)
        self.declare_parameter(name, value, descriptor, ignore_override=True)

    def number(
        self, name: str, default: _Number, description: str, low: float, high: float
    ) -> _Number:
        """A setting with a range. Where the default is a float, a whole number will do too."""
        descriptor = ParameterDescriptor(description=description)
        if isinstance(default, int):
            descriptor.integer_range = [IntegerRange(from_value=low, to_value=high)]
        else:
            bounds = FloatingPointRange(from_value=float(low), to_value=float(high))
            descriptor.floating_point_range, descriptor.dynamic_typing = [bounds], True
        with suppress(InvalidParameterValueException):
            value = self._declared(name, default, descriptor)
            if type(value) in (int, float) and low <= value <= high:
                return type(default)(value)
        raise InputError(f"the parameter '{name}' must be a number from {low:g} to {high:g}")

    def duration(self, name: str, default: float, description: str) -> float:
        return self.number(name, default, description, 0.01, _LONGEST_S)

    def timeout(self, kind: str, description: str) -> float:
        """One of the profile's `timeouts`, as the parameter `<kind>_timeout`."""
        default = getattr(self.robot.timeouts, kind)
        return self.number(f"{kind}_timeout", float(default), description, 0.01, 600.0)

    def _declared(self, name: str, default: Any, descriptor: ParameterDescriptor) -> Any:
        if self.has_parameter(name):
            return self.get_parameter(name).value
        descriptor.read_only = True
        try:
            return self.declare_parameter(name, default, descriptor).value
        except InvalidParameterTypeException as error:
            raise InputError(f"the parameter '{name}' needs a value like {default!r}") from error

    def names(self, name: str, default: list[str], description: str) -> list[str]:
        """A list in which [''] means none, since an empty list has no type in ROS."""
        return [entry for entry in self.setting(name, default, description) if entry]

    def settings(
        self,
        defaults: Any,
        descriptions: Mapping[str, str],
        ranges: Mapping[str, tuple[float, float]] | None = None,
    ) -> Any:
        """A dataclass like `defaults`, with a parameter for each field."""
        values = {
            name: self.number(name, default, descriptions[name], *ranges[name])
            if ranges and name in ranges
            else self.setting(name, default, descriptions[name])
            for name, default in asdict(defaults).items()
        }
        return type(defaults)(**values)

    def skill_options(self, scene: Scene) -> SkillOptions:
        """The launch files and `saycan run` pass these resolved. Else `auto` is resolved here."""
        return self.declare_skill_options().resolved(scene, self.robot, self.has_ground_truth)

    @property
    def has_ground_truth(self) -> bool:
        """Only MuJoCo's driver publishes true poses, and it needs no profile."""
        return not self.has_profile

    def declare_skill_options(self) -> SkillOptions:
        descriptions = {
            "policy": "FILE[#DATASET], a shipped name, service:NAME, detector, classical, or auto",
            "value": "A value function's file, detector, rule, or auto for the shipped one",
            "any_robot": "Accept models that were trained for another robot",
        }
        options: SkillOptions = self.settings(SkillOptions(), descriptions)
        return options

    def compressed_images(self) -> bool:
        description = "Read image_raw/compressed in place of image_raw"
        return self.setting("compressed_images", self.robot.camera.compressed, description)

    def max_sensor_age(self) -> float:
        return self.duration("max_sensor_age", 2.0, "ROS seconds after which a message is too old")

    def seed(self) -> int:
        return self.number("seed", 0, "Decides where on the furniture objects lie", 0, 2**63 - 1)

    def is_staged(self) -> bool:
        description = "The room is a simulator's, which also places what has no pose"
        return self.setting("stage_scene", False, description)

    def true_scene(self) -> Scene:
        """For simulators; every other node takes `believed_scene`."""
        name = self.setting("scene", "", "A scene file or a shipped name; else the profile's room")
        scene = load_scene(name) if name else self.robot.room
        return stage_scene(scene) if self.is_staged() else scene

    def believed_scene(self) -> Scene:
        return self.true_scene().as_believed()


def now_s(node: Node) -> float:
    """On the ROS clock."""
    return node.get_clock().now().nanoseconds * 1e-9


def use_one_thread() -> None:
    """For a small network: more threads only spin, and take the processor from other nodes."""
    import torch

    torch.set_num_threads(1)


def destroy(node: Node) -> None:
    """rclpy forgets a node's actions, which would keep its shared memory files on disk."""
    for action in list(node.waitables):
        action.destroy()
    node.destroy_node()
