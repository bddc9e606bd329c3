"""The coarse alignment of Open X-Embodiment: one camera, one instruction, eight numbers a step."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveFloat, model_validator
from scipy.spatial.transform import Rotation

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import FileModel, VersionedFile
from saycan_planner.core.text import AnyCase, Line, one_line, suggestion
from saycan_planner.data.trajectory import INSTRUCTION, Column, ImageSequence, Trajectory
from saycan_planner.robot.actions import HandCommand, MotionFormat, command_for
from saycan_planner.robot.geometry import Array

ALIGNMENT_FILE = "alignment.yaml"  # in a data set's folder
Zero = Annotated[Literal["zero"], AnyCase]  # for an axis that the robot lacks
_NUMBERS = {"euler": 3, "rotation_vector": 3, "quaternion": 4}


class VectorColumns(MotionFormat):
    key: Line
    columns: tuple[NonNegativeInt | Zero, ...] | None = None  # else the first ones
    limit: PositiveFloat | None = None  # larger values are outliers, and are clipped


class RotationColumns(VectorColumns):
    form: Annotated[Literal["euler", "rotation_vector", "quaternion"], AnyCase] = "euler"


class FlagColumn(FileModel):
    key: Line
    column: NonNegativeInt = 0


class GripperColumn(FlagColumn):
    mode: Annotated[Literal["absolute", "relative"], AnyCase]
    open: float
    closed: float

    @model_validator(mode="after")
    def _has_a_sign(self) -> "GripperColumn":
        if self.open == self.closed:
            raise ValueError("'open' and 'closed' are the same value")
        return self


class Alignment(VersionedFile):
    name: Line
    robot: Line | None = None  # the name in a robot profile
    rate: float = Field(ge=0.1, le=1000)
    camera: Line
    instruction: Line = INSTRUCTION
    position: VectorColumns
    rotation: RotationColumns | None = None
    gripper: GripperColumn | None = None  # else it stays closed
    terminate: FlagColumn | None = None  # else the last step

    @property
    def turning(self) -> MotionFormat:
        return self.rotation or MotionFormat(mode="relative", unit=1.0)

    def require_units(self) -> None:
        if not (self.position.unit and self.turning.unit):
            raise InputError(f"the alignment of '{self.name}' has no 'unit', so it cannot be run")

    def command(self, action: Array, state: Array) -> HandCommand:
        return command_for(action, state, self.position, self.turning, self.rate)


@dataclass(frozen=True, eq=False)
class Demonstration:
    where: str
    instruction: str
    frames: ImageSequence
    actions: Array  # step, dimension; in the data set's units, but the gripper from 0 to 1, closed


def align_episode(episode: Trajectory, alignment: Alignment) -> Demonstration:
    if not len(episode):
        raise InputError(f"{episode.where}: the episode has no steps")
    frames, texts = _column(episode, alignment.camera), _column(episode, alignment.instruction)
    if not isinstance(frames, ImageSequence):
        raise InputError(f"{episode.where}: '{alignment.camera}' holds no images")
    if not isinstance(texts, list):
        raise InputError(f"{episode.where}: '{alignment.instruction}' holds no text")
    if not (instruction := next(filter(None, map(one_line, texts)), "")):
        raise InputError(f"{episode.where}: the episode has no instruction")
    return Demonstration(episode.where, instruction, frames, aligned_actions(episode, alignment))


def aligned_actions(episode: Trajectory, alignment: Alignment) -> Array:
    steps, turn, grip = len(episode), alignment.rotation, alignment.gripper
    stop = alignment.terminate
    parts = [
        _limited(_numbers(episode, alignment.position, 3), alignment.position),
        _limited(_angles(episode, turn), turn) if turn else np.zeros((steps, 3)),
        _closedness(_switch(episode, grip), grip) if grip else np.ones(steps),
        _switch(episode, stop) > 0.5 if stop else np.arange(steps) == steps - 1,
    ]
    return np.column_stack(parts)


def _column(episode: Trajectory, key: str) -> Column:
    if key in episode.steps:
        return episode.steps[key]
    matches = [name for name in episode.steps if name.lower() == key.lower()]
    if len(matches) != 1:
        raise InputError(f"{episode.where}: no column '{key}'{suggestion(key, episode.steps)}")
    return episode.steps[matches[0]]


def _picked(episode: Trajectory, key: str, columns: tuple[int | Zero, ...]) -> Array:
    column = _column(episode, key)
    if not isinstance(column, np.ndarray) or column.dtype.kind not in "biuf":
        raise InputError(f"{episode.where}: '{key}' holds no numbers")
    table = column.reshape(len(column), -1).astype(float)
    if (last := max(0 if index == "zero" else index for index in columns)) >= table.shape[1]:
        raise InputError(f"{episode.where}: '{key}' has no column {last}; the first is 0")
    picked = np.column_stack(
        [np.zeros(len(table)) if i == "zero" else table[:, i] for i in columns]
    )
    if not np.isfinite(picked).all():
        raise InputError(f"{episode.where}: '{key}' holds a number that is not finite")
    return picked


def _numbers(episode: Trajectory, vector: VectorColumns, count: int) -> Array:
    columns = vector.columns or tuple(range(count))
    if len(columns) != count:
        raise InputError(f"the alignment needs {count} columns of '{vector.key}'")
    return _picked(episode, vector.key, columns)


def _switch(episode: Trajectory, switch: FlagColumn) -> Array:
    return _picked(episode, switch.key, (switch.column,))[:, 0]


def _limited(values: Array, vector: VectorColumns) -> Array:
    return values.clip(-vector.limit, vector.limit) if vector.limit else values


def _angles(episode: Trajectory, turn: RotationColumns) -> Array:
    values = _numbers(episode, turn, _NUMBERS[turn.form])
    if turn.form == "euler" or (turn.form == "rotation_vector" and turn.mode == "velocity"):
        return values
    if turn.form == "quaternion" and not np.linalg.norm(values, axis=1).all():
        raise InputError(f"{episode.where}: '{turn.key}' holds a quaternion of zeros")
    unit = turn.unit or 1.0
    quaternions = turn.form == "quaternion"
    turns = Rotation.from_quat(values) if quaternions else Rotation.from_rotvec(values * unit)
    return np.asarray(turns.as_euler("xyz") / unit)


def _closedness(values: Array, grip: GripperColumn) -> Array:
    """A relative command lasts until the opposite one. Before the first, its opposite holds."""
    shares = ((values - grip.open) / (grip.closed - grip.open)).clip(0, 1)
    if grip.mode == "absolute":
        return shares
    commands = np.flatnonzero(abs(shares - 0.5) > 0.05)
    if not commands.size:
        return np.zeros(len(values))
    closes = shares[commands] > 0.5
    latest = np.searchsorted(commands, np.arange(len(values)), side="right") - 1
    return np.where(latest < 0, ~closes[0], closes[latest]).astype(float)
