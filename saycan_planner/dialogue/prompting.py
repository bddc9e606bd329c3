"""Triage by asking the model outright, after worked examples. Any model or server will do."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from saycan_planner.core.conversation import (
    AMBIGUOUS,
    CLEAR,
    INFEASIBLE,
    Dialogue,
    Exchange,
    Verdict,
)
from saycan_planner.core.text import one_line
from saycan_planner.dialogue.examples import Case, examples
from saycan_planner.dialogue.judgement import VERDICT_OF, Judgement, Rivalry
from saycan_planner.dialogue.situation import Situation, dialogue_text
from saycan_planner.language.scorer import Query, Scorer

_LONGEST_SENTENCE_TOKENS = 30
_LEAST_SHARE = 0.01
_Choice = TypeVar("_Choice")


class FewShotJudge:
    """The verdict as the next word, as in Inner Monologue and CLAM."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer.fork()

    def warm(self, situation: Situation) -> None:
        self._scorer.warm(self._opening(situation))

    def judge(self, dialogue: Dialogue, situation: Situation, rivalry: Rivalry) -> Judgement:
        prompt = f"{self._opening(situation)}{dialogue_text(dialogue)}\nVerdict:"
        chances = shares(self._scorer, prompt, {v: v for v in (CLEAR, AMBIGUOUS, INFEASIBLE)})
        return Judgement(max(chances, key=chances.__getitem__), 1 - chances.get(CLEAR, 0.0))

    def _opening(self, situation: Situation) -> str:
        introduction = "A robot says whether it can act on each request."
        return _opening(introduction, lambda case: f"Verdict: {VERDICT_OF[case.kind]}", situation)


class Explainer:
    """CLARA's second stage, for a request that is not clear: feasibility, a reason, a question."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer.fork()

    def verdict(self, dialogue: Dialogue, situation: Situation) -> Verdict:
        chances = shares(
            self._scorer, self._prompt(dialogue, situation), {True: "yes", False: "no"}
        )
        return AMBIGUOUS if chances.get(True, 0.0) >= 0.5 else INFEASIBLE

    def reason(self, dialogue: Dialogue, situation: Situation, verdict: Verdict) -> str:
        answer = "yes\nIt is uncertain" if verdict == AMBIGUOUS else "no\nI decline"
        return self._sentence(f"{self._prompt(dialogue, situation)} {answer} because")

    def question(self, dialogue: Dialogue, situation: Situation, reason: str) -> str:
        prompt = self._prompt(dialogue, situation)
        return self._sentence(f"{prompt} yes\nIt is uncertain because {reason}\nI ask the user:")

    def weigh(self, exchange: Exchange, names: Sequence[str]) -> dict[str, float]:
        """How likely the reply means each name. Unlike the goal's prompt, this has the question."""
        worked = [
            f"{_said(each.exchange)}That is the {each.meant}\n\n" for each in examples().replies
        ]
        prompt = f"{''.join(worked)}{_said(exchange)}That is the"
        return shares(self._scorer, prompt, {name: name.lower() for name in names})

    def _sentence(self, prompt: str) -> str:
        return one_line(self._scorer.complete(prompt, ["\n"], _LONGEST_SENTENCE_TOKENS).text)

    def _prompt(self, dialogue: Dialogue, situation: Situation) -> str:
        def worked(case: Case) -> str:
            if VERDICT_OF[case.kind] == CLEAR:
                return ""
            if VERDICT_OF[case.kind] == INFEASIBLE:
                return f"Can I do it? no\nI decline because {case.reason}"
            return (
                f"Can I do it? yes\nIt is uncertain because {case.reason}\n"
                f"I ask the user: {case.question}"
            )

        opening = _opening(
            "A robot weighs requests against its skills and its room.", worked, situation
        )
        return f"{opening}{dialogue_text(dialogue)}\nCan I do it?"


@dataclass(frozen=True)
class SetJudge:
    """KnowNo's rule: a request is clear only if each prediction set holds one reading."""

    explainer: Explainer

    def warm(self, situation: Situation) -> None:
        """The sets come from the planner's own prompt."""

    def judge(self, dialogue: Dialogue, situation: Situation, rivalry: Rivalry) -> Judgement:
        odds = rivalry()
        return Judgement(self.explainer.verdict(dialogue, situation) if odds else CLEAR, odds)


def _opening(introduction: str, answer: Callable[[Case], str], situation: Situation) -> str:
    parts = [introduction]
    for room in examples().rooms:
        parts.append(room.situation.text.rstrip())
        parts += [f"Request: {c.request}\n{answer(c)}" for c in room.cases if answer(c)]
    return "\n\n".join([*parts, f"{situation.text}\nRequest:"])


def _said(exchange: Exchange) -> str:
    return f"Robot: {exchange.question.text}\nUser: {exchange.reply}\n"


def shares(scorer: Scorer, prompt: str, words: Mapping[_Choice, str]) -> dict[_Choice, float]:
    candidates = tuple(f" {word}\n" for word in words.values())
    scores = scorer.score(Query(prompt, candidates, (1.0,) * len(words), _LEAST_SHARE, True))
    odds = {[*words][i]: math.exp(score - max(scores.values())) for i, score in scores.items()}
    return {choice: value / sum(odds.values()) for choice, value in odds.items()}
