"""Question suites: who answers each question, and who should have."""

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
    def _names_one_of_them(self) -> "QuestionCase":
        names = [*(expert.name for expert in self.experts), HUMAN]
        if self.answered_by and self.answered_by not in names:
            raise ValueError(f"no expert '{self.answered_by}'{suggestion(self.answered_by, names)}")
        return self


def read_dialogues(path: Path) -> list[list[QuestionCase]]:
    """Neighbours with the same instruction and experts go through the cascade together."""
    rows = read_rows(path, QuestionCase, "question")
    dialogues = [[rows[0]]]
    for before, row in pairwise(rows):
        if (row.instruction, row.experts) != (before.instruction, before.experts):
            dialogues.append([])
        dialogues[-1].append(row)
    return dialogues


def answer_rows(cascade: Cascade, rows: Sequence[QuestionCase]) -> list[dict[str, Any]]:
    questions = [Question(row.question) for row in rows]
    exchanges = cascade.consult(rows[0].experts, rows[0].instruction, questions)
    return [
        {"id": row.id, "answered_by": exchange.answered_by, "answer": exchange.reply or None}
        for row, exchange in zip(rows, exchanges, strict=True)
    ]


def score_lines(rows: Sequence[QuestionCase], lines: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    pairs = [(row.answered_by, line["answered_by"]) for row, line in zip(rows, lines, strict=True)]
    figures = {
        "questions": len(pairs),
        "proxy_ratio": sum(got != HUMAN for _, got in pairs) / len(pairs),
    }
    if not any(wanted for wanted, _ in pairs):
        return figures
    for_experts = [(wanted, got) for wanted, got in pairs if wanted not in (None, HUMAN)]
    for_human = [got for wanted, got in pairs if wanted == HUMAN]
    return figures | {
        "for_experts": len(for_experts),
        "right_expert": sum(wanted == got for wanted, got in for_experts),
        "wrong_expert": sum(got not in (wanted, HUMAN) for wanted, got in for_experts),
        "for_human": len(for_human),
        "taken_from_human": sum(got != HUMAN for got in for_human),
    }
