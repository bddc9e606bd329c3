"""Finding bags, and reading their messages."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from rosbags.rosbag2 import Reader
from rosbags.typesys import Stores, get_typestore
from rosbags.typesys.store import Typestore

from saycan_planner.core.errors import InputError
from saycan_planner.core.text import one_line

_METADATA = "metadata.yaml"
_STORAGE = re.compile(r"[^.].*\.(mcap|db3)(\.zstd)?")


def bags_in(path: Path) -> list[Path]:
    """Return the path if it is a bag, or else the bags directly in it (folders or single files)."""
    if _is_bag(path):
        return [path]
    return sorted(filter(_is_bag, path.glob("[!.]*")), key=_natural_sort_key)


def _is_bag(path: Path) -> bool:
    if not path.is_dir():
        return path.is_file() and bool(_STORAGE.fullmatch(path.name))
    files = [file.name for file in path.glob("*") if _STORAGE.fullmatch(file.name)]
    if (path / _METADATA).is_file():
        return bool(files) or b"rosbag2_bagfile_information" in (path / _METADATA).read_bytes()
    # A recorder that was killed leaves its first file, and no metadata.
    return any(name.startswith(f"{path.resolve().name}_0.") for name in files)


def _natural_sort_key(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name)


@cache
def _typestore() -> Typestore:
    """Humble's bags hold no message definitions. Later releases did not change these messages."""
    return get_typestore(Stores.ROS2_HUMBLE)


class Bag:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.topics = {each.topic: each.msgtype for each in reader.connections if each.msgcount}

    def messages(self, topics: Collection[str]) -> Iterator[tuple[str, Any]]:
        connections = [each for each in self._reader.connections if each.topic in topics]
        count = 0
        try:
            for connection, _, raw in self._reader.messages(connections):
                yield connection.topic, _typestore().deserialize_cdr(raw, connection.msgtype)
                count += 1
        except Exception as error:  # each storage and compression library raises its own types
            raise InputError(one_line(f"damaged after {count:,} messages: {error}")) from error


@contextmanager
def opened(path: Path) -> Iterator[Bag]:
    """Open a bag for reading. Raises InputError if it is damaged or has no metadata."""
    if path.is_dir() and not (path / _METADATA).is_file():
        raise InputError(f"no {_METADATA}, as after a killed recorder; try `ros2 bag reindex`")
    try:
        reader = Reader(path)
        reader.open()
    except Exception as error:
        raise InputError(one_line(f"truncated or damaged: {error}")) from error
    try:
        yield Bag(reader)
    finally:
        reader.close()
