"""A calibration file: what one model made of examples whose meaning is known."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, field_validator

from saycan_planner.core.files import (
    FileModel,
    read_text,
    require_version,
    validate_json,
    write_whole,
)

CALIBRATION_VERSION = 1
_MAX_BYTES = 1_000_000


class Calibration(FileModel):
    version: int = CALIBRATION_VERSION
    model: str
    adapter: str  # its file's name, or none
    scores: tuple[Annotated[float, Field(ge=0, le=1)], ...] = Field(min_length=1)
    thresholds: dict[str, float] = Field(default_factory=dict)  # of the sampled measures

    @field_validator("version")
    @classmethod
    def _known_version(cls, version: int) -> int:
        return require_version(version, CALIBRATION_VERSION)


def read_calibration(path: Path) -> Calibration:
    return validate_json(Calibration, read_text(path, _MAX_BYTES), str(path))


def write_calibration(path: Path, calibration: Calibration) -> None:
    write_whole(path, f"{calibration.model_dump_json()}\n".encode())
