"""Support as a probe reads it from a local model's hidden states."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor

from saycan_planner.dialogue.probe import Probe, reader_for
from saycan_planner.dialogue.support import opening, question_text
from saycan_planner.language.hidden_states import StateReader
from saycan_planner.language.local_scorer import LocalScorer

_QUESTIONS_A_PASS = 16


class LearnedSupport:
    bar = 0.4

    def __init__(self, scorer: LocalScorer, probe: Probe) -> None:
        self._reader, self._probe = reader_for(scorer, probe), probe

    @torch.inference_mode()
    def chances(self, notes: str, request: str, questions: Sequence[str]) -> list[float]:
        states = list(question_states(self._reader, notes, request, questions))
        return self._probe(states).softmax(1)[:, 1].tolist()


def question_states(
    reader: StateReader, notes: str, request: str, questions: Sequence[str]
) -> Iterator[Tensor]:
    for start in range(0, len(questions), _QUESTIONS_A_PASS):
        texts = [*map(question_text, questions[start : start + _QUESTIONS_A_PASS])]
        distinct = list(dict.fromkeys(texts))
        states = dict(zip(distinct, reader.read(opening(notes, request), distinct), strict=True))
        yield from (states[text].flatten(1) for text in texts)
