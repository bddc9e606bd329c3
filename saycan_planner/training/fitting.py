"""The training loop of the skill models: on one process, or on several through torchrun."""

import math
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, distributed, nn

from saycan_planner.core.errors import SayCanError
from saycan_planner.training.curves import Curves
from saycan_planner.training.resuming import RunState

STEPS_BETWEEN_CHECKPOINTS = 100
_WARM_UP_FRACTION = 0.03
ProgressCallback = Callable[[int, float], None]


@dataclass(frozen=True)
class Schedule:
    """The length, batch size, peak learning rate and seed of a training run."""

    steps: int
    batch: int  # for each process
    learning_rate: float
    seed: int = 0


@dataclass(frozen=True)
class DistributedContext:
    """This process's device and rank, and the number of processes."""

    device: torch.device
    rank: int = 0
    size: int = 1

    @property
    def is_leader(self) -> bool:
        """Only the leader reads and writes the run's files."""
        return self.rank == 0


@contextmanager
def distributed_context(device: torch.device) -> Iterator[DistributedContext]:
    """Join torchrun's process group for the block. Without torchrun, yield a single process."""
    if not distributed.is_torchelastic_launched():
        yield DistributedContext(device)
        return
    if device.type == "cuda":
        device = torch.device("cuda", int(os.environ["LOCAL_RANK"]))
        torch.cuda.set_device(device)
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    try:
        yield DistributedContext(device, distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()


class Objective(nn.Module):
    """A module whose `forward` takes a NumPy generator, draws a batch and returns named losses."""

    def after_step(self) -> None:
        """Update what has no gradient, such as a target network, after each optimizer step."""


def fit(
    objective: Objective,
    schedule: Schedule,
    context: DistributedContext,
    out: Path,
    settings: Mapping[str, Any],
    report: ProgressCallback,
) -> RunState:
    """Train with AdamW, resuming from the checkpoint beside `out` if there is one.

    Batches depend only on the seed, step and rank, so a resumed run ends like an uninterrupted one.
    The leader calls `report(step, loss)`. Raises SayCanError if the gradients are not finite.
    """
    trained = [p for p in objective.to(context.device).parameters() if p.requires_grad]
    optimizer = torch.optim.AdamW(trained, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    tensors = objective.state_dict(keep_vars=True)
    run = RunState(out, {**settings, **asdict(schedule)}, tensors, optimizer)
    done = _resume_all_ranks(run, context)
    curves = Curves(out, done) if context.is_leader else None
    model = nn.parallel.DistributedDataParallel(objective) if context.size > 1 else objective
    for step in range(done + 1, schedule.steps + 1):
        progress = (step - 1) / schedule.steps
        lr_scale = min(step / schedule.steps / _WARM_UP_FRACTION, 1.0, 1.5 * (1 - progress))
        optimizer.param_groups[0]["lr"] = schedule.learning_rate * lr_scale
        losses: dict[str, Tensor] = model(
            np.random.default_rng([schedule.seed, step, context.rank])
        )
        total = torch.stack(list(losses.values())).sum()
        total.backward()
        # The gradients are already synchronised, so every process stops at the same step.
        if not math.isfinite(nn.utils.clip_grad_norm_(trained, 5.0)):
            raise SayCanError(f"the loss is not finite at step {step}; lower the learning rate")
        optimizer.step()
        optimizer.zero_grad()
        objective.after_step()
        if curves:
            curves.add(step, {name: loss.item() for name, loss in losses.items()})
            if step % STEPS_BETWEEN_CHECKPOINTS == 0 or step == schedule.steps:
                curves.save()
                run.save(step)
            report(step, total.item())
    objective.eval()
    return run


def _resume_all_ranks(run: RunState, context: DistributedContext) -> int:
    """Resume on the leader and broadcast the optimizer state, as machines may share no disk.

    DistributedDataParallel broadcasts the weights.
    """
    done = run.resume() if context.is_leader else 0
    if context.size == 1:
        return done
    steps = torch.tensor(done, device=context.device)
    distributed.broadcast(steps, 0)
    for parameter in run.optimizer.param_groups[0]["params"] if steps else ():
        state = run.optimizer.state[parameter]
        state["step"] = steps.float()
        for part in ("exp_avg", "exp_avg_sq"):
            distributed.broadcast(state.setdefault(part, torch.zeros_like(parameter)), 0)
    return int(steps)
