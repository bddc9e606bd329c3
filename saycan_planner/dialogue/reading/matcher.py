"""Whether a person's words fit a name, a fact or a skill. Each is judged alone, so none may fit."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from saycan_planner.language.scorer import Query, Scorer
from saycan_planner.meaning import prompts
from saycan_planner.meaning.examples import MatchingExample
from saycan_planner.meaning.prompts import ANSWERS, TOPICS, Topic

_MOST_REMEMBERED = 20_000


@dataclass(frozen=True)
class Fit:
    """Probabilities. What they leave to 1 is that the candidate says nothing about the words."""

    yes: float
    no: float


class Matcher(Protocol):
    def fits(self, topic: Topic, words: str, candidates: Iterable[str]) -> dict[str, Fit]:
        """Judge each candidate."""


class ModelMatcher:
    """Remembers its judgements, since rules ask for the same ones at every step."""

    def __init__(
        self,
        scorers: Mapping[Topic, Scorer],
        examples: Sequence[MatchingExample] = (),
        in_one_query: bool = True,
    ) -> None:
        """`in_one_query` is for scorers that can score every candidate, as a server cannot."""
        self._scorers, self._in_one_query = scorers, in_one_query
        self._known: dict[tuple[Topic, str, str], Fit] = {}
        self._openings = dict.fromkeys(TOPICS, prompts.INTRODUCTION)
        for example in examples:
            asked = prompts.matching_prompt(example.topic, example.words)
            for candidate, answer in example.answers.items():
                self._openings[example.topic] += (
                    f"{asked}{prompts.candidate_text(candidate, answer)}\n"
                )

    def __deepcopy__(self, memo: object) -> "ModelMatcher":
        """The rules of a copied belief share the model."""
        return self

    def forget(self) -> None:
        self._known.clear()

    def fits(self, topic: Topic, words: str, candidates: Iterable[str]) -> dict[str, Fit]:
        if len(self._known) > _MOST_REMEMBERED:
            self.forget()
        keys = {candidate: (topic, words.lower(), candidate.lower()) for candidate in candidates}
        new = [key[2] for key in dict.fromkeys(keys.values()) if key not in self._known]
        fits = self._judge(topic, words, new) if new else []
        self._known |= {(topic, words.lower(), c): fit for c, fit in zip(new, fits, strict=True)}
        return {candidate: self._known[key] for candidate, key in keys.items()}

    def _judge(self, topic: Topic, words: str, candidates: Sequence[str]) -> list[Fit]:
        prompt = self._openings[topic] + prompts.matching_prompt(topic, words)
        answers = ANSWERS if topic == "qualities" else ANSWERS[:2]

        def scores(prompt: str, texts: Sequence[str]) -> list[float]:
            query = Query(prompt, tuple(texts), (1.0,) * len(texts), 0.0, True)
            found = self._scorers[topic].score(query)
            return [found.get(index, -math.inf) for index in range(len(texts))]

        if self._in_one_query:
            every = scores(
                prompt, [prompts.candidate_text(c, a) for c in candidates for a in answers]
            )
            rows = [every[start:][: len(answers)] for start in range(0, len(every), len(answers))]
        else:
            endings = [f" {answer}\n" for answer in answers]
            rows = [scores(prompt + prompts.candidate_text(c), endings) for c in candidates]
        odds = [[math.exp(score - max(row)) for score in row] for row in rows]
        return [Fit(row[0] / sum(row), row[1] / sum(row)) for row in odds]
