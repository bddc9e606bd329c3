"""The paper's baseline: write a plan freely, then take the skill nearest to each line."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import DONE, GroundedSkill, Reading, Step
from saycan_planner.core.outcomes import SkillResult
from saycan_planner.language import prompts
from saycan_planner.language.scorer import Scorer
from saycan_planner.language.stepwise import plan_opening

_LONGEST_PLAN_TOKENS = 200

# For each sentence, the index of the nearest of the choices.
Nearest = Callable[[Sequence[str], tuple[str, ...]], list[int]]


@dataclass(frozen=True)
class Generative:
    scorer: Scorer
    nearest: Nearest
    uses_affordances: bool = False

    def warm(self, belief: Belief) -> None:
        self.scorer.warm(plan_opening(belief))

    def interpret(
        self, request: str, belief: Belief, reading: Reading | None = None
    ) -> "WrittenPlan":
        prompt = plan_opening(belief) + prompts.plan_text(request, [])
        text = self.scorer.complete(prompt, ["\n\n", "\nRequest"], _LONGEST_PLAN_TOKENS).text
        lines = [re.sub(r"^\s*\d+\.", "", line).strip() for line in text.splitlines()]
        lines = [line for line in lines if line]
        calls = (*belief.domain.calls, DONE)
        indices = self.nearest(lines, tuple(call.text for call in calls)) if lines else []
        return WrittenPlan([calls[index] for index in indices], note=", ".join(lines))


@dataclass
class WrittenPlan:
    remaining: list[GroundedSkill]
    note: str
    parts_begun: int = 0

    def probabilities(
        self, affordances: Mapping[GroundedSkill, float]
    ) -> Mapping[GroundedSkill, float]:
        return dict.fromkeys(self.remaining[:1], 1.0)

    def prefetch(self, step: Step) -> None:
        """The whole plan is written before the first step."""

    def record(self, step: Step, result: SkillResult) -> None:
        if result.succeeded:
            del self.remaining[0]
