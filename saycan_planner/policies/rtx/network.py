"""What RT-1-X and RT-2-X have in common."""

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

Actor = Callable[[Pixels], ActionTokens]  # for the images of one attempt, in turn


class TokenNetwork(nn.Module, ABC):
    @abstractmethod
    def fixed_view(self, images: Sequence[Pixels]) -> Tensor:
        """As much of the work on each image as training does not change."""

    @abstractmethod
    def actor(self, instruction: str) -> Actor: ...

    def stored(self) -> dict[str, Tensor]:
        return self.state_dict()

    def save(self, path: Path, config: RtxConfig) -> None:
        tensors = {name: value.cpu().contiguous() for name, value in self.stored().items()}
        write_atomically(path, save(tensors, {CONFIG_KEY: config.model_dump_json()}))

    def load(self, path: Path) -> None:
        tensors, own = load_file(path), self.stored()
        if {n: t.shape for n, t in tensors.items()} != {n: t.shape for n, t in own.items()}:
            raise InputError(f"the weights in {path} do not fit its configuration")
        if not all(tensor.isfinite().all() for tensor in tensors.values()):
            raise InputError(f"{path} holds weights that are not finite")
        self.load_state_dict(tensors, strict=False)


def resized(images: Sequence[Pixels], size: tuple[int, int]) -> Tensor:
    """Image, row, column, colour."""
    return torch.from_numpy(
        np.stack([cv2.resize(image, size, interpolation=cv2.INTER_AREA) for image in images])
    )
