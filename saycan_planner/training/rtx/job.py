"""The training steps that RT-1-X and RT-2-X share."""

import hashlib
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
from saycan_planner.training.resuming import RunState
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

    def stores(
        self, network: TokenNetwork, preprocessing: str, augments: bool = False
    ) -> list[FrameStore]:
        """Move the network to the device, and open a frame store for each data set."""
        network.to(self.context.device)
        return [
            open_store(
                dataset, network, preprocessing, self._cache_folder, self.on_damage, augments
            )
            for dataset in self.mixture
        ]

    def fit(
        self,
        objective: Objective,
        shape: Rt1Shape | Rt2Shape,
        stores: Sequence[FrameStore],
        origin: str,
    ) -> RunState:
        """Train, or resume a run that has the same data, shape and `origin`."""
        digests = [store.digest for store in stores]
        settings = {
            "config": _config(shape, stores).model_dump_json(),
            "data": digests,
            "start": origin,
        }
        return fit(objective, self.schedule, self.context, self.out, settings, self.report)

    def finish(
        self,
        network: TokenNetwork,
        shape: Rt1Shape | Rt2Shape,
        stores: Sequence[FrameStore],
        runs: Sequence[RunState],
    ) -> None:
        """Save the network and delete the temporary files. Only the leader calls this."""
        network.save(self.out, _config(shape, stores))
        for run in runs:
            run.discard()
        if not self.cache:
            shutil.rmtree(self._cache_folder)


def _config(shape: Rt1Shape | Rt2Shape, stores: Sequence[FrameStore]) -> RtxConfig:
    return RtxConfig(shape=shape, sources=tuple(store.source for store in stores))


def file_digest(start: Rt1Shape | Path) -> str:
    """Identify the checkpoint that training starts from; "" for a new network."""
    return hashlib.sha256(start.read_bytes()).hexdigest() if isinstance(start, Path) else ""


def sample_stores(
    stores: Sequence[FrameStore], count: int, random: np.random.Generator
) -> list[FrameStore]:
    """Sample `count` stores by their mixture weights, regardless of their sizes."""
    weights = np.array([store.source.weight for store in stores])
    return [stores[n] for n in random.choice(len(stores), count, p=weights / weights.sum())]
