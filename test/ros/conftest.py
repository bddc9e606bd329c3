"""Real nodes in real processes, each test module in a ROS domain of its own."""

import os
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

from saycan_planner.core.files import write_atomically
from saycan_planner.ros.bringup.graph import describe_graph
from saycan_planner.ros.bringup.processes import Processes, private_domain
from saycan_planner.ros.clients.planner_client import spinning_node


@pytest.fixture(scope="session")
def small_model():
    from saycan_planner.language.download import model_folder

    name = "HuggingFaceTB/SmolLM2-360M-Instruct"
    model_folder(name)
    return name


@pytest.fixture(scope="module")
def domain():
    with private_domain():
        yield


@pytest.fixture(scope="module")
def node(domain):
    with spinning_node() as spinning:
        yield spinning


@pytest.fixture(scope="module")
def start_graph(domain, tmp_path_factory):
    @contextmanager
    def start(world, only=None, namespace="/", visualized=False, **parameters):
        usual = {"wait_timeout": 60.0, "pause_timeout": 60.0, "ask": False}
        nodes = describe_graph(world, usual | parameters, visualized)
        chosen = [each for each in nodes if only is None or each.name in only]
        with closing(Processes(chosen, tmp_path_factory.mktemp("nodes"), namespace)) as processes:
            yield processes

    return start


@pytest.fixture
def listen(node):
    """Gives the list into which a topic's messages fall."""
    subscriptions = []

    def subscribe(message_type, topic, qos=100):
        messages = []
        subscriptions.append(node.create_subscription(message_type, topic, messages.append, qos))
        return messages

    yield subscribe
    for subscription in subscriptions:
        node.executor.create_task(node.destroy_subscription, subscription)


# The fields of upstream's types that the drivers and the stand-in robot use.
GRIPPER_RESULT = "bool stalled\nbool reached_goal\n"
MINIMAL_INTERFACES = {
    "control_msgs": {
        "msg/GripperCommand.msg": "float64 position\nfloat64 max_effort\n",
        "action/GripperCommand.action": f"GripperCommand command\n---\n{GRIPPER_RESULT}---\n",
        "action/ParallelGripperCommand.action": (
            f"sensor_msgs/JointState command\n---\n{GRIPPER_RESULT}---\n"
        ),
    },
    "nav2_msgs": {
        "action/NavigateToPose.action": (
            "geometry_msgs/PoseStamped pose\n---\nuint16 error_code\nstring error_msg\n---\n"
        )
    },
    "moveit_msgs": {
        "srv/ServoCommandType.srv": "int8 TWIST=1\nint8 command_type\n---\nbool success\n"
    },
}


@pytest.fixture(scope="session")
def foreign_interfaces(tmp_path_factory):
    """The environment in which other processes find those packages: real ones, where installed."""
    prefix, cmake = tmp_path_factory.mktemp("interfaces"), Path(__file__).parents[2] / "cmake"
    tools = os.environ | {
        "AMENT_PREFIX_PATH": sys.prefix,
        "CMAKE_PREFIX_PATH": sys.prefix,
        "PATH": f"{sys.prefix}/bin:{os.environ['PATH']}",
    }
    for package, files in MINIMAL_INTERFACES.items():
        if find_spec(package):
            continue
        source = tmp_path_factory.mktemp(package)
        files = files | {
            "package.xml": (cmake / "tf2_msgs/package.xml")
            .read_text()
            .replace("tf2_msgs", package),
            "CMakeLists.txt": f"cmake_minimum_required(VERSION 3.21)\nproject({package})\n"
            f'include("{cmake}/interfaces.cmake")\n'
            "generate_interfaces(geometry_msgs sensor_msgs)\nament_package()\n",
        }
        for name, content in files.items():
            write_atomically(source / name, content.encode())
        configure = ["-B", "build", "-G", "Ninja", f"-DCMAKE_INSTALL_PREFIX={prefix}"]
        configure += ["-DBUILD_TESTING=OFF", f"-DPython3_EXECUTABLE={sys.executable}"]
        for arguments in (configure, ["--build", "build", "--target", "install"]):
            subprocess.run(["cmake", *arguments], cwd=source, env=tools, check=True)
    added = {"PYTHONPATH": [*prefix.glob("**/*-packages")], "LD_LIBRARY_PATH": [prefix / "lib"]}
    return {
        name: os.pathsep.join(filter(None, [*map(str, folders), os.environ.get(name)]))
        for name, folders in added.items()
    }


@pytest.fixture(scope="session")
def saycan():
    return shutil.which("saycan", path=f"{sys.prefix}/bin:{os.environ['PATH']}")
