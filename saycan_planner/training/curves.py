"""Saves a run's loss curves as CSV and SVG beside its output."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from saycan_planner.core.files import write_atomically
from saycan_planner.core.templates import template_environment

_POINTS = 200


class Curves:
    def __init__(self, out: Path, steps_done: int) -> None:
        self._csv_path, self._svg_path = (
            out.with_name(f"{out.name}.curves.{kind}") for kind in ("csv", "svg")
        )
        self._rows: list[dict[str, float]] = []
        if steps_done and self._csv_path.exists():
            rows = csv.DictReader(self._csv_path.read_text("utf-8-sig").splitlines())
            self._rows = [{name: float(cell) for name, cell in row.items()} for row in rows]
            del self._rows[steps_done:]

    def add(self, step: int, losses: Mapping[str, float]) -> None:
        self._rows.append({"step": step, **losses})

    def save(self) -> None:
        table = io.StringIO()
        writer = csv.DictWriter(table, self._rows[-1])
        writer.writeheader()
        writer.writerows({name: f"{cell:.7g}" for name, cell in row.items()} for row in self._rows)
        write_atomically(self._csv_path, table.getvalue().encode())
        panels = [self._panel(name) for name in self._rows[-1] if name != "step"]
        template = template_environment("training").get_template("curves.svg.j2")
        svg = template.render(panels=panels, steps=len(self._rows))
        write_atomically(self._svg_path, svg.encode())

    def _panel(self, name: str) -> dict[str, object]:
        """Return a loss's smoothed curve on a logarithmic scale, fitted into a unit square."""
        chunks = np.array_split([row[name] for row in self._rows], min(_POINTS, len(self._rows)))
        means = np.array([chunk.mean() for chunk in chunks]).clip(min=1e-6)
        logs = np.log(means)
        heights = (logs.max() - logs) / max(float(np.ptp(logs)), 1e-9)
        points = zip(np.linspace(0, 1, len(means)), heights, strict=True)
        return {"name": name, "high": means.max(), "low": means.min(), "points": list(points)}
