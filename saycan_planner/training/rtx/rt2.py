"""Co-fine-tuning a vision-language model into RT-2-X, on actions and visual questions."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from saycan_planner.core.errors import InputError
from saycan_planner.data.questions import VisualQuestion
from saycan_planner.language.devices import choose_precision
from saycan_planner.policies.rtx.config import Rt1Shape, Rt2Shape
from saycan_planner.policies.rtx.rt2 import Rt2Network
from saycan_planner.training.fitting import Objective, Schedule
from saycan_planner.training.rtx.job import TrainingJob, file_digest, sample_stores
from saycan_planner.training.rtx.rt1 import fit_rt1, rt1_from, rt1_stores, token_losses
from saycan_planner.training.rtx.rt2_data import Questions, Steps
from saycan_planner.training.rtx.rt2_metrics import action_metrics, question_metrics


@dataclass(frozen=True)
class Rt2Recipe:
    """The vision adapter is an RT-1-X checkpoint, or is first trained by `adapter_schedule`."""

    adapter: Rt1Shape | Path
    adapter_schedule: Schedule | None = None
    questions: Sequence[VisualQuestion] = ()
    question_share: float = 1 / 3  # of each batch


def train_rt2(job: TrainingJob, shape: Rt2Shape, recipe: Rt2Recipe) -> dict[str, Any]:
    """Train and save the model. Returns metrics on held-out data; {} except on the leader.

    Raises InputError if a data set has fewer than two episodes.
    """
    torch.manual_seed(job.schedule.seed)
    adapter, runs = rt1_from(recipe.adapter), []
    shape = shape.model_copy(update={"adapter": adapter.shape})
    network = Rt2Network(shape, choose_precision("auto", job.context.device))
    questions = (
        Questions(network.to(job.context.device), recipe.questions) if recipe.questions else None
    )
    adapters = rt1_stores(job, adapter, trains=bool(recipe.adapter_schedule))
    if few := [store.source.alignment.name for store in adapters if store.source.episodes < 2]:
        raise InputError(f"'{few[0]}' needs a second episode, since one is held out")
    if schedule := recipe.adapter_schedule:
        first = replace(job, schedule=schedule, out=job.out.with_name(f"{job.out.name}.adapter"))
        adapter, run = fit_rt1(first, adapter, adapters, recipe.adapter)
        runs, report = [run], job.report
        job = replace(job, report=lambda step, loss: report(schedule.steps + step, loss))
    network.adapter.load_state_dict(adapter.state_dict())
    stores = job.stores(network, repr((shape.model, shape.image)))
    datasets = [Steps.of(network, *pair) for pair in zip(stores, adapters, strict=True)]
    asked = min(round(recipe.question_share * job.schedule.batch), job.schedule.batch - 1)
    objective = Rt2Objective(network, datasets, questions, job.schedule.batch, asked)
    texts = [row.model_dump_json() for row in recipe.questions]
    origin = (
        file_digest(recipe.adapter),
        repr(schedule),
        asked,
        hashlib.sha256(repr(texts).encode()).hexdigest(),
    )
    runs.append(job.fit(objective, shape, stores, repr(origin)))
    if not job.context.is_leader:
        return {}
    job.finish(network, shape, stores, runs)
    return action_metrics(network, datasets) | (
        question_metrics(network, questions) if questions else {}
    )


class Rt2Objective(Objective):
    """Of each batch, `asked` examples are questions if there are any, and the rest are steps."""

    def __init__(
        self,
        network: Rt2Network,
        datasets: Sequence[Steps],
        questions: Questions | None,
        batch: int,
        asked: int,
    ) -> None:
        super().__init__()
        self.network, self._datasets = network, {steps.store: steps for steps in datasets}
        self._questions, self._batch, self._asked = questions, batch, asked if questions else 0

    def state_dict(self, *arguments: Any, **options: Any) -> Any:
        """Return only the trained parameters, to keep the frozen model out of checkpoints."""
        return {name: each for name, each in self.named_parameters() if each.requires_grad}

    def forward(self, random: np.random.Generator) -> dict[str, Tensor]:
        stores = sample_stores([*self._datasets], self._batch - self._asked, random)
        steps = [(store, int(random.choice(store.trained_steps))) for store in stores]
        prompts = [self._datasets[store].prompt(self.network, step) for store, step in steps]
        logits = self.network.action_logits(prompts)
        tokens = torch.from_numpy(np.stack([store.tokens[step] for store, step in steps]))
        losses = token_losses(logits, tokens.to(logits.device), smoothing=0.0)
        if self._questions and self._asked:
            numbers = random.choice(self._questions.trained, self._asked).tolist()
            answers = self._questions.logits(self.network, numbers)
            guessed, due = map(torch.cat, zip(*answers, strict=True))
            losses["questions"] = cross_entropy(guessed, due)
        return losses
