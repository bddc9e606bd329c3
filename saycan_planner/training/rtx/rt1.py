"""Training RT-1-X on a mixture."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor

from saycan_planner.language.devices import mixed_precision
from saycan_planner.language.download import model_folder
from saycan_planner.policies.rtx.config import RESNET_MODEL, Rt1Shape, read_rt1_shape
from saycan_planner.policies.rtx.rt1 import Rt1Network
from saycan_planner.policies.rtx.tokens import BINS
from saycan_planner.training.augmentation import augment_image
from saycan_planner.training.fitting import Objective, Schedule
from saycan_planner.training.resuming import RunState
from saycan_planner.training.rtx.early_stopping import BestWeights
from saycan_planner.training.rtx.frame_store import FrameStore
from saycan_planner.training.rtx.job import TrainingJob, file_digest, sample_stores

_SMOOTHING_BINS = 4.0
_DISTANCE_WEIGHT = 20.0
_HELD_OUT_BATCHES = 16


def train_rt1(job: TrainingJob, start: Rt1Shape | Path) -> None:
    """Train a new network of this shape from ImageNet weights, or continue from a checkpoint."""
    torch.manual_seed(job.schedule.seed)
    network = rt1_from(start)
    stores = rt1_stores(job, network)
    network, run = fit_rt1(job, network, stores, start)
    if job.context.is_leader:
        job.finish(network, network.shape, stores, [run])


def rt1_from(start: Rt1Shape | Path) -> Rt1Network:
    network = _from_imagenet(start) if isinstance(start, Rt1Shape) else _from_checkpoint(start)
    network.encoder.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    return network.train()


def rt1_stores(job: TrainingJob, network: Rt1Network, trains: bool = True) -> list[FrameStore]:
    shape = network.shape
    key = repr((RESNET_MODEL, shape.image, shape.frozen, shape.stages))
    return job.stores(network, key, augments=trains and shape.frozen)


def fit_rt1(
    job: TrainingJob, network: Rt1Network, stores: Sequence[FrameStore], start: Rt1Shape | Path
) -> tuple[Rt1Network, RunState]:
    """Return the network as it did best on the held-out episodes, and the run to discard."""
    objective = Rt1Objective(network, stores, job.schedule)
    if isinstance(start, Rt1Shape):
        network.standardise_on(objective.embeddings)
    run = job.fit(objective, network.shape, stores, file_digest(start))
    return objective.best.network, run


def _from_imagenet(shape: Rt1Shape) -> Rt1Network:
    network = Rt1Network(shape)
    weights = load_file(model_folder(RESNET_MODEL) / "model.safetensors")
    resnet = network.encoder.resnet
    resnet.load_state_dict({name: weights[_timm_name(name)] for name in resnet.state_dict()})
    return network


def _timm_name(name: str) -> str:
    *path, layer, tensor = name.split(".")
    kind, shortcut = ("conv", 0) if layer == "convolution" else ("bn", 1)
    if path[0] == "embedder":
        return f"{kind}1.{tensor}"
    _, _, stage, _, block, branch, *index = path
    part = f"downsample.{shortcut}" if branch == "shortcut" else f"{kind}{int(index[0]) + 1}"
    return f"layer{int(stage) + 1}.{block}.{part}.{tensor}"


def _from_checkpoint(path: Path) -> Rt1Network:
    network = Rt1Network(read_rt1_shape(path))
    network.load(path)
    return network


class Rt1Objective(Objective):
    """Draws clips as long as the network's history, and predicts the action at every step."""

    def __init__(
        self, network: Rt1Network, stores: Sequence[FrameStore], schedule: Schedule
    ) -> None:
        super().__init__()
        self.network, self._stores, self._batch = network, stores, schedule.batch
        self.best = BestWeights(network, schedule.steps)
        texts = sorted({text for store in stores for text in store.instructions})
        self._rows = {text: row for row, text in enumerate(texts)}
        self.embeddings = network.embeddings(texts).clone()

    def forward(self, random: np.random.Generator) -> dict[str, Tensor]:
        torch.manual_seed(int(random.integers(2**62)))
        return self._losses(self._stores, random)

    def after_step(self) -> None:
        self.best.after_step(self.network, self._held_out_loss)

    def _held_out_loss(self) -> float:
        """The distance follows the median that is carried out. Cross-entropy rises much sooner."""
        stores = [store for store in self._stores if len(store.held_out_steps)]
        random = np.random.default_rng(0)
        batches = range(_HELD_OUT_BATCHES if stores else 0)
        return sum(float(self._losses(stores, random)["distance"]) for _ in batches)

    def _losses(
        self, stores: Sequence[FrameStore], random: np.random.Generator
    ) -> dict[str, Tensor]:
        network, device = self.network, self.network.heads.device
        clips = (self._clip(s, random) for s in sample_stores(stores, self._batch, random))
        views, embeddings, tokens, mask = (
            torch.stack(part).to(device) for part in zip(*clips, strict=True)
        )
        with mixed_precision(device):
            frames = network.frame_tokens(views.flatten(0, 1), embeddings.flatten(0, 1))
            logits = network.logits(frames.unflatten(0, views.shape[:2]))
        return token_losses(logits[mask].float(), tokens[mask])

    def _clip(self, store: FrameStore, random: np.random.Generator) -> tuple[Tensor, ...]:
        length, trains = self.network.shape.history, self.network.training
        step = int(random.choice(store.trained_steps if trains else store.held_out_steps))
        episode = store.episode_at(step)
        start, end = store.starts[episode : episode + 2]
        first = max(start, min(step - random.integers(length), end - length))
        steps = np.arange(first, first + length)
        rows = steps.clip(max=end - 1)
        views = store.views[random.integers(len(store.views)) if trains else 0, rows]
        if trains and not self.network.shape.frozen:
            images = [augment_image(view, np.zeros((0, 2)), random)[0] for view in views.numpy()]
            views = torch.from_numpy(np.stack(images))
        embedding = self.embeddings[self._rows[store.instructions[episode]]].expand(length, -1)
        return views, embedding, torch.from_numpy(store.tokens[rows]), torch.from_numpy(steps < end)


def token_losses(
    logits: Tensor, tokens: Tensor, smoothing: float = _SMOOTHING_BINS
) -> dict[str, Tensor]:
    """Return the paper's cross-entropy with labels smoothed over nearby bins, and a CDF distance.

    Both teach the network that neighbouring bins are similar, so it needs less data.
    """
    gaps = torch.arange(BINS, device=logits.device) - tokens[..., None]
    soft_targets = (-(gaps / max(smoothing, 1e-3)).square() / 2).clamp(min=-30).softmax(-1)
    log_probabilities = logits.log_softmax(-1)
    cdf_error = log_probabilities.clamp(min=-30).exp().cumsum(-1) - (gaps >= 0).float()
    return {
        "tokens": -(soft_targets * log_probabilities).sum(-1).mean(),
        "distance": _DISTANCE_WEIGHT * cdf_error.square().mean(),
    }
