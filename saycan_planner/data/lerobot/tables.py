"""Reads Parquet files one episode at a time, and converts columns between Arrow and NumPy."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from saycan_planner.core.errors import InputError
from saycan_planner.core.text import one_line

_BATCH_ROWS = 256
_BUFFER_BYTES = 1 << 20


@contextmanager
def errors_in_file(path: Path) -> Iterator[None]:
    """Convert errors from reading the file into an InputError that names it."""
    if not path.is_file():
        raise InputError(f"{path} is missing")
    try:
        yield
    except KeyError as error:
        raise InputError(f"{path} lacks a column: {error.args[0]}") from error
    except (pa.ArrowException, OSError, TypeError, ValueError) as error:
        raise InputError(one_line(f"{path} is truncated or damaged: {error}")) from error


class DataFile:
    """A Parquet file of steps. Reading its episodes in order takes one pass, in batches."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with errors_in_file(path):
            self._file = pq.ParquetFile(
                path, buffer_size=_BUFFER_BYTES, pre_buffer=False, page_checksum_verification=True
            )
            self._episodes = self._file.read(["episode_index"])["episode_index"].to_numpy()
        groups = map(self._file.metadata.row_group, range(self._file.num_row_groups))
        self._starts = np.cumsum([0, *(group.num_rows for group in groups)])
        self._batches: Iterator[pa.RecordBatch] | None = None
        self._batch: pa.RecordBatch = None
        self._first = self._end = 0  # the rows of that batch

    def rows(self, episode: int) -> pa.Table:
        if not (rows := np.flatnonzero(self._episodes == episode)).size:
            raise InputError(f"{self.path} has no rows of episode {episode}")
        batches, self._batches = self._batches, None  # after damage, the next call seeks again
        row, end, parts = int(rows[0]), int(rows[-1]) + 1, []
        with errors_in_file(self.path):
            while row < end:
                batches = self._advance(batches, row)
                parts.append(self._batch.slice(row - self._first, end - row))
                row += len(parts[-1])
        self._batches = batches
        table = pa.Table.from_batches(parts)
        return table if len(table) == len(rows) else table.take(rows - rows[0])

    def _advance(self, batches: Iterator[Any] | None, row: int) -> Iterator[Any]:
        """Move to the batch with this row. Batches stay in one row group, to isolate damage."""
        group = int(np.searchsorted(self._starts, row, side="right")) - 1
        start = int(self._starts[group])
        if batches is None or not start <= self._first <= row:
            batches = self._file.iter_batches(_BATCH_ROWS, [group], use_threads=False)
            self._first = self._end = start
        while self._end <= row:
            if (batch := next(batches, None)) is None:
                raise ValueError(f"it ends before row {row}")
            self._batch, self._first, self._end = batch, self._end, self._end + len(batch)
        return batches


def as_numbers(column: pa.ChunkedArray, shape: tuple[int, ...]) -> NDArray[Any]:
    """Return a (rows, *shape) array. LeRobot declares scalars as (1,); they become (rows,)."""
    values = column.combine_chunks()
    while hasattr(values.type, "value_type"):
        values = values.flatten()
    flat = np.array(values.to_numpy(zero_copy_only=False))
    return flat.reshape(len(column), *(() if shape == (1,) else shape))


def as_arrow(table: NDArray[Any], shape: tuple[int, ...]) -> pa.Array:
    values = pa.array(table.ravel())
    if len(shape) == 1:
        return values if shape == (1,) else pa.FixedSizeListArray.from_arrays(values, shape[0])
    for size in reversed(shape):
        values = pa.ListArray.from_arrays(np.arange(0, len(values) + 1, size), values)
    return values
