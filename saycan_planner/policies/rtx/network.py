"""The base class of the RT-1-X and RT-2-X networks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from safetensors.torch import load_file, save
from torch import Tensor, nn

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import write_atomically
from saycan_planner.policies.rtx.config import CONFIG_KEY, RtxConfig
from saycan_planner.policies.rtx.tokens import ActionTokens
from saycan_planner.robot.signals import Pixels

Actor = Callable[[Pixels], ActionTokens]  # called with each image of one attempt, in order


class TokenNetwork(nn.Module, ABC):
    """A network that predicts one token for each dimension of an action."""

    @abstractmethod
    def frozen_features(self, images: Sequence[Pixels]) -> Tensor:
        """Apply the frozen layers to RGB images. Training can cache the result."""

    @abstractmethod
    def actor(self, instruction: str) -> Actor:
        """Start an attempt, and return the function from its next image to action tokens."""

    def checkpoint_tensors(self) -> dict[str, Tensor]:
        """Return the tensors that a checkpoint holds."""
        return self.state_dict()

    def save(self, path: Path, config: RtxConfig) -> None:
        """Write the weights and the configuration atomically. Raises InputError."""
        tensors = {
            name: value.cpu().contiguous() for name, value in self.checkpoint_tensors().items()
        }
        write_atomically(path, save(tensors, {CONFIG_KEY: config.model_dump_json()}))

    def load(self, path: Path) -> None:
        """Load the weights. Raises InputError if they do not fit or are not finite."""
        tensors, own = load_file(path), self.checkpoint_tensors()
        if {n: t.shape for n, t in tensors.items()} != {n: t.shape for n, t in own.items()}:
            raise InputError(f"the weights in {path} do not fit its configuration")
        if not all(tensor.isfinite().all() for tensor in tensors.values()):
            raise InputError(f"{path} holds weights that are not finite")
        self.load_state_dict(tensors, strict=False)


def median_bins(logits: Tensor) -> ActionTokens:
    """Decode logits (..., bin). The argmax would favour the sharp peaks of saturated commands."""
    return (logits.softmax(-1).cumsum(-1) < 0.5).sum(-1).cpu().numpy()


def resized(images: Sequence[Pixels], size: tuple[int, int]) -> Tensor:
    """Resize to `size` (width, height), and stack as bytes (image, row, column, colour)."""
    return torch.from_numpy(
        np.stack([cv2.resize(image, size, interpolation=cv2.INTER_AREA) for image in images])
    )
