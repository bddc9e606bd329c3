"""Decodes a record's flat lists into an episode's columns."""

import math
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saycan_planner.core.errors import InputError
from saycan_planner.data.rlds.example import Values, parse_example
from saycan_planner.data.rlds.rasters import Rasters
from saycan_planner.data.rlds.schema import STEPS, TEXT, UNKNOWN, Feature, Schema
from saycan_planner.data.trajectory import Column, ImageSequence, Trajectory

_Lists = Mapping[str, Values]


def decode_episode(record: bytes, schema: Schema, where: str) -> Trajectory:
    """Decode one record. Raises InputError, citing `where`, if it does not fit the schema."""
    try:
        lists = parse_example(record)
    except ValueError as error:
        raise InputError(f"{where}: {error}") from error
    steps: dict[str, Column] = {}
    metadata: dict[str, Any] = {}
    for key, feature in schema.items():
        if feature.optional and not len(lists.get(key, ())):
            continue
        try:
            if key.startswith(STEPS):
                steps[key.removeprefix(STEPS)] = _sequence(lists, key, feature)
            else:
                metadata[key] = (_sequence if feature.depth else _single)(lists, key, feature)
        except KeyError as error:
            raise InputError(f"{where}: the record lacks {error}, which the schema has") from error
        except (ValueError, TypeError, zlib.error) as error:
            raise InputError(f"{where}: '{key}' does not fit the schema: {error}") from error
    episode = Trajectory(steps, where, metadata)
    for key, column in steps.items():
        if len(column) != len(episode):
            first = f"'{next(iter(steps))}' has {len(episode)}"
            raise InputError(f"{where}: '{key}' has {len(column)} steps, but {first}")
    return episode


def _single(lists: _Lists, key: str, feature: Feature) -> Any:
    if len(rows := _rows(lists, key, feature)) != 1:
        raise ValueError(f"{len(rows)} values in place of one")
    return rows if isinstance(rows, ImageSequence) else rows[0]


def _sequence(lists: _Lists, key: str, feature: Feature) -> Column:
    if feature.depth == 1:
        return _rows(lists, key, feature)
    flat = _rows(lists, f"{key}/ragged_flat_values", feature)
    rows = np.array(flat.images if isinstance(flat, ImageSequence) else flat, dtype=_dtype_of(flat))
    for level in reversed(range(feature.depth - 1)):
        lengths = np.asarray(lists[f"{key}/ragged_row_lengths_{level}"], np.int64)
        if lengths.sum() != len(rows):
            raise ValueError("its rows' lengths do not add up")
        rows = _stacked(np.split(rows, lengths.cumsum())[:-1])
    return rows


def _dtype_of(column: Column) -> Any:
    return column.dtype if isinstance(column, np.ndarray) else object


def _rows(lists: _Lists, key: str, feature: Feature) -> Column:
    if feature.kind == "image":
        files, channels = _strings(lists[key]), feature.shape[-1]
        colour = (feature.dtype, channels) == ("uint8", 3)
        return ImageSequence(files) if colour else Rasters(files, feature.dtype, channels)
    if feature.encoding != "none":
        return _decode_tensors(lists, key, feature)
    # Without an encoding, only a tensor outside the steps can have a dimension that varies.
    shape = (1 if UNKNOWN in feature.shape else -1, *feature.shape)
    if feature.dtype == TEXT:
        texts = [text.decode(errors="surrogateescape") for text in _strings(lists[key])]
        return np.array(texts, object).reshape(shape) if feature.shape else texts
    values, floats = lists[key], np.dtype(feature.dtype).kind == "f"
    if len(values) and not (
        isinstance(values, np.ndarray) and (values.dtype.kind == "f") == floats
    ):
        raise ValueError(f"it holds no {feature.dtype}")
    if not math.prod(feature.shape):
        raise ValueError("its shape is empty")
    return np.array(values).astype(feature.dtype, copy=False).reshape(shape)


def _decode_tensors(lists: _Lists, key: str, feature: Feature) -> NDArray[Any]:
    shapes: Sequence[Any]
    if feature.shape.count(UNKNOWN) > 1:
        strings = _strings(lists[f"{key}/value"])
        shapes = np.reshape(lists[f"{key}/shape"], (-1, len(feature.shape))).tolist()
    else:
        strings = _strings(lists[key])
        shapes = [feature.shape] * len(strings)
    raw = map(zlib.decompress, strings) if feature.encoding == "zlib" else strings
    pairs = zip(raw, shapes, strict=True)
    return _stacked([np.frombuffer(data, feature.dtype).reshape(shape) for data, shape in pairs])


def _stacked(rows: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """Stack the rows, or return an object array of them if their shapes differ."""
    if len({row.shape for row in rows}) == 1:
        return np.array(rows)
    return np.fromiter(rows, object, len(rows))


def _strings(values: Values) -> Sequence[bytes]:
    if isinstance(values, np.ndarray):
        raise ValueError("it holds numbers in place of bytes")
    return values
