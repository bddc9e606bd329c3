"""The run log: one JSON object a line, appended as things happen."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from saycan_planner.core.conversation import Conversation
from saycan_planner.core.domain import Call
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Decision, SkillResult, call_as_json
from saycan_planner.trees.status import Row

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
Frame = NDArray[np.uint8]


def run_directory(chosen: Path | None) -> Path:
    """The chosen folder, or else a new one under `runs/`."""
    folder = chosen or Path("runs", f"{datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / LOG_NAME).touch()
    except OSError as error:
        raise InputError(f"cannot write a run in {folder}: {error.strerror}") from error
    return folder


class RunLog:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self._rows: Sequence[Row] = ()

    def started(self, request: str, **settings: str) -> None:
        log = self.directory / LOG_NAME
        if log.exists() and log.read_bytes()[-1:] not in (b"", b"\n"):
            with log.open("ab") as file:
                file.write(b"\n")  # ends the half line of a run that was killed
        self._append("started", request=request, settings=settings)

    def conversed(self, conversation: Conversation) -> None:
        self._append("conversed", reason=conversation.reason, **conversation.as_json())

    def decided(self, decision: Decision, frame: Frame | None = None) -> None:
        name = None
        if frame is not None:
            name = f"frame-{datetime.now():%Y%m%d-%H%M%S}-{decision.number:03}.jpg"
            Image.fromarray(frame).save(self.directory / name, quality=88)
        scores = [
            call_as_json(score.call)
            | {"language": score.language, "affordance": score.affordance}
            | {"combined": score.combined}
            for score in decision.scores
        ]
        self._append(
            "decided",
            number=decision.number,
            chosen=decision.chosen and decision.chosen.text,
            note=decision.note,
            seconds=decision.seconds,
            scores=scores,
            frame=name,
        )

    def executed(self, call: Call, result: SkillResult) -> None:
        self._append("executed", **call_as_json(call), code=result.code, message=result.message)

    def ticked(self, rows: Sequence[Row]) -> None:
        """Only the rows that have changed."""
        news = [(n, row) for n, row in enumerate(rows) if not self._rows or row != self._rows[n]]
        self._rows = rows
        if news:
            self._append("ticked", nodes=[{"index": n, **asdict(row)} for n, row in news])

    def finished(self, result_json: dict[str, Any]) -> None:
        self._append("finished", result=result_json)

    def _append(self, event: str, **fields: Any) -> None:
        time = datetime.now(timezone.utc).isoformat(timespec="milliseconds")
        entry = {"version": LOG_VERSION, "time": time, "event": event, **fields}
        with (self.directory / LOG_NAME).open("a", encoding="utf-8") as file:
            file.write(json.dumps(entry, ensure_ascii=False) + "\n")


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
