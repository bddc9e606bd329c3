"""The configuration in RT-1-X and RT-2-X checkpoints. Importing this does not import torch."""

from pathlib import Path
from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt
from safetensors import SafetensorError, safe_open

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import FileModel, VersionedFile, validate_json
from saycan_planner.core.text import one_of
from saycan_planner.data.alignment import Alignment
from saycan_planner.language.options import SENTENCE_MODEL
from saycan_planner.policies.rtx.tokens import ActionRange
from saycan_planner.policies.shipped import shipped_hint

CONFIG_KEY = "saycan_rtx"
RESNET_MODEL = "timm/resnet18.a1_in1k"
MAX_INSTRUCTIONS = 200  # that a checkpoint lists for a data set


class Rt1Shape(FileModel):
    """The architecture of an RT-1-X network."""

    kind: Literal["rt1"] = "rt1"
    image: tuple[PositiveInt, PositiveInt]  # width, height
    history: PositiveInt
    stages: int = Field(ge=1, le=4)  # of ResNet-18
    frozen: bool  # the ResNet is not trained, so training encodes each frame only once
    features: PositiveInt
    blocks: NonNegativeInt  # FiLM blocks after the ResNet
    tokens: PositiveInt = 8  # of one frame
    width: PositiveInt
    layers: PositiveInt
    heads: PositiveInt
    sentence_model: str = SENTENCE_MODEL
    embedding_size: PositiveInt = 384


class Rt2Shape(FileModel):
    """The architecture of an RT-2-X network: its base model, image size and LoRA rank."""

    kind: Literal["rt2"] = "rt2"
    model: str
    image: tuple[PositiveInt, PositiveInt] = (192, 192)
    rank: PositiveInt = 8
    adapter: Rt1Shape | None = None  # the vision adapter; without one, each word is fed back


RT1_PRESETS = {
    "small": Rt1Shape(
        image=(192, 144),
        history=3,
        stages=2,
        frozen=True,
        features=64,
        blocks=1,
        width=128,
        layers=3,
        heads=4,
    ),
    "paper": Rt1Shape(
        image=(288, 288),
        history=6,
        stages=4,
        frozen=False,
        features=512,
        blocks=0,
        width=464,
        layers=8,
        heads=8,
    ),
}


class TrainedDataset(FileModel):
    """A data set that the policy was trained on."""

    alignment: Alignment
    range: ActionRange
    weight: PositiveFloat
    episodes: PositiveInt
    instructions: tuple[str, ...] | None = None  # None if there are too many to list

    def knows(self, instruction: str) -> bool:
        return not self.instructions or instruction.lower() in map(str.lower, self.instructions)


class RtxConfig(VersionedFile):
    """What is stored with the weights. `version` also determines RT-2-X's prompt."""

    shape: Rt1Shape | Rt2Shape = Field(discriminator="kind")
    sources: tuple[TrainedDataset, ...] = Field(min_length=1)

    def dataset_for(self, robot: str, chosen: str = "") -> TrainedDataset:
        """Return the data set whose action units to use: `chosen`, or else the robot's.

        Raises InputError if there is not exactly one, or if it states no units.
        """
        by_name = {source.alignment.name.lower(): source for source in self.sources}
        own = [name for name, source in by_name.items() if source.alignment.robot == robot]
        if not chosen and len(own) != 1:
            raise InputError(
                f"{len(own)} of the policy's data sets name the robot '{robot}'; choose whose "
                f"units it acts in by adding #NAME to the file, out of {', '.join(by_name)}"
            )
        source = by_name[one_of(by_name, "data set", chosen) if chosen else own[0]]
        source.alignment.require_units()
        return source


def read_rtx_config(path: Path) -> RtxConfig | None:
    """Read the configuration; None for another kind of checkpoint. Raises InputError."""
    if not path.is_file():
        raise InputError(f"no policy file '{path}'{shipped_hint(path)}")
    try:
        with safe_open(path, "np") as file:
            text = (file.metadata() or {}).get(CONFIG_KEY)
    except (OSError, SafetensorError) as error:
        raise InputError(f"{path} is not a whole policy checkpoint") from error
    return validate_json(RtxConfig, text, str(path)) if text else None


def read_rt1_shape(path: Path) -> Rt1Shape:
    """Read the architecture of an RT-1-X checkpoint. Raises InputError for any other file."""
    if not ((config := read_rtx_config(path)) and isinstance(config.shape, Rt1Shape)):
        raise InputError(f"{path} is not a checkpoint of RT-1-X")
    return config.shape
