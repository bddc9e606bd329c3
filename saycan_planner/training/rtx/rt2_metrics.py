"""Tests RT-2-X on held-out episodes and questions."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from saycan_planner.language.pytorch.lora import only_adapter
from saycan_planner.policies.rtx.network import median_bins
from saycan_planner.policies.rtx.rt2 import ActionPrompt, Rt2Network
from saycan_planner.policies.rtx.tokens import BINS
from saycan_planner.robot.actions import DIMENSIONS
from saycan_planner.training.rtx.rt2_data import Questions, Steps

_MAX_TESTED = 300  # steps of each data set, or questions
_BATCH = 16


@torch.inference_mode()
def action_metrics(network: Rt2Network, datasets: Sequence[Steps]) -> dict[str, Any]:
    """The baseline predicts the most frequent token of each data set and dimension."""
    parts = zip(*(_tested(network, steps) for steps in datasets), strict=True)
    tokens, most_frequent, logits, shuffled, own_shuffled = map(torch.cat, parts)
    model, baseline = (
        (answers == tokens.numpy()).mean(0)
        for answers in (median_bins(logits), most_frequent.numpy())
    )

    def loss(each: Tensor) -> float:
        return float(torch.nn.functional.cross_entropy(each.mT, tokens))

    return {
        "held_out_steps": len(tokens),
        "token_accuracy": float(model.mean()),
        "most_frequent_token": float(baseline.mean()),
        "next_token_accuracy": float((logits.argmax(-1) == tokens).float().mean()),
        "loss": loss(logits),
        "loss_with_shuffled_images": loss(shuffled),
        "loss_with_shuffled_vlm_tokens": loss(own_shuffled),
        "by_dimension": {
            name: {"token_accuracy": float(accuracy), "most_frequent_token": float(usual)}
            for name, accuracy, usual in zip(DIMENSIONS, model, baseline, strict=True)
        },
    }


@torch.inference_mode()
def question_metrics(network: Rt2Network, questions: Questions) -> dict[str, Any]:
    """An answer counts if greedy decoding would write it word for word."""
    numbers = questions.held_out[:_MAX_TESTED].tolist()

    def accuracy() -> float:
        batches = (questions.logits(network, each) for each in _batches(numbers))
        return float(
            np.mean([got.argmax(-1).equal(due) for batch in batches for got, due in batch])
        )

    with only_adapter(network.text, None):
        before = accuracy()
    return {
        "held_out_questions": len(numbers),
        "question_accuracy": accuracy(),
        "question_accuracy_before": before,
    }


def _tested(network: Rt2Network, steps: Steps) -> tuple[Tensor, ...]:
    """Return the true and the most frequent tokens, and the logits with three sets of images."""
    store = steps.store
    tested = store.held_out_steps[:_MAX_TESTED]
    others = np.random.default_rng(0).permutation(tested)
    usual = [
        np.bincount(each, minlength=BINS).argmax() for each in store.tokens[store.trained_steps].T
    ]
    true = [steps.prompt(network, step) for step in tested]
    own_shuffled = [p._replace(view=store.views[0, n]) for p, n in zip(true, others, strict=True)]
    # The adapter gets the other image with the true instruction.
    embeddings = network.adapter.embeddings([prompt.instruction for prompt in true])
    states = network.adapter_states(steps.adapter_views[others], embeddings)
    shuffled = [
        p._replace(queries=network.queries(s)) for p, s in zip(own_shuffled, states, strict=True)
    ]

    def logits(prompts: list[ActionPrompt]) -> Tensor:
        return torch.cat([network.action_logits(each) for each in _batches(prompts)]).cpu()

    tokens = torch.from_numpy(store.tokens[tested])
    return (
        tokens,
        torch.tensor(usual).expand_as(tokens),
        *map(logits, (true, shuffled, own_shuffled)),
    )


def _batches(items: list[Any]) -> Iterator[list[Any]]:
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))
