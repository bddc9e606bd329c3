"""Training the goal adapter on generated rooms."""

import math
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from saycan_planner.core.errors import SayCanError
from saycan_planner.language.adapter import AdapterConfig, write_adapter
from saycan_planner.language.devices import choose_device, choose_precision
from saycan_planner.language.download import model_folder
from saycan_planner.language.pytorch.lora import attach
from saycan_planner.language.pytorch.network import load_network, load_tokens
from saycan_planner.training.language.batches import Batch, BatchGenerator
from saycan_planner.training.language.lora import tree_logits, upper_linear_layers
from saycan_planner.training.resuming import RunState

_WARM_UP_STEPS = 8
_STEPS_BETWEEN_CHECKPOINTS = 10


@dataclass(frozen=True)
class AdapterTrainingConfig:
    """The base model and the hyperparameters for training a LoRA adapter."""

    model: str
    steps: int
    seed: int = 0
    rank: int = 8
    learning_rate: float = 1e-3


def train_adapter(
    recipe: AdapterTrainingConfig, out: Path, report: Callable[[int, float], None]
) -> None:
    """Train on one generated room per step, and save the adapter to `out`.

    Resumes from the checkpoint beside `out`, if there is one. Calls `report(step, loss)`. Raises
    SayCanError if the loss is not finite.
    """
    torch.manual_seed(recipe.seed)
    device = choose_device("auto")
    dtype = choose_precision("auto", device)
    folder = model_folder(recipe.model)
    network = load_network(folder, device, dtype, packed=False)
    tokens, batches = load_tokens(folder), BatchGenerator(recipe.seed)
    config = AdapterConfig(
        model=recipe.model,
        rank=recipe.rank,
        layers=upper_linear_layers(network),
        goal_texts=batches.goal_texts,
    )
    parameters = attach(network, config)
    optimizer = torch.optim.AdamW(parameters.values(), betas=(0.9, 0.98), weight_decay=0.0)
    settings = asdict(recipe) | {"steps": None}  # a resumed run may have more or fewer steps
    run = RunState(out, settings, parameters, optimizer)
    for step in range(run.resume() + 1, recipe.steps + 1):
        lr_scale = min(step / _WARM_UP_STEPS, 1.0, 2 * (1 - (step - 1) / recipe.steps))
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * lr_scale
        loss = batch_loss(network, batches.batch(step, tokens))
        if not math.isfinite(loss.item()):
            raise SayCanError(f"the loss is not finite at step {step}; lower the learning rate")
        loss.backward()
        nn.utils.clip_grad_norm_(parameters.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % _STEPS_BETWEEN_CHECKPOINTS == 0:
            run.save(step)
        report(step, loss.item())
    write_adapter(out, config, {n: p.detach().cpu().numpy() for n, p in parameters.items()})
    run.discard()


def batch_loss(network: PreTrainedModel, batch: Batch) -> Tensor:
    """Return the KL divergence per request, over the tokens that scoring allows."""
    logits, device = tree_logits(network, batch.tree), network.device
    divergences = [
        nn.functional.kl_div(
            row[fork.choices].float().log_softmax(0),
            torch.tensor(fork.target, device=device),
            reduction="sum",
        )
        for fork, row in zip(batch.forks, logits.unbind(), strict=True)
    ]
    return torch.stack(divergences).sum() / batch.requests
