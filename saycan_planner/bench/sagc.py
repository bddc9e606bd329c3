"""CLARA's data set SaGC: requests to a robot that is described only by its job."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from pydantic import ConfigDict, Field

from saycan_planner.bench.metrics import auroc
from saycan_planner.core.conversation import AMBIGUOUS, CLEAR, INFEASIBLE, Dialogue
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import FileModel, read_jsonl
from saycan_planner.core.scene import MAX_OBJECTS, MAX_PLACES
from saycan_planner.core.text import Line, Word
from saycan_planner.dialogue.judgement import Judge
from saycan_planner.dialogue.situation import Situation

LABELS = (CLEAR, AMBIGUOUS, INFEASIBLE)


class _Building(FileModel):
    model_config = ConfigDict(extra="ignore")

    floorplan: tuple[Word, ...] = Field(default=(), max_length=MAX_PLACES)
    objects: tuple[Word, ...] = Field(default=(), max_length=MAX_OBJECTS)
    people: tuple[Word, ...] = Field(default=(), max_length=MAX_OBJECTS)


class SagcCase(FileModel):
    model_config = ConfigDict(extra="ignore")

    id: str | int
    scene: _Building
    goal: Line
    task: Word
    label: int | None = Field(default=None, ge=0, lt=len(LABELS))

    @property
    def situation(self) -> Situation:
        places = dict.fromkeys(self.scene.floorplan, ())
        return Situation(f"a {self.task} robot", (), places, self.scene.objects + self.scene.people)


def read_rows(path: Path) -> list[SagcCase]:
    if not (rows := read_jsonl(path, SagcCase)):
        raise InputError(f"{path}: has no row")
    return rows


def classify(judge: Judge, row: SagcCase) -> dict[str, Any]:
    """Return a row's label and uncertainty. Without declared goals there are no prediction sets."""
    judgement = judge.judge(Dialogue(row.goal), row.situation, lambda: 0.0)
    line = {
        "id": row.id,
        "label": LABELS.index(judgement.verdict),
        "uncertainty": judgement.uncertainty,
    }
    return line | ({"measures": dict(judgement.measures)} if judgement.measures else {})


def score_rows(rows: Sequence[SagcCase], lines: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Return the accuracy and the AUROC of the uncertainty, over the rows that have labels."""
    pairs = [
        (row.label, line) for row, line in zip(rows, lines, strict=True) if row.label is not None
    ]
    figures: dict[str, Any] = {"rows": len(rows), "labelled": len(pairs)}
    if not pairs:
        return figures
    unclear = [LABELS[label] != CLEAR for label, _ in pairs]
    figures["accuracy"] = fmean(label == line["label"] for label, line in pairs)
    figures["auroc"] = auroc([line["uncertainty"] for _, line in pairs], unclear)
    for name in pairs[0][1].get("measures", ()):
        values = [line["measures"][name] for _, line in pairs]
        figures[f"auroc_{name.replace('-', '_')}"] = auroc(values, unclear)
    return figures
