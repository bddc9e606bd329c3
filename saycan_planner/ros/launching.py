"""The graph as a launch_ros description. Needs a ROS install: the wheels have no launch."""

from typing import Any

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import config_directory
from saycan_planner.ros.graph import MUJOCO, ROBOT, SYMBOLIC, describe_graph, simulation_environment

_TEXT_PARAMETERS = {
    "scene": "A scene file, or the name of a shipped one",
    "model": "A Hugging Face name, a folder, or an OpenAI-compatible URL",
    "method": "How the model scores skills",
    "policy": "A pick policy's file, classical, or auto",
    "value": "A value function's file, detector, rule, or auto",
}
_TRUTH_VALUES = {"true": True, "false": False}


def launch_description(simulated: bool) -> LaunchDescription:
    """An argument left empty keeps the value of the parameter file, or else the node's default."""
    arguments = [
        DeclareLaunchArgument("namespace", default_value="", description="Of all nodes"),
        DeclareLaunchArgument(
            "params_file",
            default_value=str(config_directory() / "ros" / "parameters.yaml"),
            description="Parameters for all nodes",
        ),
        DeclareLaunchArgument(
            "use_sim_time", default_value="", description="true or false; true in MuJoCo if empty"
        ),
        *(
            DeclareLaunchArgument(name, default_value="", description=description)
            for name, description in _TEXT_PARAMETERS.items()
        ),
    ]
    if simulated:
        arguments.append(
            DeclareLaunchArgument(
                "world", default_value=MUJOCO, choices=[MUJOCO, SYMBOLIC], description="Simulator"
            )
        )
    return LaunchDescription([*arguments, OpaqueFunction(function=_nodes, args=[simulated])])


def _nodes(context: LaunchContext, simulated: bool) -> list[Node]:
    given = context.launch_configurations
    parameters: dict[str, Any] = {name: given[name] for name in _TEXT_PARAMETERS if given[name]}
    if sim_time := given["use_sim_time"].lower():
        if sim_time not in _TRUTH_VALUES:
            raise InputError(f"use_sim_time is true or false, not '{sim_time}'")
        parameters["use_sim_time"] = _TRUTH_VALUES[sim_time]
    return [
        Node(
            package="saycan_planner",
            executable=node.executable,
            name=node.name,
            namespace=given["namespace"] or None,
            parameters=[given["params_file"], dict(node.parameters)],
            remappings=list(node.remappings.items()),
            additional_env=simulation_environment() if simulated else None,
            on_exit=Shutdown(reason=f"{node.name} has ended"),
            output="screen",
        )
        for node in describe_graph(given["world"] if simulated else ROBOT, parameters)
    ]
