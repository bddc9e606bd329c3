"""CLARA (Park et al., 2023): a clear request gets the same answer however the prompt is drawn."""

from dataclasses import dataclass, replace
from random import Random

from saycan_planner.core.conversation import CLEAR, Dialogue
from saycan_planner.dialogue.examples import examples
from saycan_planner.dialogue.judgement import Judgement, Rivalry
from saycan_planner.dialogue.prompting import Explainer
from saycan_planner.dialogue.situation import Situation, dialogue_text
from saycan_planner.dialogue.uncertainty import uncertainties
from saycan_planner.language.options import SENTENCE_MODEL
from saycan_planner.language.scorer import Completion, Scorer
from saycan_planner.language.sentences import sentence_encoder

_EXAMPLES_A_SAMPLE = 3
_LONGEST_ANSWER_TOKENS = 14
_CUE = "Considering the ambiguity of the goal:"


class Sampler:
    """Each sample keeps its examples and its shuffle, so that its prompt stays cached."""

    def __init__(self, scorer: Scorer, samples: int) -> None:
        self._scorers = [scorer.fork() for _ in range(samples)]
        self._embed = sentence_encoder(SENTENCE_MODEL).embed

    def warm(self, situation: Situation) -> None:
        for number, scorer in enumerate(self._scorers):
            scorer.warm(_opening(situation, number))

    def answers(self, dialogue: Dialogue, situation: Situation) -> list[Completion]:
        ending = f"{dialogue_text(dialogue)}\nAction:"
        return [
            scorer.complete(
                _opening(situation, number) + ending, [")", "\n"], _LONGEST_ANSWER_TOKENS
            )
            for number, scorer in enumerate(self._scorers)
        ]

    def measure(self, answers: list[Completion]) -> dict[str, float]:
        return uncertainties(answers, self._embed)


@dataclass(frozen=True)
class SamplingJudge:
    sampler: Sampler
    explainer: Explainer
    measure: str
    threshold: float

    def warm(self, situation: Situation) -> None:
        self.sampler.warm(situation)

    def judge(self, dialogue: Dialogue, situation: Situation, rivalry: Rivalry) -> Judgement:
        answers = self.sampler.answers(dialogue, situation)
        measures = self.sampler.measure(answers)
        if (uncertainty := measures[self.measure]) <= self.threshold:
            return Judgement(CLEAR, uncertainty, measures=measures)
        verdict = self.explainer.verdict(dialogue, situation)
        return Judgement(verdict, uncertainty, measures=measures)


def _opening(situation: Situation, number: int) -> str:
    random = Random(number)
    worked = (
        f"This is {each.robot}.\nPresent: {each.things}\n"
        f"{_CUE} {each.request}\nAction: {each.action}\n\n"
        for each in random.sample(examples().actions, _EXAMPLES_A_SAMPLE)
    )
    # Told its skills, a small model answers with the first step of a plan and not with the goal.
    scene = replace(situation.shuffled(random), skills=())
    return f"{''.join(worked)}{scene.text}{_CUE}"
