"""A calibration file: what one model made of examples whose meaning is known."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from saycan_planner.core.files import (
    VersionedFile,
    read_text,
    validate_json,
    write_atomically,
)

_MAX_BYTES = 1_000_000


class Calibration(VersionedFile):
    model: str
    adapter: str  # its file's name, or none
    scores: tuple[Annotated[float, Field(ge=0, le=1)], ...] = Field(min_length=1)
    thresholds: dict[str, float] = Field(default_factory=dict)  # of the sampled measures


def read_calibration(path: Path) -> Calibration:
    return validate_json(Calibration, read_text(path, _MAX_BYTES), str(path))


def write_calibration(path: Path, calibration: Calibration) -> None:
    write_atomically(path, f"{calibration.model_dump_json()}\n".encode())
