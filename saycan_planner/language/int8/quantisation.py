"""Turning linear layers into int8, in a way that survives outliers in their inputs.

A few input features are thousands of times as large as the rest, above all in a prompt's first
token. Those stay in float32. The others are rescaled (as in SmoothQuant) and then mixed by a
Hadamard rotation (as in QuaRot), so that one scale for each token fits all of them.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from saycan_planner.language.runtime import Floats

INT8_MAX = 127
_OUTLIERS = 16
_ROTATION_SIZE = 64
_ROWS_AT_ONCE = 512  # bounds the memory that a large layer takes


@dataclass(frozen=True)
class InputTransform:
    """What is done to an input before it is rounded. Layers that share an input share this."""

    outliers: NDArray[np.int64]  # the features that stay in float32
    scale: Floats  # for each feature; 0 for the outliers
    rotation: Floats  # orthogonal; applied to each block of that many features


@dataclass(frozen=True)
class Int8Weights:
    """A linear layer for a transformed input. Matrices are inputs by outputs."""

    values: NDArray[np.int8]
    scale: Floats  # for each output
    outlier_weights: Floats


def fit_transform(inputs: Tensor, weights: Sequence[Tensor]) -> InputTransform:
    """`inputs` are sample tokens by features, and each weight matrix is outputs by features."""
    shares = torch.nn.functional.normalize(inputs, dim=1).square()  # so that tokens count equally
    width = shares.shape[1]
    outliers = shares.square().mean(0).topk(min(_OUTLIERS, width // 2)).indices
    chunks = (chunk for weight in weights for chunk in weight.split(_ROWS_AT_ONCE))
    weight_power = torch.stack([chunk.float().square().sum(0) for chunk in chunks]).sum(0)
    input_power = shares.mean(0)
    # The floors protect features that the few sample tokens, or the weights, hardly use.
    ratio = (weight_power + 1e-4 * weight_power.mean()) / (input_power + input_power.median())
    scale = ratio.nan_to_num(1.0, 1.0).clamp_min(1e-30) ** 0.25
    # Random signs keep features with a common mean from adding up in the rotation.
    scale *= torch.randint(2, (width,), generator=torch.Generator().manual_seed(0)) * 2 - 1
    scale[outliers] = 0
    rotation = _hadamard(math.gcd(width, _ROTATION_SIZE))
    return InputTransform(outliers.numpy(), scale.numpy(), rotation)


def quantise(weight: Tensor, transform: InputTransform) -> Int8Weights:
    """`weight` is outputs by inputs, as PyTorch stores it."""
    scale, rotation = torch.from_numpy(transform.scale), torch.from_numpy(transform.rotation)
    inverse = torch.where(scale == 0, 0.0, 1 / scale)
    values, steps = torch.empty(weight.shape[::-1], dtype=torch.int8), torch.empty(len(weight))
    for start in range(0, len(weight), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        scaled = weight[rows].float().mul(inverse)
        rotated = (scaled.view(-1, len(rotation)) @ rotation).view_as(scaled)
        # Without VNNI, x86 adds two neighbouring products in 16 bits. This bound keeps them in.
        pairs = rotated[:, 0::2] + rotated[:, 1::2]
        largest = torch.maximum(rotated.abs().amax(1), pairs.abs_().amax(1))
        steps[rows] = largest.clamp_min(1e-30) / INT8_MAX
        values[:, rows] = rotated.div_(steps[rows, None]).round_().to(torch.int8).T
    outlier_weights = weight[:, transform.outliers].float().T.contiguous()
    return Int8Weights(values.numpy(), steps.numpy(), outlier_weights.numpy())


def _hadamard(size: int) -> Floats:
    matrix = np.ones((1, 1))
    while len(matrix) < size:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return (matrix / math.sqrt(size)).astype(np.float32)
