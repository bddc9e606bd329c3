"""Matches a bag's topics to those that the robot profile names, in any namespace."""

from collections.abc import Mapping

from saycan_planner.core.errors import InputError
from saycan_planner.robot.profile import RobotProfile

INSTRUCTION_TOPIC = "instruction"
_REQUIRED = ("camera", "joints")
_TYPES = {
    "camera": ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage"),
    "joints": ("sensor_msgs/msg/JointState",),
    "tf": ("tf2_msgs/msg/TFMessage",),
    "tf_static": ("tf2_msgs/msg/TFMessage",),
    "description": ("std_msgs/msg/String",),
    "instruction": ("std_msgs/msg/String",),
}


def find_topics(recorded: Mapping[str, str], robot: RobotProfile) -> dict[str, str]:
    """Return the topic for each role. `recorded` maps the bag's topics to their message types.

    Raises InputError if the camera or the joint states are missing, a type is wrong, or several
    robots match.
    """
    names = {
        # image_transport offers the compressed images beside the raw ones.
        "camera": (robot.camera.image, f"{robot.camera.image}/compressed"),
        "joints": (robot.topics.joint_states,),
        "tf": (robot.topics.tf,),
        "tf_static": (robot.topics.tf_static,),
        "description": (robot.topics.description,),
        "instruction": (INSTRUCTION_TOPIC, f"/{INSTRUCTION_TOPIC}"),
    }
    namespaces = {
        topic[:at] for topic in recorded for at, character in enumerate(topic) if character == "/"
    }
    choices = [
        _topics_in_namespace(namespace, names, recorded) for namespace in sorted(namespaces | {""})
    ]
    complete = [found for found in choices if found.keys() >= set(_REQUIRED)]
    if not complete:
        nearest = max(choices, key=lambda found: len(found.keys() & _REQUIRED))
        role = next(role for role in _REQUIRED if role not in nearest)
        same_type = ", ".join(topic for topic, kind in recorded.items() if kind in _TYPES[role])
        raise InputError(
            f"no messages on '{names[role][0]}'; of that type it has: {same_type or 'none'}"
        )
    if len(robots := {" and ".join(found[role] for role in _REQUIRED) for found in complete}) > 1:
        raise InputError(
            f"several robots were recorded; name one's topics in full in the profile: {min(robots)}"
        )
    found = max(complete, key=len)
    for role, topic in found.items():
        if recorded[topic] not in _TYPES[role]:
            raise InputError(f"{topic} is a {recorded[topic]}, not a {_TYPES[role][0]}")
    return found


def _topics_in_namespace(
    namespace: str, names: Mapping[str, tuple[str, ...]], recorded: Mapping[str, str]
) -> dict[str, str]:
    found: dict[str, str] = {}
    for role, choices in names.items():
        for name in choices:
            if (topic := name if name.startswith("/") else f"{namespace}/{name}") in recorded:
                found.setdefault(role, topic)
    return found
