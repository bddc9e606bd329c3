"""Loads and runs a drawer policy."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import torch

from saycan_planner.core.files import shipped_path
from saycan_planner.policies.drawer import spaces
from saycan_planner.policies.drawer.network import DrawerNetwork
from saycan_planner.policies.weights_file import WeightsConfig, load_weights, read_weights_config
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.profile import RobotProfile


class DrawerConfig(WeightsConfig):
    kind: Literal["drawer"] = "drawer"


@dataclass(frozen=True)
class DrawerPolicy:
    network: DrawerNetwork
    config: DrawerConfig

    @torch.inference_mode()
    def condition(self, points: Array) -> Callable[[Array], Array]:
        """Take in the camera's points (N, 3), and return the function from a state to an action."""
        keypoints, _ = self.network.keypoints(torch.from_numpy(spaces.height_map(points))[None])

        @torch.inference_mode()
        def act(state: Array) -> Array:
            action = self.network.actions(keypoints, torch.tensor(state).float()[None, None])[0, 0]
            action[spaces.TERMINATE] = action[spaces.TERMINATE].sigmoid()
            return action.double().numpy()

        return act


def load_drawer_policy(path: Path | None, robot: RobotProfile | None) -> DrawerPolicy:
    """Load a file, or else the shipped policy. With None for `robot`, any robot's is accepted.

    Raises InputError if it is missing, damaged, of another kind or for another robot.
    """
    path = path or shipped_path("models/policies/drawer.safetensors")
    config = read_weights_config(path, DrawerConfig, "drawer", robot)
    return DrawerPolicy(load_weights(path, DrawerNetwork()), config)
