"""The HTML report of a run: one file, with its pictures inside."""

import base64
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PIL import Image

from saycan_planner.core.files import config_directory, write_whole
from saycan_planner.report.run_log import Frame, read_run_log
from saycan_planner.report.tree_view import joined, note_of
from saycan_planner.trees.status import Row

REPORT_NAME = "report.html"
_MOST_FRAMES = 300
_MILLISECONDS_A_FRAME = 100


def write_report(directory: Path, animation: Sequence[Frame] = (), live: bool = False) -> Path:
    """Draw the last run that is logged in the directory. A `live` page reloads itself."""
    run: dict[str, Any] = {"request": "", "settings": {}, "result": None, "talk": None}
    decisions: list[dict[str, Any]] = []
    steps: list[str] = []
    rows: dict[int, Row] = {}
    for entry in read_run_log(directory):
        if entry["event"] == "started":
            run, decisions, steps, rows = entry | {"result": None, "talk": None}, [], [], {}
        elif entry["event"] == "conversed":
            run["talk"] = entry
        elif entry["event"] == "decided":
            frame = entry["frame"] and _data_url("jpeg", (directory / entry["frame"]).read_bytes())
            decisions.append(entry | {"frame": frame, "execution": None})
        elif entry["event"] == "ticked":
            rows |= {node.pop("index"): Row(**node) for node in entry["nodes"]}
        elif entry["event"] == "finished":
            run |= entry
        else:
            steps += [entry["text"]] * (not entry["code"])
            for last in decisions[-1:]:
                if last["chosen"] == entry["text"] and not last["execution"]:
                    last["execution"] = entry
    templates = FileSystemLoader(config_directory() / "report")
    environment = Environment(loader=templates, autoescape=True, undefined=StrictUndefined)
    page = environment.get_template("report.html.j2").render(
        run=run,
        decisions=decisions,
        steps=steps,
        tree=[(row, note_of(row)) for row in joined([*rows.values()])],
        animation=_animation(animation),
        live=live,
    )
    write_whole(directory / REPORT_NAME, page.encode())
    return directory / REPORT_NAME


def _animation(frames: Sequence[Frame]) -> str | None:
    if not frames:
        return None
    kept = np.linspace(0, len(frames) - 1, min(len(frames), _MOST_FRAMES)).round().astype(int)
    first, *rest = (Image.fromarray(frames[index]) for index in kept)
    file = io.BytesIO()
    first.save(
        file, "webp", save_all=True, append_images=rest, duration=_MILLISECONDS_A_FRAME, quality=75
    )
    return _data_url("webp", file.getvalue())


def _data_url(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
