"""Converts a data set to RLDS or LeRobot format."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from saycan_planner.core.errors import InputError
from saycan_planner.data.alignment import align_episode
from saycan_planner.data.opening import require_data_extra
from saycan_planner.data.reader import DatasetReader
from saycan_planner.data.rlds.rasters import Rasters
from saycan_planner.data.rlds.writing import write_rlds
from saycan_planner.data.trajectory import Trajectory

_log = logging.getLogger(__name__)


def convert(reader: DatasetReader, out: Path, to: str, rate: float | None = None) -> int:
    """Write the data set to `out` as "rlds" or "lerobot", and return the number of episodes.

    `rate`, in Hz, is for data sets that state none; nothing is resampled. Raises InputError.
    """
    name, alignment = reader.dataset.name, reader.alignment
    written, left_out = 0, set[str]()

    def episodes(split: str) -> Iterator[Trajectory]:
        nonlocal written
        for episode in reader.episodes(split):
            if not len(episode):
                reader.on_damage(InputError(f"{episode.where}: the episode has no steps"))
                continue
            if not written:
                _warn_if_unaligned(episode, reader)
            written += 1
            yield episode if to == "rlds" else _only_8_bit_images(episode, left_out)

    splits = {split: episodes(split) for split in reader.splits}
    own_rate = alignment.rate if alignment else getattr(reader.dataset, "rate", None)
    if rate and own_rate and rate != own_rate:
        raise InputError(f"'{name}' has {own_rate:g} steps a second; --rate does not resample")
    if to == "rlds":
        write_rlds(out, name, splits, alignment)
        return written
    if not (rate := own_rate or rate):
        raise InputError(f"LeRobot needs the steps a second of '{name}': pass --rate")
    with require_data_extra("LeRobot data sets"):
        from saycan_planner.data.lerobot.writing import write_lerobot

        write_lerobot(out, name, splits, alignment, rate)
    if left_out:
        _log.warning("left out, as they are not 8-bit images: %s", ", ".join(sorted(left_out)))
    return written


def _warn_if_unaligned(episode: Trajectory, reader: DatasetReader) -> None:
    try:
        if reader.alignment and reader.instruction_of(episode):
            align_episode(episode, reader.alignment)
    except InputError as error:
        _log.warning("does not fit the alignment: %s", error)


def _only_8_bit_images(episode: Trajectory, left_out: set[str]) -> Trajectory:
    """Drop images that are not 8-bit, such as depth, whose values an RGB image would lose."""
    steps = episode.steps
    left_out |= {k for k, c in steps.items() if isinstance(c, Rasters) and c.dtype != "uint8"}
    return replace(episode, steps={key: c for key, c in steps.items() if key not in left_out})
