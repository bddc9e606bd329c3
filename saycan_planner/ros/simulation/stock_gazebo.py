"""Prints how a launch file starts the Gazebo and ros_gz_bridge of a ROS install, as JSON."""

import tempfile
import uuid
from pathlib import Path
from typing import Any

from saycan_planner.core.files import shipped_path
from saycan_planner.core.scene import DEFAULT_SCENE, load_scene
from saycan_planner.robot.layout import stage_scene
from saycan_planner.ros.bringup.launch_plan import answer_launch
from saycan_planner.sim.gazebo_model import write_world
from saycan_planner.sim.scatter import scatter_objects


def plan_stock_gazebo(scene: str) -> dict[str, Any]:
    """Write the scene's world into a new temporary folder, and return how to launch it."""
    room = stage_scene(load_scene(scene or DEFAULT_SCENE))
    folder = Path(tempfile.mkdtemp(prefix="saycan_gazebo_"))
    return {
        "world": str(write_world(room, scatter_objects(room, seed=0), folder)),
        "bridge": str(shipped_path("config/gazebo/bridge.yaml")),
        "environment": {"GZ_IP": "127.0.0.1", "GZ_PARTITION": uuid.uuid4().hex},
    }


if __name__ == "__main__":
    answer_launch(plan_stock_gazebo)
