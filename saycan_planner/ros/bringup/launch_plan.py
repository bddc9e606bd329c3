"""Prints the nodes that a launch file must start, as JSON. Unlike launch, it runs in our venv."""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.core.files import MAX_YAML_BYTES, locate, read_text, shipped_path, user_path
from saycan_planner.core.scene import load_scene
from saycan_planner.core.yaml_parser import parse_yaml
from saycan_planner.perception.options import TAUGHT_VARIABLE
from saycan_planner.robot.layout import stage_scene
from saycan_planner.robot.profile import SIMULATED_ROBOT, load_robot
from saycan_planner.ros import names
from saycan_planner.ros.bringup.graph import (
    GAZEBO,
    ROBOT,
    SYMBOLIC,
    checked_world,
    describe_graph,
    simulation_environment,
)
from saycan_planner.ros.safety.saved_state import STATE_VARIABLE, temporary_state_folder
from saycan_planner.ros.visualization.viewpoint import rviz_file_for
from saycan_planner.skills.options import SkillOptions

_SKILL_PARAMETERS = ("policy", "value", "any_robot", "perception", "robot", "scene")


def plan_launch(
    world: str, given: dict[str, Any], params_file: str, stock: bool, rviz: bool = False
) -> dict[str, Any]:
    """Return the nodes, environment and rviz settings. `given` holds the launch arguments."""
    file = user_path(params_file or shipped_path("config/ros/parameters.yaml"))
    for kind in given.keys() & {"robot", "scene"}:
        given = given | {kind: str(locate(given[kind], kind).resolve())}
    for name in given.keys() & {names.STATE, "phrases"}:
        given = given | {name: str(user_path(given[name]).absolute())}
    if "console_port" in given:
        if not given["console_port"].isdecimal():
            raise InputError(f"console_port is a number, not '{given['console_port']}'")
        given = given | {"console_port": int(given["console_port"])}
    robot = load_robot(given.get("robot", SIMULATED_ROBOT))
    scene = load_scene(given["scene"]) if "scene" in given else robot.room
    set_in_file = _parameter_names(file) - given.keys()
    # A parameter file may give each node other options, and each node then resolves its own.
    if checked_world(world) != SYMBOLIC and set_in_file.isdisjoint(_SKILL_PARAMETERS):
        chosen = {name: given[name] for name in given.keys() & {"policy", "value", "perception"}}
        room = scene if world == ROBOT else stage_scene(scene)
        given = given | asdict(SkillOptions(**chosen).resolved(room, robot))
    nodes = [asdict(node) for node in describe_graph(world, given, visualized=True)]
    for node in nodes:  # the user's file overrides the world's defaults
        node["parameters"] = {k: v for k, v in node["parameters"].items() if k not in set_in_file}
    plan: dict[str, Any] = {
        "params_file": str(file),
        "nodes": [node for node in nodes if not (stock and node["name"] == "gazebo_driver")],
        "environment": {},
    }
    if rviz:
        room = stage_scene(scene) if nodes[-1]["parameters"].get("stage_scene") else scene
        plan["rviz"] = {
            "arguments": ["-d", str(rviz_file_for(room)), "-f", robot.base.map_frame],
            "parameters": {"use_sim_time": nodes[-1]["parameters"].get("use_sim_time", False)},
            "remappings": nodes[-1]["remappings"]
            | {"/tf": robot.topics.tf, "/tf_static": robot.topics.tf_static}
            | {"robot_description": robot.topics.description},
        }
    if world != ROBOT:
        plan["environment"] = simulation_environment()
        plan["environment"][STATE_VARIABLE] = str(temporary_state_folder())
    if names.STATE in given:
        plan["environment"][TAUGHT_VARIABLE] = os.environ.get(TAUGHT_VARIABLE) or given[names.STATE]
    if world == GAZEBO:  # otherwise the model's threads busy-wait for a core
        plan["environment"]["OMP_WAIT_POLICY"] = "PASSIVE"
    return plan


def _parameter_names(params_file: Path) -> set[str]:
    def names_under(section: Any) -> set[str]:
        if not isinstance(section, dict):
            return set()
        return set(section.get("ros__parameters") or ()).union(*map(names_under, section.values()))

    text = read_text(params_file, MAX_YAML_BYTES)
    return names_under(parse_yaml(text, str(params_file), unique_keys=False))  # as ROS allows


def answer_launch(function: Callable[..., Any]) -> None:
    """Call `function` with the JSON arguments on standard input, and print its result as JSON."""
    try:
        print(json.dumps(function(**json.load(sys.stdin))))
    except SayCanError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    answer_launch(plan_launch)
