"""The default triage: the probe tells the kind of request, and the sets settle close calls."""

from saycan_planner.core.conversation import AMBIGUOUS, CLEAR, INFEASIBLE, Dialogue, Verdict
from saycan_planner.dialogue.judgement import KINDS, VERDICT_OF, Judgement, Kind, Rivalry
from saycan_planner.dialogue.probe import Probe, opening, read_states, reader_for
from saycan_planner.dialogue.situation import Situation
from saycan_planner.language.local_scorer import LocalScorer

# Below even odds of ambiguity it asks where they, times a rival's odds in the set, reach this.
_LEAST_DOUBT = 0.035


class LearnedJudge:
    def __init__(self, scorer: LocalScorer, probe: Probe) -> None:
        self._reader = reader_for(scorer, probe)
        self._probe = probe

    def warm(self, situation: Situation) -> None:
        self._reader.warm(opening(situation))

    def judge(self, dialogue: Dialogue, situation: Situation, rivalry: Rivalry) -> Judgement:
        return judgement_from(self._shares(dialogue, situation) | {"withdrawn": 0.0}, rivalry)

    def _shares(self, dialogue: Dialogue, situation: Situation) -> dict[Kind, float]:
        logits = self._probe(read_states(self._reader, situation, [dialogue]))[0]
        return dict(zip(KINDS, logits.softmax(0).tolist(), strict=True))


def judgement_from(shares: dict[Kind, float], rivalry: Rivalry) -> Judgement:
    def total(verdict: Verdict) -> float:
        return sum(shares[k] for k in KINDS if VERDICT_OF[k] == verdict) / sum(shares.values())

    ambiguity = total(AMBIGUOUS) / (total(AMBIGUOUS) + total(CLEAR) or 1.0)
    if total(INFEASIBLE) > 0.5:
        verdict = INFEASIBLE
    elif (
        ambiguity > 0.5 or ambiguity < _LEAST_DOUBT or max(shares, key=shares.__getitem__) == "any"
    ):
        verdict = AMBIGUOUS if ambiguity > 0.5 else CLEAR
    else:
        verdict = AMBIGUOUS if ambiguity * rivalry() >= _LEAST_DOUBT else CLEAR
    kind = max((k for k in KINDS if VERDICT_OF[k] == verdict), key=shares.__getitem__)
    return Judgement(verdict, 1 - total(CLEAR), kind)
