"""Question suites: compares who answers each question with who should answer it."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, model_validator

from saycan_planner.bench.suite import read_rows
from saycan_planner.core.conversation import HUMAN, Question
from saycan_planner.core.files import FileModel
from saycan_planner.core.handbook import Experts
from saycan_planner.core.text import Line, Word, suggestion
from saycan_planner.dialogue.cascade import Cascade


class QuestionCase(FileModel):
    model_config = ConfigDict(extra="ignore")

    id: str | int
    instruction: Line
    experts: Experts
    question: Line
    answered_by: Word | None = None

    @model_validator(mode="after")
    def _answered_by_is_known(self) -> "QuestionCase":
        names = [*(expert.name for expert in self.experts), HUMAN]
        if self.answered_by and self.answered_by not in names:
            raise ValueError(f"no expert '{self.answered_by}'{suggestion(self.answered_by, names)}")
        return self


def read_dialogues(path: Path) -> list[list[QuestionCase]]:
    """Read a suite, and group consecutive rows with the same instruction and experts."""
    rows = read_rows(path, QuestionCase, "question")
    dialogues = [[rows[0]]]
    for before, row in pairwise(rows):
        if (row.instruction, row.experts) != (before.instruction, before.experts):
            dialogues.append([])
        dialogues[-1].append(row)
    return dialogues


def answer_rows(cascade: Cascade, rows: Sequence[QuestionCase]) -> list[dict[str, Any]]:
    """Send one dialogue's questions through the cascade, and return a result line for each."""
    questions = [Question(row.question) for row in rows]
    exchanges = cascade.consult(rows[0].experts, rows[0].instruction, questions)
    return [
        {"id": row.id, "answered_by": exchange.answered_by, "answer": exchange.reply or None}
        for row, exchange in zip(rows, exchanges, strict=True)
    ]


def score_lines(rows: Sequence[QuestionCase], lines: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Return the share that experts answered and, if rows have labels, the routing counts."""
    pairs = [(row.answered_by, line["answered_by"]) for row, line in zip(rows, lines, strict=True)]
    figures = {
        "questions": len(pairs),
        "proxy_ratio": sum(actual != HUMAN for _, actual in pairs) / len(pairs),
    }
    if not any(expected for expected, _ in pairs):
        return figures
    for_experts = [
        (expected, actual) for expected, actual in pairs if expected not in (None, HUMAN)
    ]
    for_human = [actual for expected, actual in pairs if expected == HUMAN]
    return figures | {
        "for_experts": len(for_experts),
        "right_expert": sum(expected == actual for expected, actual in for_experts),
        "wrong_expert": sum(actual not in (expected, HUMAN) for expected, actual in for_experts),
        "for_human": len(for_human),
        "taken_from_human": sum(actual != HUMAN for actual in for_human),
    }
