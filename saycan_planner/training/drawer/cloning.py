"""Behavior cloning of the drawer policy."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from saycan_planner.core.errors import SayCanError
from saycan_planner.policies.drawer import spaces
from saycan_planner.policies.drawer.network import DrawerNetwork
from saycan_planner.policies.drawer.policy import DrawerConfig
from saycan_planner.policies.weights_file import save_weights
from saycan_planner.robot.embodiment import Embodiment
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.training.drawer.demonstrations import Demonstration
from saycan_planner.training.fitting import (
    DistributedContext,
    Objective,
    ProgressCallback,
    Schedule,
    fit,
)

_STEPS_PER_IMAGE = 64
_UNIT_M = 0.01  # an error of this size costs 1


class _Cloning(Objective):
    """The actions' losses, beside auxiliary ones for the keypoints."""

    def __init__(self, episodes: Sequence[Demonstration], batch: int) -> None:
        super().__init__()
        self.network, self._episodes, self._batch = DrawerNetwork(), episodes, batch

    def forward(self, random: np.random.Generator) -> dict[str, Tensor]:
        samples = (self._sample(random) for _ in range(self._batch))
        maps, true_points, states, wanted = (
            torch.tensor(np.array(part), dtype=torch.float32) for part in zip(*samples, strict=True)
        )
        keypoints, logits = self.network.keypoints(maps)
        cells = torch.cdist(true_points[..., :2], self.network.cells[None, :, :2]).argmin(-1)
        actions = self.network.actions(keypoints.detach(), states)
        return {
            "heat map": functional.cross_entropy(logits.flatten(0, 1), cells.flatten()),
            "keypoints": functional.l1_loss(keypoints, true_points) / _UNIT_M,
            "move": functional.l1_loss(actions[..., spaces.MOVE], wanted[..., spaces.MOVE])
            / _UNIT_M,
            "terminate": functional.binary_cross_entropy_with_logits(
                actions[..., spaces.TERMINATE], wanted[..., spaces.TERMINATE]
            ),
        }

    def _sample(self, random: np.random.Generator) -> tuple[np.ndarray, ...]:
        episode = self._episodes[int(random.integers(len(self._episodes)))]
        view = random.integers(len(episode.shifts))
        steps = random.integers(len(episode.states), size=_STEPS_PER_IMAGE)
        states, shift = episode.states[steps], episode.shifts[view]
        states[:, spaces.POSITION] += shift
        return episode.height_maps[view], episode.keypoints + shift, states, episode.actions[steps]


def train_drawer_policy(
    episodes: Sequence[Demonstration], schedule: Schedule, out: Path, report: ProgressCallback
) -> None:
    """Train on the CPU, and write the policy to `out`. Raises SayCanError."""
    if not episodes:
        raise SayCanError("no demonstration succeeded; collect more episodes")
    torch.manual_seed(schedule.seed)
    cloning, context = _Cloning(episodes, schedule.batch), DistributedContext(torch.device("cpu"))
    run = fit(cloning, schedule, context, out, {"drawer episodes": len(episodes)}, report)
    save_weights(out, cloning.network, DrawerConfig(robot=Embodiment.of(simulated_robot())))
    run.discard()
