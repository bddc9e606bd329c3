"""What scoring needs from the library that runs a local model."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from saycan_planner.core.errors import InputError
from saycan_planner.language.adapter import Adapter
from saycan_planner.language.tokens import Tokens

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]


class UnscorableError(InputError):
    def __init__(self, folder: Path, reason: str) -> None:
        super().__init__(
            f"the model in {folder} cannot be scored here: {reason}. "
            "Choose another, or run it on a model server and pass its URL"
        )


@dataclass(frozen=True)
class ModelShape:
    layers: int
    hidden_size: int
    context_length: int


@dataclass(frozen=True)
class Pass:
    """The input of one forward pass."""

    tokens: Sequence[int]
    positions: Sequence[int]
    visible: Mask  # a row for each token; a column for each cached token, and then each new one
    wanted: Sequence[int]  # the tokens whose output is needed, as indices into `tokens`
    vocabulary: Sequence[int] | None = None  # the only tokens whose logits are needed, if not all

    @property
    def cached(self) -> int:
        """How many cached tokens are kept. Those after them are overwritten."""
        return int(self.visible.shape[1]) - len(self.tokens)


class Decoder(Protocol):
    """A model with one key-value cache."""

    def run(self, inputs: Pass) -> Floats:
        """Return a row for each wanted token. A cancel raises RequestEndedError between layers."""

    def store(self, tokens: Sequence[int]) -> None:
        """Keep the cache's first entries, which are these tokens', for later processes."""

    def restore(self, tokens: Sequence[int]) -> int:
        """Fill the cache with the longest stored beginning of the tokens, and return its length."""


class Runtime(Protocol):
    """A loaded model. Its decoders share the weights, and take one caller at a time."""

    tokens: Tokens
    shape: ModelShape
    precision: str
    device: str

    def with_adapter(self, adapter: Adapter) -> "Runtime":
        """Return a runtime of the same weights whose adapter is this one. Raises InputError."""

    def decoder(self, adapted: bool, depths: Sequence[int] = ()) -> Decoder:
        """Return a decoder whose rows are logits, or else the hidden states after these layers.

        Depths count from 1, and hidden states are tokens by depths by features.
        """


def attention_bias(visible: Mask, window: int | None) -> Floats:
    """Return 0 where a token attends and a huge negative number elsewhere, in four dimensions."""
    if window:  # a row sees its own sequence in order, so the window is the last that it sees
        visible = visible & (visible.sum(1, keepdims=True) - visible.cumsum(1) < window)
    return np.where(visible, np.float32(0), np.float32(-1e30))[None, None]
