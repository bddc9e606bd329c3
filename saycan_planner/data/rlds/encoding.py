"""Encodes an episode's columns as a record, with the schema that describes it."""

import io
import json
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image, UnidentifiedImageError

from saycan_planner.core.errors import InputError
from saycan_planner.data.rlds.example import Values, serialize_example
from saycan_planner.data.rlds.rasters import Rasters
from saycan_planner.data.rlds.schema import STEPS, TEXT, UNKNOWN, Feature, Schema
from saycan_planner.data.trajectory import Column, ImageSequence, Trajectory


def encoded_episode(episode: Trajectory) -> tuple[bytes, Schema]:
    if not (count := len(episode)):
        raise InputError(f"{episode.where}: the episode has no steps")
    first, last = np.arange(count) == 0, np.arange(count) == count - 1
    steps = {"is_first": first, "is_last": last, "is_terminal": last, **episode.steps}
    columns = {STEPS + key: column for key, column in steps.items()}
    for key, value in episode.metadata.items():
        # Metadata must not collide with the reserved name "steps".
        name = f"episode_metadata/{key}" if f"{key}/".startswith(STEPS) else key
        columns[name] = _as_column(value)
    lists: dict[str, Values] = {}
    schema: dict[str, Feature] = {}
    for key, column in columns.items():
        try:
            if key.startswith(STEPS) and len(column) != count:
                raise ValueError(f"it has {len(column)} steps, not {count}")
            lists[key], feature = (
                _encode_images(column)
                if isinstance(column, ImageSequence)
                else _encode_table(column)
            )
        except ValueError as error:
            raise InputError(f"{episode.where}: cannot write '{key}': {error}") from error
        schema[key] = replace(feature, depth=int(key.startswith(STEPS)))
    return serialize_example(lists), schema


def common_schema(earlier: Schema, schema: Schema, where: str) -> Schema:
    """Merge two schemas. Raises InputError if they differ in more than their image sizes."""
    if mismatched := sorted(earlier.keys() ^ schema.keys()):
        raise InputError(f"{where}: only some of the episodes have '{mismatched[0]}'")
    common = {}
    for key, old in earlier.items():
        new = schema[key]
        if old.kind == new.kind == "image" and old != new:
            old, new = (replace(f, shape=(UNKNOWN, UNKNOWN, f.shape[2])) for f in (old, new))
        if old != new:
            now, before = (f"{f.dtype} {list(f.shape)}" for f in (new, old))
            raise InputError(f"{where}: '{key}' is {now}, but was {before} in earlier episodes")
        common[key] = old
    return common


def _as_column(value: Any) -> Column:
    if isinstance(value, ImageSequence) and len(value) == 1:
        return value
    if isinstance(value, str):
        return [value]
    if isinstance(value, bool | int | float | np.generic | np.ndarray):
        return np.asarray(value)[None]
    return [json.dumps(value, default=str)]


def _encode_images(frames: ImageSequence) -> tuple[Values, Feature]:
    files = [frames.file(step) for step in range(len(frames))]
    try:
        sizes = {Image.open(io.BytesIO(file), formats=("PNG", "JPEG")).size for file in files}
    except UnidentifiedImageError as error:
        raise ValueError("an image is neither a PNG nor a JPEG") from error
    width, height = sizes.pop() if len(sizes) == 1 else (UNKNOWN, UNKNOWN)
    if isinstance(frames, Rasters):
        return files, Feature("image", frames.dtype, (height, width, frames.channels))
    return files, Feature("image", "uint8", (height, width, 3))


def _encode_table(column: Any) -> tuple[Values, Feature]:
    table = np.asarray(column, object if isinstance(column, list) else None)
    shape = table.shape[1:]
    if table.dtype.kind not in "biuf":
        if not all(isinstance(text, str) for text in table.flat):
            raise ValueError("its rows are neither text nor numbers of one shape")
        texts = [text.encode(errors="surrogateescape") for text in table.flat]
        return texts, Feature("tensor", TEXT, shape)
    # Use bytes: a record's floats have only 32 bits, and an empty list loses the step count.
    if table.dtype == np.float64 or not table.size:
        return [row.tobytes() for row in table], Feature("tensor", table.dtype.name, shape, "bytes")
    return table, Feature("tensor", table.dtype.name, shape)
