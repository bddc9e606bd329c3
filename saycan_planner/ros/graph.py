"""Which nodes make up each world. The launch files and `saycan run` both start these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from saycan_planner.core.files import config_directory
from saycan_planner.core.text import one_of
from saycan_planner.ros import names

ROBOT, MUJOCO, SYMBOLIC = WORLDS = ("robot", "mujoco", "symbolic")
CONTROLLERS = ("navigate", "pick", "place")
# Each executable is the module of that name beside this one, and runs this class.
EXECUTABLES = {
    "planner": "PlannerNode",
    "value_function": "ValueFunctionNode",
    "skill_server": "SkillServerNode",
    "command_gate": "CommandGateNode",
    "mujoco_driver": "MujocoDriverNode",
    "symbolic_driver": "SymbolicDriverNode",
}
EXIT_WITH_STDIN = "--exit-with-stdin"


@dataclass(frozen=True)
class NodeDescription:
    executable: str
    name: str
    parameters: Mapping[str, Any] = field(default_factory=dict)
    remappings: Mapping[str, str] = field(default_factory=dict)


def checked_world(world: str) -> str:
    return one_of(WORLDS, "world", world)


def describe_graph(world: str, parameters: Mapping[str, Any]) -> list[NodeDescription]:
    """Every node gets the parameters, and takes those that it declares."""
    world = checked_world(world)
    shared = dict(parameters)
    remappings = {}
    if world == MUJOCO:
        shared = {"use_sim_time": True, "stage_scene": True} | shared
        remappings["/clock"] = names.CLOCK  # each namespace keeps its own time

    def node(executable: str, name: str = "", **own: Any) -> NodeDescription:
        return NodeDescription(executable, name or executable, shared | own, remappings)

    if world == SYMBOLIC:
        senses = {"cameras": [""], "use_robot_state": False}
        return [
            node("planner", "planner", perception_service=names.SIMULATED_PERCEPTION, **senses),
            node("value_function", value_service=names.SIMULATED_VALUES),
            node("symbolic_driver"),
        ]
    return [
        node("planner"),
        node("value_function"),
        *(node("skill_server", f"{name}_server", controller=name) for name in CONTROLLERS),
        node("command_gate"),
        *([node("mujoco_driver")] if world == MUJOCO else []),
    ]


def simulation_environment() -> dict[str, str]:
    """Keeps a simulation's traffic on this computer, with room for its images."""
    return {
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_STATIC_PEERS": "",
        "ROS_DISCOVERY_SERVER": "",
        "FASTRTPS_DEFAULT_PROFILES_FILE": str(config_directory() / "ros" / "fastdds.xml"),
    }
