"""Behavior cloning of the pick and place maps."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from scipy.spatial import KDTree
from torch import Tensor
from torch.nn import functional

from saycan_planner.language.devices import mixed_precision
from saycan_planner.perception.overhead.view import CELL_M, cell_spots
from saycan_planner.policies.cliport.checkpoints import CliportConfig
from saycan_planner.policies.cliport.network import CliportNetwork
from saycan_planner.policies.weights_file import save_weights
from saycan_planner.robot.embodiment import Embodiment
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.skills.pick_place import name_embeddings
from saycan_planner.training.cliport.demonstrations import Demonstration
from saycan_planner.training.fitting import (
    DistributedContext,
    Objective,
    ProgressCallback,
    Schedule,
    fit,
)

_SPREAD_M = 0.7 * CELL_M
_HELD_SHARE, _NO_SEMANTICS_SHARE = 0.1, 0.3


class _Cloning(Objective):
    def __init__(self, scenes: Sequence[Demonstration], batch: int) -> None:
        super().__init__()
        self.network, self._scenes, self._batch = CliportNetwork(), scenes, batch
        self.names = sorted({name for scene in scenes for name in (*scene.picks, *scene.places)})
        embeddings = torch.from_numpy(name_embeddings(self.names))
        self.network.standardise_on(embeddings)
        self._embeddings, self._spots = dict(zip(self.names, embeddings, strict=True)), cell_spots()

    def forward(self, random: np.random.Generator) -> dict[str, Tensor]:
        device, network = self.network.word_mean.device, self.network
        *tensors, cells = zip(*(self._sample(random) for _ in range(self._batch)), strict=True)
        *inputs, items, targets, picks, places = (torch.stack(each).to(device) for each in tensors)
        with mixed_precision(device):
            maps = network.streams(*inputs)
            logits = network.pick_logits(maps, items), network.place_logits(maps, targets, [*cells])
        return {
            name: functional.cross_entropy(each.flatten(1).float(), wanted.flatten(1))
            for name, each, wanted in zip(("pick", "place"), logits, (picks, places), strict=True)
        }

    def _sample(self, random: np.random.Generator) -> tuple[object, ...]:
        scene = self._scenes[int(random.integers(len(self._scenes)))]
        item, target = (str(random.choice([*each])) for each in (scene.picks, scene.places))
        colours, heights, patches = (torch.from_numpy(each).float() for each in scene.inputs)
        # Or the network would tell the few scenes apart by these features, and learn them by heart.
        patches = patches * (random.random() > _NO_SEMANTICS_SHARE)
        spot, yaws = scene.picks[item]
        pick, place = self._heat_map(spot[None]), self._heat_map(scene.places[target])
        cell = divmod(int(pick.argmax()), pick.shape[1]) if random.random() > _HELD_SHARE else None
        names = self._embeddings[item], self._embeddings[target]
        return (
            colours,
            heights,
            patches,
            *names,
            torch.tensor(yaws / yaws.sum()).float()[:, None, None] * pick,
            place,
            cell,
        )

    def _heat_map(self, spots: Array) -> Tensor:
        distances, _ = KDTree(spots).query(self._spots, distance_upper_bound=4 * _SPREAD_M)
        weights = np.exp(-((distances / _SPREAD_M) ** 2) / 2)
        return torch.from_numpy(weights / weights.sum()).float()


def train_cliport(
    scenes: Sequence[Demonstration],
    schedule: Schedule,
    context: DistributedContext,
    out: Path,
    report: ProgressCallback,
) -> None:
    """Train, and write the policy to `out`. Raises SayCanError."""
    torch.manual_seed(schedule.seed)
    cloning = _Cloning(scenes, schedule.batch)
    cloning.network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    run = fit(cloning, schedule, context, out, {"tabletops": len(scenes)}, report)
    config = CliportConfig(robot=Embodiment.of(simulated_robot()), names=(*cloning.names,))
    save_weights(out, cloning.network, config)
    run.discard()
