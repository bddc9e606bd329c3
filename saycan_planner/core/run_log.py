"""The run log format, one JSON object a line, and reading it."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from saycan_planner.core.errors import InputError

LOG_VERSION = 1
LOG_NAME = "run.jsonl"
_CALL = {"skill": str, "arguments": list, "text": str}
_KEYS: dict[str, dict[str, type]] = {
    "started": {"request": str, "settings": dict},
    "conversed": {},
    "decided": {"note": str},
    "executed": _CALL | {"code": int},
    "ticked": {"nodes": list},
    "finished": {"result": dict},
}


def log_file(path: Path) -> Path:
    return path / LOG_NAME if path.is_dir() else path


def read_run_log(path: Path) -> list[dict[str, Any]]:
    """The whole lines of a log or of a folder's; a killed run may have left half of one."""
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
    if (lines and not entries) or not all(map(_is_whole, entries)):
        raise InputError(f"{log} is not a run log")
    return entries


def _is_whole(entry: dict[str, Any]) -> bool:
    keys = _KEYS.get(str(entry.get("event")))
    return keys is not None and all(isinstance(entry.get(k), kind) for k, kind in keys.items())
