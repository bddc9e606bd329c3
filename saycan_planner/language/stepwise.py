"""The paper's method: the model scores each skill as the next line of the plan."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import DONE, GroundedSkill, Reading, Step
from saycan_planner.core.loop import DONE_AFFORDANCE
from saycan_planner.core.outcomes import SkillResult
from saycan_planner.language import prompts
from saycan_planner.language.scorer import Query, Scorer

_LONGEST_EXPLANATION_TOKENS = 60


def plan_opening(
    belief: Belief, explained: bool = False, listing: prompts.Listing | None = None
) -> str:
    examples = prompts.plan_examples(belief.domain.skill_set.rooms, explained)
    return prompts.STEPS_INTRODUCTION + examples + prompts.scene_text(belief, listing)


@dataclass(frozen=True)
class Stepwise:
    scorer: Scorer
    uses_affordances: bool = True
    explains: bool = False
    listing: Callable[[Belief, str], prompts.Listing | None] = lambda belief, request: None

    def warm(self, belief: Belief) -> None:
        self.scorer.warm(plan_opening(belief, self.explains, self.listing(belief, "")))

    def interpret(
        self, request: str, belief: Belief, reading: Reading | None = None
    ) -> "StepwiseIntent":
        opening = plan_opening(belief, self.explains, self.listing(belief, request))
        explanation = ""
        if self.explains:
            prompt = opening + prompts.explanation_text(request)
            explanation = self.scorer.complete(
                prompt, ["\n"], _LONGEST_EXPLANATION_TOKENS
            ).text.strip()
        return StepwiseIntent(self, opening, request, belief, explanation)


class StepwiseIntent:
    def __init__(
        self, method: Stepwise, opening: str, request: str, belief: Belief, explanation: str
    ) -> None:
        self.note = explanation
        self.parts_begun = 0
        self._method = method
        self._opening = opening
        self._request = request
        self._belief = belief
        self._steps: list[str] = []

    def probabilities(
        self, affordances: Mapping[GroundedSkill, float]
    ) -> Mapping[GroundedSkill, float]:
        say = self._score(self._steps, affordances)
        if max(say, key=lambda call: say[call] * affordances[call]) != DONE:
            return say
        # `done` must not win merely because the robot cannot take the step that is wanted.
        domain, state = self._belief.domain, self._belief.state
        missing = {item.name for item in self._belief.objects if self._belief.is_missing(item)}
        barred = {
            call
            for call in domain.calls
            if not affordances[call] and (domain.step(call, state) or missing & {*call.arguments})
        }
        rivals = self._score(self._steps, {c: float(c in barred or c == DONE) for c in affordances})
        wanted = {call: p for call, p in rivals.items() if call in barred and p > say[DONE]}
        return wanted or say

    def prefetch(self, step: Step) -> None:
        domain = self._belief.domain
        unchecked = not self._method.uses_affordances
        expected = {c: float(unchecked or bool(domain.step(c, step.after))) for c in domain.calls}
        self._score([*self._steps, step.call.text], expected | {DONE: DONE_AFFORDANCE})

    def record(self, step: Step, result: SkillResult) -> None:
        if result.succeeded:
            self._steps.append(step.call.text)

    def _score(
        self, steps: list[str], weights: Mapping[GroundedSkill, float]
    ) -> dict[GroundedSkill, float]:
        calls = (*self._belief.domain.calls, DONE)
        query = Query(
            self._opening + prompts.plan_text(self._request, steps, self.note),
            tuple(prompts.step_text(call.text) for call in calls),
            tuple(weights[call] for call in calls),
        )
        return {calls[i]: math.exp(score) for i, score in self._method.scorer.score(query).items()}
