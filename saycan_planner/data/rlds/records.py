"""TFRecord files. A record is its length, that length's checksum, data and the data's checksum."""

import mmap
import os
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import google_crc32c

from saycan_planner.core.errors import InputError

_LENGTH, _CHECKSUM = 8, 4
_HEADER = _LENGTH + _CHECKSUM
FRAMING = _HEADER + _CHECKSUM


def frame_record(data: bytes) -> bytes:
    length = struct.pack("<Q", len(data))
    return b"".join([length, _checksum(length), data, _checksum(data)])


def read_records(path: Path) -> Iterator[tuple[str, bytes | InputError]]:
    """Yield each record's location, with its data or the error that describes its damage."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            while (offset := file.tell()) < size:
                where, found = f"{path}, byte {offset}", _next_record(file, size)
                yield where, InputError(f"{where}: {found}") if isinstance(found, str) else found
    except OSError as error:
        yield str(path), InputError(f"{path}: {error.strerror}")


def _next_record(file: BinaryIO, size: int) -> bytes | str:
    """Return the next record's data, or a text that describes its damage."""
    start, header = file.tell(), file.read(_HEADER)
    if len(header) < _HEADER:
        return "the record is truncated in its header"
    if not _is_header(header):
        file.seek(_next_header(file, start + 1))
        return "the record is corrupt: its length fails the checksum"
    (length,) = struct.unpack_from("<Q", header)
    if (missing := start + length + FRAMING - size) > 0:
        file.seek(size)
        return f"the record is truncated: {missing:,} of its {length + FRAMING:,} bytes are missing"
    data = file.read(length)
    if file.read(_CHECKSUM) != _checksum(data):
        return "the record is corrupt: its data fail the checksum"
    return data


def _next_header(file: BinaryIO, start: int) -> int:
    """Find the next valid header by its zeros: a record is under 4 GB, so 4 length bytes are 0."""
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        while (zeros := content.find(bytes(4), start + 4)) >= 0:
            if _is_header(content[zeros - 4 : zeros - 4 + _HEADER]):
                return zeros - 4
            start = zeros - 3
        return len(content)


def _is_header(header: bytes) -> bool:
    return header[_LENGTH:] == _checksum(header[:_LENGTH])


def _checksum(data: bytes) -> bytes:
    crc = google_crc32c.value(data)
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)
