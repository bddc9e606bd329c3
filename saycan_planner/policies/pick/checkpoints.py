"""The checkpoint format of pick policies and value functions. Importing this needs no torch.

A checkpoint is a safetensors file with a versioned configuration in its metadata.
"""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from saycan_planner.core.files import FileModel
from saycan_planner.policies.pick.spaces import ACTION_NAMES, STATE_NAMES
from saycan_planner.policies.weights_file import WeightsConfig, read_weights_config
from saycan_planner.robot.profile import RobotProfile

CheckpointKind = Literal["policy", "value"]


class Backbone(FileModel):
    """The architecture of the image encoder."""

    stem: Literal["patches", "resnet"]
    widths: tuple[PositiveInt, ...] = Field(min_length=2, max_length=5)  # at strides 4, 8, 16, …
    blocks: tuple[int, ...]  # residual blocks at each stride
    features: PositiveInt

    @model_validator(mode="after")
    def _blocks_for_each_width(self) -> "Backbone":
        if len(self.blocks) != len(self.widths):
            raise ValueError("blocks and widths differ in length")
        return self


PRESETS = {
    "small": Backbone(stem="patches", widths=(24, 48, 64, 96), blocks=(0, 1, 1, 1), features=48),
    "resnet18": Backbone(
        stem="resnet", widths=(64, 128, 256, 512), blocks=(2, 2, 2, 2), features=128
    ),
}


class ValueCalibration(FileModel):
    """A piecewise linear map from value to probability, constant beyond its ends."""

    values: tuple[float, ...] = Field(min_length=1)
    probabilities: tuple[float, ...] = Field(min_length=1)


def _same_length_as(names: tuple[str, ...]) -> Any:
    return Field(min_length=len(names), max_length=len(names))


class ModelConfig(WeightsConfig):
    """What is stored with the weights: architecture, robot, skills and normalisation."""

    kind: CheckpointKind
    trunk: Backbone
    sentence_model: str
    embedding_size: PositiveInt
    skills: tuple[str, ...] = Field(min_length=1)
    grasp_height: float
    state_mean: tuple[float, ...] = _same_length_as(STATE_NAMES)
    state_scale: tuple[PositiveFloat, ...] = _same_length_as(STATE_NAMES)
    action_scale: tuple[PositiveFloat, ...] = _same_length_as(ACTION_NAMES)
    calibration: ValueCalibration | None = None  # of a value function

    def knows(self, skill: str) -> bool:
        """Return whether the model was trained on this skill text, in any letter case."""
        return skill.lower() in map(str.lower, self.skills)


def read_config(path: Path, kind: CheckpointKind, robot: RobotProfile | None) -> ModelConfig:
    """Read a checkpoint's configuration. With None for `robot`, any robot's is accepted.

    Raises InputError if the file is missing, damaged, of another kind or for another robot.
    """
    return read_weights_config(path, ModelConfig, kind, robot)
