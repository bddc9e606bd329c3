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
from saycan_planner.data.reader import DatasetReader
from saycan_planner.data.summary import Summary
from saycan_planner.data.trajectory import ImageSequence, Trajectory
from saycan_planner.report.data_text import column_names
from saycan_planner.report.page import REPORT_NAME
from saycan_planner.robot.actions import DIMENSIONS

_MAX_EPISODES, _FRAMES_PER_EPISODE, _THUMBNAIL_PX, _BINS = 8, 6, 240, 31


@dataclass(frozen=True)
class Strip:
    """A row of frames from one episode."""

    title: str
    note: str
    pictures: dict[str, str]  # caption: data URL


class Gallery:
    """Collects one image from each camera, and frames from a uniform sample of the episodes."""

    def __init__(self, reader: DatasetReader) -> None:
        self.cameras: dict[str, str] = {}
        self.strips: list[Strip] = []
        self._reader, self._seen, self._random = reader, 0, random.Random(0)

    def add(self, episode: Trajectory) -> None:
        """Offer an episode to the reservoir sample. Images are decoded only if it is chosen."""
        cameras = {
            k: c for k, c in sorted(episode.steps.items()) if isinstance(c, ImageSequence) and c
        }
        if not cameras:
            return
        self._seen += 1
        slot = (
            len(self.strips) if self._seen <= _MAX_EPISODES else self._random.randrange(self._seen)
        )
        if slot >= _MAX_EPISODES:
            return
        try:
            self.cameras = self.cameras or {key: _thumbnail_url(c, 0) for key, c in cameras.items()}
            self.strips[slot : slot + 1] = [self._strip(episode, cameras)]
        except InputError as error:
            self._reader.on_damage(InputError(f"{episode.where}: {error}"))

    def _strip(self, episode: Trajectory, cameras: dict[str, ImageSequence]) -> Strip:
        alignment = self._reader.alignment
        wanted = alignment.camera.lower() if alignment else None
        key = next((key for key in cameras if key.lower() == wanted), next(iter(cameras)))
        steps = np.unique(
            np.linspace(0, len(episode) - 1, _FRAMES_PER_EPISODE).round().astype(int)
        ).tolist()
        pictures = {f"step {step}": _thumbnail_url(cameras[key], step) for step in steps}
        note = f"{key} · {len(episode)} steps · {Path(episode.where).name}"
        return Strip(self._reader.instruction_of(episode) or "(no instruction)", note, pictures)


def write_data_page(directory: Path, summary: Summary, gallery: Gallery) -> Path:
    """Write the page into the directory, and return its path."""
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
        data=summary.as_json(), gallery=gallery, groups=groups, sample_rows=SAMPLE_ROWS
    )
    write_atomically(directory / REPORT_NAME, page.encode(errors="replace"))
    return directory / REPORT_NAME


def _histograms(moments: Moments, names: list[str]) -> list[dict[str, Any]]:
    figures, histograms = moments.as_json(), []
    for index, name in enumerate(names if moments.count else ()):
        statistics = {key: figures[key][index] for key in ("mean", "std", "min", "max")}
        span = statistics["max"] - statistics["min"]
        scaled = (moments.sample[:, index] - statistics["min"]) / span if span else [0.5]
        counts, _ = np.histogram(scaled, _BINS, (0, 1))
        histograms.append({"name": name, "bars": (counts / counts.max()).tolist(), **statistics})
    return histograms


def _thumbnail_url(frames: ImageSequence, step: int) -> str:
    image, file = Image.fromarray(frames.pixels(step)), io.BytesIO()
    image.thumbnail((_THUMBNAIL_PX, _THUMBNAIL_PX))
    image.save(file, "jpeg", quality=85)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
