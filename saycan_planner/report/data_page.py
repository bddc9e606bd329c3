"""The HTML page of a data set: sample frames and action histograms, in one file."""

import base64
import io
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import write_atomically
from saycan_planner.core.templates import template_environment
from saycan_planner.data.moments import SAMPLE_ROWS, Moments
from saycan_planner.data.source import DatasetReader
from saycan_planner.data.summary import Summary
from saycan_planner.data.trajectory import ImageSequence, Trajectory
from saycan_planner.report.data_text import column_names
from saycan_planner.report.page import REPORT_NAME
from saycan_planner.robot.actions import DIMENSIONS

_EPISODES, _FRAMES, _SIDE, _BINS = 8, 6, 240, 31


@dataclass(frozen=True)
class Strip:
    title: str
    note: str
    pictures: dict[str, str]  # caption: data URL


class Gallery:
    """Every camera once, and a uniform sample of the episodes. Only those are decoded."""

    def __init__(self, source: DatasetReader) -> None:
        self.cameras: dict[str, str] = {}
        self.strips: list[Strip] = []
        self._source, self._seen, self._random = source, 0, random.Random(0)

    def add(self, episode: Trajectory) -> None:
        cameras = {
            k: c for k, c in sorted(episode.steps.items()) if isinstance(c, ImageSequence) and c
        }
        if not cameras:
            return
        self._seen += 1
        place = len(self.strips) if self._seen <= _EPISODES else self._random.randrange(self._seen)
        if place >= _EPISODES:
            return
        try:
            self.cameras = self.cameras or {key: _picture(c, 0) for key, c in cameras.items()}
            self.strips[place : place + 1] = [self._strip(episode, cameras)]
        except InputError as error:
            self._source.on_damage(InputError(f"{episode.where}: {error}"))

    def _strip(self, episode: Trajectory, cameras: dict[str, ImageSequence]) -> Strip:
        alignment = self._source.alignment
        wanted = alignment.camera.lower() if alignment else None
        key = next((key for key in cameras if key.lower() == wanted), next(iter(cameras)))
        steps = np.unique(np.linspace(0, len(episode) - 1, _FRAMES).round().astype(int)).tolist()
        pictures = {f"step {step}": _picture(cameras[key], step) for step in steps}
        note = f"{key} · {len(episode)} steps · {Path(episode.where).name}"
        return Strip(self._source.instruction_of(episode) or "(no instruction)", note, pictures)


def write_data_page(directory: Path, summary: Summary, gallery: Gallery) -> Path:
    groups = {}
    if summary.aligned.count:
        groups["Aligned actions"] = _histograms(summary.aligned, list(DIMENSIONS))
    groups["Actions as recorded"] = [
        histogram
        for key, moments in sorted(summary.actions.items())
        for histogram in _histograms(moments, column_names(key, moments.width))
    ]
    environment = template_environment("report")
    page = environment.get_template("data.html.j2").render(
        data=summary.figures(), gallery=gallery, groups=groups, sample_rows=SAMPLE_ROWS
    )
    write_atomically(directory / REPORT_NAME, page.encode(errors="replace"))
    return directory / REPORT_NAME


def _histograms(moments: Moments, names: list[str]) -> list[dict[str, Any]]:
    figures, histograms = moments.figures(), []
    for index, name in enumerate(names if moments.count else ()):
        own = {key: figures[key][index] for key in ("mean", "std", "min", "max")}
        span = own["max"] - own["min"]
        shares = (moments.sample[:, index] - own["min"]) / span if span else [0.5]
        counts, _ = np.histogram(shares, _BINS, (0, 1))
        histograms.append({"name": name, "bars": (counts / counts.max()).tolist(), **own})
    return histograms


def _picture(frames: ImageSequence, step: int) -> str:
    image, file = Image.fromarray(frames.pixels(step)), io.BytesIO()
    image.thumbnail((_SIDE, _SIDE))
    image.save(file, "jpeg", quality=85)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
