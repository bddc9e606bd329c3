"""Converts a column to LeRobot's form: its feature, Arrow values and input for the statistics."""

from dataclasses import dataclass
from io import BytesIO

import numpy as np
import PIL.Image
import pyarrow as pa

from saycan_planner.core.errors import InputError
from saycan_planner.data.episodes import encode_image
from saycan_planner.data.lerobot.layout import Feature
from saycan_planner.data.lerobot.tables import as_arrow
from saycan_planner.data.trajectory import Column, ImageSequence
from saycan_planner.robot.geometry import Array

_IMAGE = pa.struct([("bytes", pa.binary()), ("path", pa.string())])
_SAMPLED_FRAMES, _SAMPLED_SIDE = 8, 64  # subsampling for an episode's pixel statistics


@dataclass(frozen=True, eq=False)
class StoredColumn:
    feature: Feature
    values: pa.Array
    numbers: Array | None = None
    frames: int = 0  # how many frames `numbers` comes from


def encode_column(column: Column) -> StoredColumn:
    if isinstance(column, ImageSequence):
        return _encode_images(column)
    if isinstance(column, list):
        return StoredColumn(Feature(dtype="string", shape=(1,)), pa.array(column, pa.string()))
    if column.dtype.kind not in "biuf":
        raise InputError("LeRobot has no type for lists of texts or images")
    shape = column.shape[1:] or (1,)
    numbers = np.nan_to_num(column.astype(float), posinf=0, neginf=0).reshape(-1, shape[-1])
    feature = Feature(dtype=column.dtype.name, shape=shape)
    return StoredColumn(feature, as_arrow(column, shape), numbers, len(column))


def _encode_images(frames: ImageSequence) -> StoredColumn:
    files, sizes = zip(*(_rgb_file(frames, step) for step in range(len(frames))), strict=True)
    if len(set(sizes)) > 1:
        raise InputError("the images differ in size")
    (width, height), sampled = sizes[0], range(0, len(frames), -(-len(frames) // _SAMPLED_FRAMES))
    stride, written = max(1, min(width, height) // _SAMPLED_SIDE), ImageSequence(files)
    pixels = np.stack([written.pixels(step)[::stride, ::stride] for step in sampled])
    return StoredColumn(
        Feature(dtype="image", shape=(height, width, 3), names=["height", "width", "channels"]),
        pa.array([{"bytes": file, "path": None} for file in files], _IMAGE),
        pixels.reshape(-1, 3) / 255,
        len(sampled),
    )


def _rgb_file(frames: ImageSequence, step: int) -> tuple[bytes, tuple[int, int]]:
    """Return an RGB file and its size. Other modes are converted to get 3 channels in LeRobot."""
    file = frames.file(step)
    try:
        header = PIL.Image.open(BytesIO(file))
    except OSError as error:
        raise InputError(f"the image of step {step} is neither a PNG nor a JPEG") from error
    return file if header.mode == "RGB" else encode_image(
        frames.pixels(step)
    ).tobytes(), header.size
