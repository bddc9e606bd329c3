"""Runs a trained CLIPort on one overhead image."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from saycan_planner.policies.cliport.checkpoints import CliportConfig, read_cliport_config
from saycan_planner.policies.cliport.network import YAWS, CliportNetwork
from saycan_planner.policies.weights_file import load_weights
from saycan_planner.robot.profile import RobotProfile

Cell = tuple[int, int]


class PickAndPlace(NamedTuple):
    pick: Cell | None
    yaw: float  # of the hand at the pick, in the furniture's frame; it is 0 at the place
    place: Cell


@dataclass(frozen=True)
class CliportPolicy:
    network: CliportNetwork
    config: CliportConfig

    @torch.inference_mode()
    def act(
        self,
        inputs: tuple[NDArray[np.generic], ...],
        item: NDArray[np.float32] | None,
        target: NDArray[np.float32],
    ) -> PickAndPlace:
        """Take the inputs of `CliportNetwork.streams`, and the embeddings of two names.

        `item` is None if the hand already holds its load.
        """
        maps = self.network.streams(*(torch.tensor(each).float()[None] for each in inputs))
        pick, turn = None, 0
        if item is not None:
            logits = self.network.pick_logits(maps, torch.tensor(item)[None])[0]
            turn, row, column = map(int, np.unravel_index(int(logits.argmax()), logits.shape))
            pick = row, column
        logits = self.network.place_logits(maps, torch.tensor(target)[None], [pick])[0]
        row, column = map(int, np.unravel_index(int(logits.argmax()), logits.shape))
        return PickAndPlace(pick, turn * math.pi / YAWS, (row, column))


def load_cliport(path: Path, robot: RobotProfile | None) -> CliportPolicy:
    """With None for `robot`, any robot's file is accepted. Raises InputError."""
    config = read_cliport_config(path, robot)
    return CliportPolicy(load_weights(path, CliportNetwork()), config)
