"""Fine-tuning a vision-language model into RT-2-X, and testing it on held-out episodes."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from saycan_planner.core.errors import InputError
from saycan_planner.language.devices import choose_precision
from saycan_planner.policies.rtx.config import Rt2Shape
from saycan_planner.policies.rtx.rt2 import Rt2Network
from saycan_planner.policies.rtx.tokens import BINS
from saycan_planner.robot.actions import DIMENSIONS
from saycan_planner.training.fitting import Objective
from saycan_planner.training.rtx.frame_store import FrameStore
from saycan_planner.training.rtx.job import TrainingJob, sample_stores

_HELD_OUT_FRACTION = 0.1
_MAX_TESTED_STEPS = 300  # of each data set
_TEACHER_FORCED_METRICS = ("next_token_accuracy", "loss", "loss_with_shuffled_images")


def train_rt2(job: TrainingJob, shape: Rt2Shape) -> dict[str, Any]:
    """Train and save the model. Returns metrics on held-out episodes; {} except on the leader.

    Raises InputError if a data set has fewer than two episodes.
    """
    torch.manual_seed(job.schedule.seed)
    network = Rt2Network(shape, choose_precision("auto", job.context.device))
    stores = job.stores(network, repr((shape.model, shape.image)))
    if few := [store.source.alignment.name for store in stores if store.source.episodes < 2]:
        raise InputError(f"'{few[0]}' needs a second episode, since the last is held out")
    job.run(Rt2Objective(network, stores, job.schedule.batch), network, shape, stores)
    return _held_out_metrics(network, stores) if job.context.is_leader else {}


def _first_held_out(store: FrameStore) -> int:
    return int(store.starts[-1 - max(1, round(store.source.episodes * _HELD_OUT_FRACTION))])


def _tested_steps(store: FrameStore) -> range:
    return range(_first_held_out(store), len(store.tokens))[:_MAX_TESTED_STEPS]


class Rt2Objective(Objective):
    def __init__(self, network: Rt2Network, stores: Sequence[FrameStore], batch: int) -> None:
        super().__init__()
        self.network, self._stores, self._batch = network, stores, batch

    def state_dict(self, *arguments: Any, **options: Any) -> Any:
        """Return only the trained parameters, to keep the frozen model out of checkpoints."""
        return {name: each for name, each in self.named_parameters() if each.requires_grad}

    def forward(self, random: np.random.Generator) -> dict[str, Tensor]:
        stores = sample_stores(self._stores, self._batch, random)
        steps = [(store, int(random.integers(_first_held_out(store)))) for store in stores]
        views = torch.stack([store.views[n] for store, n in steps])
        texts = [store.instructions[store.episode_at(n)] for store, n in steps]
        answers = torch.from_numpy(np.stack([store.tokens[n] for store, n in steps]))
        logits = self.network.logits(views, texts, answers)
        return {"tokens": torch.nn.functional.cross_entropy(logits.mT, answers.to(logits.device))}


def _held_out_metrics(network: Rt2Network, stores: Sequence[FrameStore]) -> dict[str, Any]:
    """Return token accuracies with free-running decoding, and teacher-forced metrics.

    The baseline predicts the most frequent token of each data set and dimension.
    """
    hits = np.array([row for store in stores for row in _correct_tokens(network, store)])
    model, baseline = hits.mean(0)
    teacher_forced = np.array(
        [row for store in stores for row in _teacher_forced(network, store)]
    ).mean(0)
    return {
        "held_out_steps": len(hits),
        "token_accuracy": float(model.mean()),
        "most_frequent_token": float(baseline.mean()),
        **dict(zip(_TEACHER_FORCED_METRICS, teacher_forced.tolist(), strict=True)),
        "by_dimension": {
            name: {"token_accuracy": float(accuracy), "most_frequent_token": float(most_frequent)}
            for name, accuracy, most_frequent in zip(DIMENSIONS, model, baseline, strict=True)
        },
    }


def _correct_tokens(network: Rt2Network, store: FrameStore) -> Iterator[tuple[Any, Any]]:
    first = _first_held_out(store)
    most_frequent = [
        np.bincount(column, minlength=BINS).argmax() for column in store.tokens[:first].T
    ]
    for step in _tested_steps(store):
        answer = network.answer(store.views[step], store.instructions[store.episode_at(step)])
        yield answer == store.tokens[step], most_frequent == store.tokens[step]


@torch.inference_mode()
def _teacher_forced(network: Rt2Network, store: FrameStore) -> Iterator[list[float]]:
    """Yield the teacher-forced accuracy and losses of each held-out step.

    The true earlier tokens alone may reveal the next, so a shuffled image serves as a control.
    """
    steps = _tested_steps(store)
    for step, other in zip(steps, np.random.default_rng(0).permutation(steps), strict=True):
        answer = torch.from_numpy(store.tokens[step])
        texts = [store.instructions[store.episode_at(step)]] * 2
        logits = network.logits(store.views[[step, int(other)]], texts, answer.expand(2, -1)).cpu()
        losses = [float(torch.nn.functional.cross_entropy(each, answer)) for each in logits]
        yield [float((logits[0].argmax(-1) == answer).float().mean()), *losses]
