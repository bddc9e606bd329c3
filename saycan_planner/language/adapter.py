"""The file of a low-rank adapter (LoRA) that teaches one model to state goals, or to read."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import ml_dtypes
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import VersionedFile, write_atomically

Matrix = NDArray[np.float32]
GAIN = 2.0  # a layer's output grows by GAIN * up @ down @ input
Purpose = Literal["goals", "reading"]
GOALS: Purpose = "goals"
READING: Purpose = "reading"
# At full strength a goal adapter overrides what the model knows of names that it never saw.
_STRENGTHS = {GOALS: 0.75, READING: 1.0}


class AdapterConfig(VersionedFile):
    """The version also fixes the prompt that an adapter was trained on."""

    model: str
    rank: int
    layers: tuple[str, ...]
    purpose: Purpose = GOALS
    goal_texts: tuple[str, ...] = ()  # the forms of clause that it has learnt


@dataclass(frozen=True)
class Adapter:
    path: Path
    config: AdapterConfig
    weights: Mapping[str, tuple[Matrix, Matrix]]  # by layer: down (rank, in) and up (out, rank)

    def check_fit(self, sizes: Mapping[str, tuple[int, int]]) -> None:
        """Raise InputError unless it fits linear layers of these input and output sizes."""
        for name, (down, up) in self.weights.items():
            inputs, outputs = sizes.get(name, (0, 0))
            if (down.shape, up.shape) != ((self.config.rank, inputs), (outputs, self.config.rank)):
                raise InputError(
                    f"{self.path} does not fit: it was trained for {self.config.model}"
                )


def write_adapter(path: Path, config: AdapterConfig, tensors: Mapping[str, Matrix]) -> None:
    """`tensors` has the keys `<layer>.down` and `<layer>.up`."""
    rounded = {name: value.astype(ml_dtypes.bfloat16) for name, value in tensors.items()}
    write_atomically(path, save(rounded, {"saycan_adapter": config.model_dump_json()}))


def read_adapter(path: Path, purpose: Purpose = GOALS) -> Adapter:
    """Return the adapter at the strength at which it is used. Raises InputError."""
    try:
        with safe_open(path, "numpy") as file:
            config = AdapterConfig.model_validate_json(file.metadata()["saycan_adapter"])
            weights = {
                name: (
                    file.get_tensor(f"{name}.down").astype(np.float32),
                    file.get_tensor(f"{name}.up").astype(np.float32) * _STRENGTHS[config.purpose],
                )
                for name in config.layers
            }
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is not an adapter that this release reads") from error
    if config.purpose != purpose:
        raise InputError(f"{path} is an adapter for {config.purpose}, not for {purpose}")
    return Adapter(path, config, weights)
