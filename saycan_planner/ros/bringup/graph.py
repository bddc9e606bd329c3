"""Lists the nodes of each world. The launch files and `saycan run` both start these nodes."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import shipped_path
from saycan_planner.core.scene import load_scene
from saycan_planner.core.text import one_of
from saycan_planner.robot.layout import stage_scene
from saycan_planner.robot.profile import SIMULATED_ROBOT, RobotProfile, load_robot
from saycan_planner.robot.rehearsal import load_rehearsed_robot
from saycan_planner.robot.servers import our_servers
from saycan_planner.ros import names

ROBOT, MUJOCO, GAZEBO, SYMBOLIC = WORLDS = ("robot", "mujoco", "gazebo", "symbolic")
# For each executable, its node's class as `module:class` under `saycan_planner.ros`.
EXECUTABLES = {
    "planner": "planning.planner:PlannerNode",
    "value_function": "planning.value_function:ValueFunctionNode",
    "perception": "sensing.perception_node:PerceptionNode",
    "skill_server": "execution.skill_server:SkillServerNode",
    "policy_server": "execution.policy_server:PolicyServerNode",
    "command_gate": "safety.command_gate:CommandGateNode",
    "visualizer": "visualization.visualizer:VisualizerNode",
    "console": "console.node:ConsoleNode",
    "robot_driver": "drivers.robot_driver:RobotDriverNode",
    "state_publisher": "simulation.state_publisher:StatePublisherNode",
    "mujoco_driver": "simulation.mujoco_driver:MujocoDriverNode",
    "rehearsal_driver": "simulation.rehearsal_driver:RehearsalDriverNode",
    "gazebo_driver": "simulation.gazebo_driver:GazeboDriverNode",
    "symbolic_driver": "simulation.symbolic_driver:SymbolicDriverNode",
}
EXIT_WITH_STDIN = "--exit-with-stdin"
# The policy services outside the simulation's domain. The command reads this, not a node.
RELAYED_SERVICES = "relayed_services"
_SIMULATION_PARAMETERS = {
    "use_sim_time": True,
    "stage_scene": True,
    "perception_camera": names.STILL_CAMERA,
}
# In lockstep, time advances slowly while the robot has no command, and both cameras are slow.
_LOCKSTEP_PARAMETERS = {"clock_timeout": 2.0, "state_timeout": 1.0, "camera_timeout": 1.0}
# Gazebo and the model together saturate two cores, so nodes often wait for CPU time.
_BUSY_TIMEOUTS = {"pause_timeout": 10.0} | {
    f"{kind}_timeout": 1.0 for kind in ("clock", "state", "camera", "heartbeat", "watchdog")
}
_GAZEBO_PARAMETERS = {"robot": SIMULATED_ROBOT} | _BUSY_TIMEOUTS
_REHEARSAL_PARAMETERS = {"rehearsal": True, "perception_camera": names.CAMERA} | _BUSY_TIMEOUTS


@dataclass(frozen=True)
class NodeDescription:
    """A node to start. `executable` is a key of EXECUTABLES, or else `module:class`."""

    executable: str
    name: str
    parameters: Mapping[str, Any] = field(default_factory=dict)
    remappings: Mapping[str, str] = field(default_factory=dict)


def checked_world(world: str) -> str:
    """Return the name of a known world, or raise InputError."""
    return one_of(WORLDS, "world", world)


def describe_graph(
    world: str, parameters: Mapping[str, Any], visualized: bool = False
) -> list[NodeDescription]:
    """Return the nodes of a world. Each gets all parameters, and uses those that it declares."""
    world, shared = checked_world(world), dict(parameters)
    rehearses = world == MUJOCO and bool(shared.get("robot")) and shared.get("rehearsal", True)
    if rehearses:
        shared = _SIMULATION_PARAMETERS | _REHEARSAL_PARAMETERS | shared
    elif world == MUJOCO:
        shared = (
            _SIMULATION_PARAMETERS
            | (_LOCKSTEP_PARAMETERS if shared.get("lockstep", True) else {})
            | shared
        )
    elif world == GAZEBO:
        # Under launch, all nodes share one CPU time slice and cannot keep up with real time.
        cpu_limited = visualized and (os.cpu_count() or 1) < 4
        shared = (
            _SIMULATION_PARAMETERS
            | _GAZEBO_PARAMETERS
            | {"gazebo_speed": 0.5 if cpu_limited else 1.0}
            | shared
        )
    # Each simulated robot has its own clock topic.
    clock = {"/clock": names.CLOCK} if world in (MUJOCO, GAZEBO) else {}
    profile = shared.get("robot")
    robot = (load_rehearsed_robot if rehearses else load_robot)(profile or SIMULATED_ROBOT)
    sensor_topics = _remappings(robot) if profile else {}

    def node(executable: str, name: str = "", **own: Any) -> NodeDescription:
        return NodeDescription(executable, name or executable, shared | own, clock | sensor_topics)

    def driver(executable: str) -> NodeDescription:
        return NodeDescription(executable, executable, shared, clock)

    no_sensors = {"cameras": [""], "use_robot_state": False, "use_command_gate": False}
    if world == SYMBOLIC:
        nodes = [
            node("planner", "planner", perception_service=names.SIMULATED_PERCEPTION, **no_sensors),
            node("value_function", value_service=names.SIMULATED_VALUES),
        ]
    else:
        servers = _skill_servers(shared, robot)
        nodes = [
            node("planner"),
            node("value_function"),
            *(node("skill_server", f"{c}_server", controller=c) for c in servers),
            node("command_gate"),
        ]
        if shared.get("perception", True) and robot.camera.depth:
            nodes.append(node("perception"))
    wanted = {
        "rehearsal_driver" if rehearses else f"{world}_driver": world != ROBOT,
        "robot_driver": profile,
        "state_publisher": world == GAZEBO or rehearses or (world == MUJOCO and visualized),
    }
    nodes += [driver(executable) for executable, needed in wanted.items() if needed]
    if shared.get("console"):
        nodes.append(node("console", "console", **(no_sensors if world == SYMBOLIC else {})))
    return nodes + [node("visualizer")] * visualized


def _skill_servers(parameters: Mapping[str, Any], robot: RobotProfile) -> list[str]:
    try:
        scene = load_scene(parameters["scene"]) if parameters.get("scene") else robot.room
        return our_servers(robot, stage_scene(scene) if parameters.get("stage_scene") else scene)
    except InputError:  # the nodes report that, unless a parameter file gives them another scene
        return robot.built_in_servers


def _remappings(robot: RobotProfile) -> dict[str, str]:
    camera = robot.camera
    optional = {
        names.depth(names.CAMERA): camera.depth,
        names.PLAN: robot.base.nav2 and names.PLAN_BESIDE_NAV2,
    }
    return {
        names.ODOMETRY: names.LOCALISED,
        names.JOINT_STATES: robot.topics.joint_states,
        names.image(names.CAMERA, camera.compressed): camera.image,
        names.camera_info(names.CAMERA): camera.info,
    } | {ours: theirs for ours, theirs in optional.items() if theirs}


def robot_environment() -> dict[str, str]:
    """Return the variable that selects our Fast DDS profile for a real robot."""
    return {"FASTRTPS_DEFAULT_PROFILES_FILE": str(shipped_path("config/ros/fastdds_robot.xml"))}


def simulation_environment() -> dict[str, str]:
    """Return variables that keep DDS traffic on this computer and size its buffers for images."""
    return {
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_STATIC_PEERS": "",
        "ROS_DISCOVERY_SERVER": "",
        "FASTRTPS_DEFAULT_PROFILES_FILE": str(shipped_path("config/ros/fastdds.xml")),
    }
