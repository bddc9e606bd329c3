"""How likely a model finds each goal clause as the next one of a request."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from saycan_planner.core.domain import Clause, ClauseOdds, Domain
from saycan_planner.language import prompts
from saycan_planner.language.scorer import Query, Scorer
from saycan_planner.language.wordings import clause_wordings


def goal_candidates(texts: Iterable[str]) -> tuple[str, ...]:
    return (*map(prompts.clause_text, texts), prompts.END_OF_GOAL)


@lru_cache(maxsize=2)
def goal_choices(domain: Domain) -> tuple[tuple[str, ...], list[Sequence[Clause | None]]]:
    """The candidates, and what each may mean. Cached, since there can be tens of thousands."""
    wordings = clause_wordings(domain)
    return goal_candidates(wordings), [*wordings.values(), [None]]


class GoalOdds:
    def __init__(self, scorer: Scorer, opening: str, request: str, domain: Domain) -> None:
        self._scorer = scorer
        self._opening = opening
        self._request = request
        self._candidates, self._meanings = goal_choices(domain)

    def after(self, reached: Sequence[Clause], least: float) -> ClauseOdds:
        """What may follow, down to odds of `least`. Clauses share a wording that fits them all."""
        prompt = self._opening + prompts.goal_text(self._request, (c.text for c in reached))
        weights = (1.0,) * (len(self._candidates) - 1) + (float(bool(reached)),)
        query = Query(
            prompt, self._candidates, weights, least, True, "" if reached else self._request
        )
        scores = {i: score for i, score in self._scorer.score(query).items() if weights[i]}
        best = max(scores.values())
        sums: dict[Clause | None, float] = defaultdict(float)
        for index, score in scores.items():
            for entry in self._meanings[index]:
                sums[entry] += math.exp(score - best) / len(self._meanings[index])
        most = max(sums.values())
        ranked = sorted(sums, key=lambda entry: -sums[entry])
        return {entry: sums[entry] / most for entry in ranked if sums[entry] >= most * least}
