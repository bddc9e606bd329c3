"""The training steps that RT-1-X and RT-2-X share."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from saycan_planner.data.mixture import WeightedDataset
from saycan_planner.data.trajectory import OnDamage, raise_damage
from saycan_planner.policies.rtx.config import Rt1Shape, Rt2Shape, RtxConfig
from saycan_planner.policies.rtx.network import TokenNetwork
from saycan_planner.training.fitting import (
    DistributedContext,
    Objective,
    ProgressCallback,
    Schedule,
    fit,
)
from saycan_planner.training.rtx.frame_store import FrameStore, open_store


@dataclass(frozen=True)
class TrainingJob:
    """The data, schedule and output path of one RT-X training run."""

    mixture: Sequence[WeightedDataset]
    schedule: Schedule
    context: DistributedContext
    out: Path
    report: ProgressCallback
    cache: Path | None = None  # by default the frames are kept beside `out` until the run ends
    on_damage: OnDamage = raise_damage

    @property
    def _cache_folder(self) -> Path:
        return self.cache or self.out.with_name(self.out.name + ".frames")

    def stores(self, network: TokenNetwork, preprocessing: str) -> list[FrameStore]:
        """Move the network to the device, and open a frame store for each data set."""
        network.to(self.context.device)
        return [
            open_store(dataset, network, preprocessing, self._cache_folder, self.on_damage)
            for dataset in self.mixture
        ]

    def run(
        self,
        objective: Objective,
        network: TokenNetwork,
        shape: Rt1Shape | Rt2Shape,
        stores: Sequence[FrameStore],
        origin: str = "",
    ) -> None:
        """Train the network. The leader then saves it and deletes the temporary files."""
        config = RtxConfig(shape=shape, sources=tuple(store.source for store in stores))
        digests = [store.digest for store in stores]
        settings = {"config": config.model_dump_json(), "data": digests, "start": origin}
        run = fit(objective, self.schedule, self.context, self.out, settings, self.report)
        if self.context.is_leader:
            network.save(self.out, config)
            run.discard()
            if not self.cache:
                shutil.rmtree(self._cache_folder)


def sample_stores(
    stores: Sequence[FrameStore], count: int, random: np.random.Generator
) -> list[FrameStore]:
    """Sample `count` stores by their mixture weights, regardless of their sizes."""
    weights = np.array([store.source.weight for store in stores])
    return [stores[n] for n in random.choice(len(stores), count, p=weights / weights.sum())]
