"""Does an expert's knowledge support an answer to a question?"""

import re
from collections.abc import Sequence
from typing import Protocol

from saycan_planner.dialogue.examples import examples
from saycan_planner.dialogue.prompting import shares
from saycan_planner.language.scorer import Scorer

_SENTENCES_A_PASSAGE = 12


class Support(Protocol):
    bar: float  # an expert that is less sure passes the question on

    def chances(self, notes: str, request: str, questions: Sequence[str]) -> list[float]: ...


class PromptedSupport:
    """For servers, and local models that have no probe."""

    bar = 0.9

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer.fork()

    def chances(self, notes: str, request: str, questions: Sequence[str]) -> list[float]:
        start, words = opening(notes, request), {True: "yes", False: "no"}
        prompts = (start + question_text(question) for question in questions)
        return [shares(self._scorer, prompt, words).get(True, 0.0) for prompt in prompts]


def opening(notes: str, request: str) -> str:
    """A change to this text, or to its examples, outdates the probes."""
    parts = [
        "A robot asks questions. Only those that the notes settle may be answered for the user."
    ]
    for sheet in examples().notes:
        verdicts = [(q, "yes") for q in sheet.settle] + [(q, "no") for q in sheet.leave]
        lines = (f"Question:{question_text(q)} {verdict}" for q, verdict in sorted(verdicts))
        parts.append(_heading(sheet.notes, sheet.request) + "\n".join(lines))
    return "\n\n".join([*parts, f"{_heading(notes, request)}Question:"])


def question_text(question: str) -> str:
    return f" {question}\nSettled by the notes:"


def sentences_of(notes: str) -> list[str]:
    return re.split(r"(?<=[.!?]) ", notes)


def passages(knowledge: str) -> list[str]:
    """A small model loses a fact in a long text."""
    sentences = sentences_of(knowledge)
    count = -(-len(sentences) // _SENTENCES_A_PASSAGE)
    size = -(-len(sentences) // count)
    return [" ".join(sentences[start : start + size]) for start in range(0, len(sentences), size)]


def as_notes(request: str) -> str:
    """The request itself may settle a question."""
    return f'The user said: "{request}"'


def _heading(notes: str, request: str) -> str:
    return f"Task: {request}\nNotes: {notes}\n"
