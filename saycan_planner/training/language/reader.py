"""Training the reader adapter on worked examples."""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from saycan_planner.core.errors import SayCanError
from saycan_planner.core.files import read_yaml, shipped_path
from saycan_planner.language.adapter import READING, AdapterConfig, read_adapter, write_adapter
from saycan_planner.language.devices import choose_device
from saycan_planner.language.download import model_folder
from saycan_planner.language.pytorch.lora import attach, set_weights
from saycan_planner.language.pytorch.network import load_network, load_tokens
from saycan_planner.language.token_tree import TokenTree
from saycan_planner.language.tokens import Tokens
from saycan_planner.meaning import prompts
from saycan_planner.meaning.examples import ExampleFile, MatchingExample, ReadingExample
from saycan_planner.training.language.adapter import AdapterTrainingConfig
from saycan_planner.training.language.int8_linear import convert_layers
from saycan_planner.training.language.lora import tree_logits, upper_linear_layers
from saycan_planner.training.resuming import RunState

Example = ReadingExample | MatchingExample
_BATCHES_A_STEP = 2  # each runs on a thread of its own
_EXAMPLES_A_BATCH = 7
_WARM_UP_STEPS = 8
_STEPS_BETWEEN_CHECKPOINTS = 10


@dataclass(frozen=True)
class ReaderTrainingConfig(AdapterTrainingConfig):
    """The goal adapter's settings, with the reader's own learning rate."""

    learning_rate: float = 8e-4


def shipped_examples() -> list[Path]:
    return sorted(shipped_path("training_data/reading").glob("*.yaml"))


def train_reader(
    recipe: ReaderTrainingConfig,
    files: Sequence[Path],
    out: Path,
    report: Callable[[int, float], None],
    start: Path | None = None,
) -> None:
    """Train on the shipped examples and those of the files, and save the adapter to `out`.

    From the adapter `start`, it takes only so many shipped ones as keep it from forgetting.
    Resumes from the checkpoint beside `out`, if there is one. Calls `report(step, loss)`.
    """
    shipped, own = _examples_of(shipped_examples()), _examples_of(files)
    earlier = read_adapter(start, READING) if start else None
    if earlier and own:
        shipped = Random(recipe.seed).sample(shipped, min(len(own) // 2, len(shipped)))
    examples = [*shipped, *own]
    torch.manual_seed(recipe.seed)
    folder, device = model_folder(recipe.model), choose_device("auto")
    network, tokens = load_network(folder, device, torch.float32, packed=False), load_tokens(folder)
    layers = upper_linear_layers(network)
    config = AdapterConfig(model=recipe.model, rank=recipe.rank, layers=layers, purpose=READING)
    loss_of = partial(_loss, network, tokens)
    if device.type == "cpu":
        sample = partial(loss_of, _batch(examples, recipe.seed, 0))
        convert_layers(network, sample, with_gradient={*layers, "lm_head"})
    parameters = attach(network, config)
    if earlier:
        set_weights(network, parameters, earlier)
    optimizer = torch.optim.AdamW(parameters.values(), betas=(0.9, 0.98), weight_decay=0.0)
    run = RunState(
        out, asdict(recipe) | {"steps": None, "start": bool(start)}, parameters, optimizer
    )

    def gradients(number: int) -> tuple[Tensor, ...]:
        torch.set_num_threads(1)
        loss = loss_of(_batch(examples, recipe.seed, number))
        return loss.detach(), *torch.autograd.grad(loss, [*parameters.values()])

    with ThreadPoolExecutor(_BATCHES_A_STEP) as pool:
        for step in range(run.resume() + 1, recipe.steps + 1):
            numbers = range((step - 1) * _BATCHES_A_STEP, step * _BATCHES_A_STEP)
            results = zip(*pool.map(gradients, numbers), strict=True)
            loss, *means = (torch.stack(parts).mean(0) for parts in results)
            if not math.isfinite(loss):
                raise SayCanError(f"the loss is not finite at step {step}; lower the learning rate")
            for parameter, gradient in zip(parameters.values(), means, strict=True):
                parameter.grad = gradient
            nn.utils.clip_grad_norm_(parameters.values(), 1.0)
            scale = min(step / _WARM_UP_STEPS, 1.0, 1.5 * (1 - (step - 1) / recipe.steps))
            optimizer.param_groups[0]["lr"] = recipe.learning_rate * scale * (0.5 if start else 1)
            optimizer.step()
            if step % _STEPS_BETWEEN_CHECKPOINTS == 0:
                run.save(step)
            report(step, loss.item())
    write_adapter(out, config, {n: p.detach().cpu().numpy() for n, p in parameters.items()})
    run.discard()


def _examples_of(files: Sequence[Path]) -> list[Example]:
    examples: list[Example] = []
    for each in (read_yaml(file, ExampleFile) for file in files):
        examples += [*each.readings, *each.matchings]
    return examples


def _batch(examples: Sequence[Example], seed: int, number: int) -> list[Example]:
    """Each pass has an order of its own, which depends only on the seed, so that it can resume."""
    epoch, index = divmod(number, math.ceil(len(examples) / _EXAMPLES_A_BATCH))
    order = Random(f"{seed}/{epoch}").sample(examples, len(examples))
    return order[index * _EXAMPLES_A_BATCH :][:_EXAMPLES_A_BATCH]


def _texts(example: Example) -> Iterator[tuple[str, str]]:
    """Yield each prompt with what the model should write after it."""
    if isinstance(example, ReadingExample):
        prompt = prompts.reading_prompt(example.said, example.question)
        yield prompt, prompts.meaning_text(example.meaning)
        return
    opening = prompts.matching_prompt(example.topic, example.words)
    for candidate, answer in example.answers.items():
        yield opening + prompts.candidate_text(candidate), f" {answer}"


def _loss(network: PreTrainedModel, tokens: Tokens, batch: Sequence[Example]) -> Tensor:
    """Return the cross-entropy of the answers' tokens, for each example."""
    contexts, targets = [], []
    for prompt, answer in (pair for example in batch for pair in _texts(example)):
        read = tokens.of_prompt(prompts.INTRODUCTION + prompt)
        (written,) = tokens.of_candidates([answer])
        contexts += [read + written[:count] for count in range(len(written))]
        targets += written
    logits = tree_logits(network, TokenTree(contexts))
    wanted = torch.tensor(targets, device=logits.device)
    return nn.functional.cross_entropy(logits, wanted, reduction="sum") / len(batch)
