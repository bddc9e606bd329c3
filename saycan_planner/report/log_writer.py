"""Writes the run log: one JSON object per line, appended as events happen."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from PIL import Image

from saycan_planner.core.conversation import Conversation
from saycan_planner.core.domain import GroundedSkill
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Decision, SkillResult, call_as_json
from saycan_planner.core.run_log import (
    LOG_NAME,
    LOG_VERSION,
)
from saycan_planner.robot.signals import Pixels
from saycan_planner.trees.status import NodeStatus


def run_directory(chosen: Path | None) -> Path:
    """Create the chosen folder, or a new one under `runs/`. Raises InputError if unwritable."""
    folder = chosen or Path("runs", f"{datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / LOG_NAME).touch()
    except OSError as error:
        raise InputError(f"cannot write a run in {folder}: {error.strerror}") from error
    return folder


class RunLog:
    """A listener that appends each event to the log, and saves camera frames beside it."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self._statuses: Sequence[NodeStatus] = ()

    def started(self, request: str, **settings: str) -> None:
        log = self.directory / LOG_NAME
        if log.exists() and log.read_bytes()[-1:] not in (b"", b"\n"):
            with log.open("ab") as file:
                file.write(b"\n")  # a killed run may have left an incomplete line
        self._append("started", request=request, settings=settings)

    def on_conversation(self, conversation: Conversation) -> None:
        self._append("conversed", reason=conversation.reason, **conversation.as_json())

    def on_decision(self, decision: Decision, frame: Pixels | None = None) -> None:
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

    def on_result(self, call: GroundedSkill, result: SkillResult) -> None:
        self._append("executed", **call_as_json(call), code=result.code, message=result.message)

    def on_tick(self, statuses: Sequence[NodeStatus]) -> None:
        """Log only the nodes whose status has changed."""
        changed = [
            (n, node)
            for n, node in enumerate(statuses)
            if not self._statuses or node != self._statuses[n]
        ]
        self._statuses = statuses
        if changed:
            self._append("ticked", nodes=[{"index": n, **asdict(node)} for n, node in changed])

    def finished(self, result_json: dict[str, Any]) -> None:
        self._append("finished", result=result_json)

    def _append(self, event: str, **fields: Any) -> None:
        time = datetime.now(timezone.utc).isoformat(timespec="milliseconds")
        entry = {"version": LOG_VERSION, "time": time, "event": event, **fields}
        with (self.directory / LOG_NAME).open("a", encoding="utf-8") as file:
            file.write(json.dumps(entry, ensure_ascii=False) + "\n")
