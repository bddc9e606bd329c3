"""The configuration in a CLIPort checkpoint. Importing this does not import torch."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from saycan_planner.policies.weights_file import WeightsConfig, read_weights_config
from saycan_planner.robot.profile import RobotProfile


class CliportConfig(WeightsConfig):
    kind: Literal["cliport"] = "cliport"
    names: tuple[str, ...] = Field(min_length=1)  # of the objects and places that it has learnt

    def knows(self, name: str) -> bool:
        return name.lower() in self.names


def read_cliport_config(path: Path, robot: RobotProfile | None) -> CliportConfig:
    """Raises InputError for any other file, or one of another robot."""
    return read_weights_config(path, CliportConfig, "cliport", robot)
