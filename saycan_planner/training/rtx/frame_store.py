"""Caches a data set's preprocessed frames on disk, so that any step is read without decoding."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path

import numpy as np
import torch
from filelock import FileLock
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import save
from torch import Tensor

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import write_atomically
from saycan_planner.data.alignment import Demonstration
from saycan_planner.data.mixture import WeightedDataset
from saycan_planner.data.trajectory import OnDamage
from saycan_planner.language.devices import mixed_precision
from saycan_planner.policies.rtx.config import MAX_INSTRUCTIONS, TrainedDataset
from saycan_planner.policies.rtx.network import TokenNetwork
from saycan_planner.policies.rtx.tokens import ActionTokens, range_of
from saycan_planner.training.augmentation import augment_image

_FRAMES_PER_PASS, _HELD_OUT_PERIOD = 8, 10
_AUGMENTED_FRAMES, _MAX_COPIES = 12_000, 16  # up to which a small data set is copied
_DTYPES = {str(dtype): dtype for dtype in (torch.uint8, torch.bfloat16)}


@dataclass(frozen=True, eq=False)
class FrameStore:
    source: TrainedDataset
    digest: str  # of its actions and instructions
    views: Tensor  # (copy, step, ...), memory-mapped. All copies but the first are augmented
    tokens: ActionTokens
    starts: NDArray[np.int64]  # each episode's first step, then the total number of steps
    instructions: list[str]  # of each episode

    def episode_at(self, step: int) -> int:
        return int(np.searchsorted(self.starts, step, side="right")) - 1

    @cached_property
    def held_out_steps(self) -> NDArray[np.int64]:
        return np.flatnonzero(is_held_out(len(self.instructions)).repeat(np.diff(self.starts)))

    @cached_property
    def trained_steps(self) -> NDArray[np.int64]:
        return np.setdiff1d(np.arange(len(self.tokens)), self.held_out_steps)


def is_held_out(count: int) -> NDArray[np.bool_]:
    """Select every tenth of so many, so that a longer list holds out the same. Of few, the last."""
    period = max(min(count, _HELD_OUT_PERIOD), 2)
    return np.asarray(np.arange(count) % period == period - 1)


def open_store(
    dataset: WeightedDataset,
    network: TokenNetwork,
    preprocessing: str,
    cache: Path,
    on_damage: OnDamage,
    augments: bool,
) -> FrameStore:
    """Open the data set's store, filling it first unless it is cached.

    `preprocessing` identifies what `network.frozen_features` computes. It is in the cache key.
    With `augments`, a small data set gets augmented copies, since cached features cannot be.
    """
    files = [dataset.path] if dataset.path.is_file() else sorted(dataset.path.rglob("*"))
    state = [
        (str(f.resolve()), f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.is_file()
    ]
    key = repr(
        (state, dataset.alignment, dataset.split, dataset.max_episodes, preprocessing, augments)
    )
    index = cache / f"{hashlib.sha256(key.encode()).hexdigest()[:20]}.index"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(index.with_suffix(".lock")):  # the processes of one machine share it
            if not (index.exists() and index.with_suffix(".views").exists()):
                _fill(index, dataset, network, on_damage, _AUGMENTED_FRAMES * augments)
    except OSError as error:
        raise InputError(f"cannot keep frames in {cache}: {error.strerror}") from error
    return _load_store(index, dataset)


def _fill(
    index: Path, dataset: WeightedDataset, network: TokenNetwork, on_damage: OnDamage, wanted: int
) -> None:
    """Write the frames, and then augmented copies of all, as long as they stay within `wanted`."""
    actions, instructions, kept, steps = [], [], list[Demonstration](), 0
    index.unlink(missing_ok=True)
    with index.with_suffix(".views").open("wb") as file:
        for demonstration in dataset.demonstrations(on_damage):
            try:
                views = _views_of(demonstration, network)
            except InputError as error:
                on_damage(InputError(f"{demonstration.where}: {error}"))
                continue
            file.write(views.view(torch.uint8).numpy().data)
            actions.append(demonstration.actions)
            instructions.append(demonstration.instruction)
            steps += len(views)
            kept = [*kept, demonstration] if 2 * steps <= wanted else []
        if not actions:
            raise InputError(f"'{dataset.path}' has no episode to learn from")
        copies = max(1, min(wanted // steps, _MAX_COPIES))
        for copy, (number, demonstration) in product(range(1, copies), enumerate(kept)):
            file.write(
                _views_of(demonstration, network, (copy, number)).view(torch.uint8).numpy().data
            )
    arrays = {"actions": np.concatenate(actions), "starts": np.cumsum([0, *map(len, actions)])}
    metadata = {
        "instructions": instructions,
        "shape": (copies, steps, *views.shape[1:]),
        "dtype": str(views.dtype),
    }
    write_atomically(index, save(arrays, {"facts": json.dumps(metadata)}))


@torch.no_grad()
def _views_of(
    demonstration: Demonstration, network: TokenNetwork, seed: tuple[int, ...] = ()
) -> Tensor:
    """With a seed, all frames are augmented alike, as if the camera had been another."""
    frames, device, views = demonstration.frames, next(network.parameters()).device, []
    for start in range(0, len(frames), _FRAMES_PER_PASS):
        images = [
            frames.pixels(n) for n in range(start, min(start + _FRAMES_PER_PASS, len(frames)))
        ]
        if seed:
            images = [
                augment_image(each, np.zeros((0, 2)), np.random.default_rng(seed))[0]
                for each in images
            ]
        with mixed_precision(device):
            views.append(network.frozen_features(images).cpu())
    return torch.cat(views).contiguous()


def _load_store(index: Path, dataset: WeightedDataset) -> FrameStore:
    with safe_open(index, "np") as file:
        metadata = json.loads(file.metadata()["facts"])
        actions, starts = file.get_tensor("actions"), file.get_tensor("starts")
    shape, instructions = metadata["shape"], metadata["instructions"]
    views = torch.from_file(
        str(index.with_suffix(".views")),
        shared=True,
        size=int(np.prod(shape)),
        dtype=_DTYPES[metadata["dtype"]],
    )
    distinct = sorted(set(instructions))
    source = TrainedDataset(
        alignment=dataset.alignment,
        range=range_of(actions, dataset.alignment),
        weight=dataset.weight,
        episodes=len(instructions),
        instructions=tuple(distinct) if len(distinct) <= MAX_INSTRUCTIONS else None,
    )
    digest = hashlib.sha256(actions.tobytes() + json.dumps(instructions).encode()).hexdigest()
    return FrameStore(
        source, digest, views.view(shape), source.range.tokens(actions), starts, instructions
    )
