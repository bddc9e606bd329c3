"""What all of our nodes share: a short lifecycle, described parameters and the scene."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, TypeVar

from rcl_interfaces.msg import ParameterDescriptor
from rclpy.clock import Clock, ClockType
from rclpy.exceptions import InvalidParameterTypeException
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import DEFAULT_SCENE, Scene, load_scene
from saycan_planner.policies.choice import SkillOptions
from saycan_planner.sim.layout import staged

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
# Best effort, so that it suits a sensor's publisher of either reliability.
NEWEST_ONLY = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
QUEUED = QoSProfile(depth=10)

_Value = TypeVar("_Value")


class SayCanNode(Node):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.wall_clock = Clock(clock_type=ClockType.STEADY_TIME)

    def start(self) -> None:
        """Slow preparation, on the thread that will then run the callbacks."""

    def stop(self) -> None:
        """Leave the robot at rest. Called from another thread while callbacks still run."""

    def setting(self, name: str, default: _Value, description: str) -> _Value:
        """Declare a parameter that is read once, at start."""
        descriptor = ParameterDescriptor(description=description, read_only=True)
        try:
            return self.declare_parameter(name, default, descriptor).value
        except InvalidParameterTypeException as error:
            raise InputError(f"the parameter '{name}' needs a value like {default!r}") from error

    def positive(self, name: str, default: float, description: str) -> float:
        if not (value := self.setting(name, default, description)) > 0:
            raise InputError(f"the parameter '{name}' must be above zero, not {value}")
        return value

    def names(self, name: str, default: list[str], description: str) -> list[str]:
        """A list in which [''] means none, since an empty list has no type in ROS."""
        return [entry for entry in self.setting(name, default, description) if entry]

    def settings(self, defaults: Any, descriptions: Mapping[str, str]) -> Any:
        """A dataclass like `defaults`, with a parameter for each field."""
        values = {
            name: self.setting(name, default, descriptions[name])
            for name, default in asdict(defaults).items()
        }
        return type(defaults)(**values)

    def skill_options(self, scene: Scene) -> SkillOptions:
        descriptions = {
            "policy": "A pick policy's file, classical, or auto for the shipped one",
            "value": "A value function's file, detector, rule, or auto for the shipped one",
            "any_robot": "Accept models that were trained for another robot",
        }
        options: SkillOptions = self.settings(SkillOptions(), descriptions)
        return options.settled(scene)

    def takes_compressed_images(self) -> bool:
        return self.setting(
            "compressed_images", False, "Read image_raw/compressed in place of image_raw"
        )

    def true_scene(self) -> Scene:
        """For simulators; every other node takes `believed_scene`."""
        scene = load_scene(self.setting("scene", DEFAULT_SCENE, "A scene file or a shipped name"))
        fill_in = self.setting(
            "stage_scene", False, "Give places that lack a pose the one that the simulator does"
        )
        return staged(scene) if fill_in else scene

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
