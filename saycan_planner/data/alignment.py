"""Open X-Embodiment's coarse alignment: one camera, one instruction and an 8-D action per step."""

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
_ROTATION_SIZES = {"euler": 3, "rotation_vector": 3, "quaternion": 4}


class VectorColumns(MotionFormat):
    key: Line
    columns: tuple[NonNegativeInt | Zero, ...] | None = None  # by default the first columns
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
    def _open_differs_from_closed(self) -> "GripperColumn":
        if self.open == self.closed:
            raise ValueError("'open' and 'closed' are the same value")
        return self


class Alignment(VersionedFile):
    """Says which columns of a data set hold the camera, instruction and action. `rate` is in Hz."""

    name: Line
    robot: Line | None = None  # the name in a robot profile
    rate: float = Field(ge=0.1, le=1000)
    camera: Line
    instruction: Line = INSTRUCTION
    position: VectorColumns
    rotation: RotationColumns | None = None
    gripper: GripperColumn | None = None  # by default always closed
    terminate: FlagColumn | None = None  # by default set at the last step

    @property
    def rotation_format(self) -> MotionFormat:
        """The format of the rotation; relative radians if the data set has no rotation."""
        return self.rotation or MotionFormat(mode="relative", unit=1.0)

    def require_units(self) -> None:
        """Raise InputError unless position and rotation have the units needed to run a robot."""
        if not (self.position.unit and self.rotation_format.unit):
            raise InputError(f"the alignment of '{self.name}' has no 'unit', so it cannot be run")

    def command(self, action: Array, state: Array) -> HandCommand:
        """Convert an aligned action (8,) into a target in the base frame, given `hand_state`."""
        return command_for(action, state, self.position, self.rotation_format, self.rate)


@dataclass(frozen=True, eq=False)
class Demonstration:
    """An episode after alignment, with one frame and one action for each step."""

    where: str
    instruction: str
    frames: ImageSequence
    actions: Array  # (steps, 8), as from `aligned_actions`


def align_episode(episode: Trajectory, alignment: Alignment) -> Demonstration:
    """Apply the alignment to an episode. Raises InputError if the episode does not fit it."""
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
    """Return (steps, 8) actions: x, y, z, roll, pitch, yaw, gripper, terminate.

    Motion is in the data set's own units; the gripper is from 0 (open) to 1 (closed). Raises
    InputError if a column is missing or invalid.
    """
    steps, rotation, gripper = len(episode), alignment.rotation, alignment.gripper
    stop = alignment.terminate
    parts = [
        _clipped(_vector(episode, alignment.position, 3), alignment.position),
        _clipped(_euler_angles(episode, rotation), rotation) if rotation else np.zeros((steps, 3)),
        _closedness(_flag(episode, gripper), gripper) if gripper else np.ones(steps),
        _flag(episode, stop) > 0.5 if stop else np.arange(steps) == steps - 1,
    ]
    return np.column_stack(parts)


def _column(episode: Trajectory, key: str) -> Column:
    if key in episode.steps:
        return episode.steps[key]
    matches = [name for name in episode.steps if name.lower() == key.lower()]
    if len(matches) != 1:
        raise InputError(f"{episode.where}: no column '{key}'{suggestion(key, episode.steps)}")
    return episode.steps[matches[0]]


def _select_columns(episode: Trajectory, key: str, columns: tuple[int | Zero, ...]) -> Array:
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


def _vector(episode: Trajectory, vector: VectorColumns, count: int) -> Array:
    columns = vector.columns or tuple(range(count))
    if len(columns) != count:
        raise InputError(f"the alignment needs {count} columns of '{vector.key}'")
    return _select_columns(episode, vector.key, columns)


def _flag(episode: Trajectory, flag: FlagColumn) -> Array:
    return _select_columns(episode, flag.key, (flag.column,))[:, 0]


def _clipped(values: Array, vector: VectorColumns) -> Array:
    return values.clip(-vector.limit, vector.limit) if vector.limit else values


def _euler_angles(episode: Trajectory, rotation: RotationColumns) -> Array:
    values = _vector(episode, rotation, _ROTATION_SIZES[rotation.form])
    if rotation.form == "euler" or (
        rotation.form == "rotation_vector" and rotation.mode == "velocity"
    ):
        return values
    if rotation.form == "quaternion" and not np.linalg.norm(values, axis=1).all():
        raise InputError(f"{episode.where}: '{rotation.key}' holds a quaternion of zeros")
    unit = rotation.unit or 1.0
    quaternions = rotation.form == "quaternion"
    rotations = Rotation.from_quat(values) if quaternions else Rotation.from_rotvec(values * unit)
    return np.asarray(rotations.as_euler("xyz") / unit)


def _closedness(values: Array, gripper: GripperColumn) -> Array:
    """Return the gripper's state, from 0 (open) to 1 (closed).

    A relative command holds until the opposite one. Before the first command, its opposite holds.
    """
    scaled = ((values - gripper.open) / (gripper.closed - gripper.open)).clip(0, 1)
    if gripper.mode == "absolute":
        return scaled
    commands = np.flatnonzero(abs(scaled - 0.5) > 0.05)
    if not commands.size:
        return np.zeros(len(values))
    closes = scaled[commands] > 0.5
    latest = np.searchsorted(commands, np.arange(len(values)), side="right") - 1
    return np.where(latest < 0, ~closes[0], closes[latest]).astype(float)
