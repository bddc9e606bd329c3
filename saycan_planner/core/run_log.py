"""The format of a run log, which has one JSON object on each line, and its reader."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from saycan_planner.core.errors import InputError

LOG_VERSION = 1
LOG_NAME = "run.jsonl"
_CALL_KEYS = {"skill": str, "arguments": list, "text": str}
_REQUIRED_KEYS: dict[str, dict[str, type]] = {
    "started": {"request": str, "settings": dict},
    "conversed": {},
    "decided": {"note": str},
    "executed": _CALL_KEYS | {"code": int},
    "ticked": {"nodes": list},
    "finished": {"result": dict},
}


def log_file(path: Path) -> Path:
    """Return the log in a run folder, or the path itself if it is not a folder."""
    return path / LOG_NAME if path.is_dir() else path


def read_run_log(path: Path) -> list[dict[str, Any]]:
    """Read a log file or a run folder's log. Raises InputError.

    Lines that are not JSON are skipped, since a killed run may have left half of one.
    """
    log, entries = log_file(path), []
    try:
        lines = log.read_bytes().splitlines()
    except OSError as error:
        raise InputError(f"{log}: {error.strerror}") from error
    for line in lines:
        with suppress(ValueError):
            entries.append(json.loads(line))
    if not all(isinstance(entry, dict) and type(entry.get("version")) is int for entry in entries):
        raise InputError(f"{log} is not a run log")
    if any(entry["version"] > LOG_VERSION for entry in entries):
        raise InputError(f"{log} was written by a newer release")
    if (lines and not entries) or not all(map(_has_required_keys, entries)):
        raise InputError(f"{log} is not a run log")
    return entries


def _has_required_keys(entry: dict[str, Any]) -> bool:
    keys = _REQUIRED_KEYS.get(str(entry.get("event")))
    return keys is not None and all(isinstance(entry.get(k), kind) for k, kind in keys.items())
