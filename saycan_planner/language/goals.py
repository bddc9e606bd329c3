"""The goals method: the model scores what the user wants, one clause at a time."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from saycan_planner.core.agenda import Agenda
from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import DONE, Clause, Domain, GroundedSkill, Reading, Step
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import SkillResult
from saycan_planner.language import prompts
from saycan_planner.language.goal_odds import GoalOdds, goal_choices
from saycan_planner.language.listing import excerpt, guessed_names, is_large
from saycan_planner.language.scorer import Scorer

SUBSTITUTE_SHARE = 0.1  # of the likeliest clause's probability
INSISTENT = 0.8  # this sure of clauses that no object is left for, the request cannot be met


@dataclass(frozen=True)
class Goals:
    scorer: Scorer
    learnt_goal_texts: Collection[str] = ()
    uses_affordances: bool = True
    shortens_large_rooms: bool = False
    _guesses: dict[tuple[str, Domain], frozenset[str]] = field(default_factory=dict, repr=False)

    def listing(self, belief: Belief, request: str) -> prompts.Listing:
        """Return what the prompts for this request list. An empty request stands for any."""
        whole, key = prompts.whole_listing(belief), (request, belief.domain)
        if not (self.shortens_large_rooms and is_large(belief) and belief.domain.clauses):
            return whole
        if not request:
            return {}
        if key not in self._guesses:
            opening = self._introduction(belief) + prompts.REQUEST_LABEL
            names = guessed_names(GoalOdds(self.scorer, opening, request, belief.domain))
            self._guesses.clear()  # only the current request is asked about again
            self._guesses[key] = names
        return excerpt(whole, request, self._guesses[key])

    def opening(self, belief: Belief, request: str = "") -> str:
        listing = self.listing(belief, request)
        return self._introduction(belief) + prompts.scene_text(belief, listing)

    def warm(self, belief: Belief) -> None:
        self.scorer.warm(self.opening(belief))
        goal_choices(belief.domain)

    def odds(self, request: str, belief: Belief) -> GoalOdds:
        if not belief.domain.clauses:
            raise InputError("no goal is declared for this scene; use the stepwise method")
        return GoalOdds(self.scorer, self.opening(belief, request), request, belief.domain)

    def interpret(
        self, request: str, belief: Belief, reading: Reading | None = None
    ) -> "GoalIntent":
        return GoalIntent(self.odds(request, belief), belief, reading or Reading())

    def _introduction(self, belief: Belief) -> str:
        """Examples are shown unless an adapter has learnt every form of clause."""
        skill_set = belief.domain.skill_set
        plain = (goal for goal in skill_set.goals.values() if goal.is_plain)
        learnt = all(goal.text in self.learnt_goal_texts for goal in plain)
        examples = "" if learnt else prompts.goal_examples(skill_set.rooms)
        return prompts.GOALS_INTRODUCTION + examples


class GoalIntent:
    """Asks for a clause only when the one before is reached, so the robot starts sooner."""

    def __init__(self, odds: GoalOdds, belief: Belief, reading: Reading) -> None:
        self.note = ""
        self.parts_begun = 0
        self._odds = odds
        self._belief = belief
        self._agenda = Agenda(belief)
        self._reading = reading

    def probabilities(
        self, affordances: Mapping[GroundedSkill, float]
    ) -> Mapping[GroundedSkill, float]:
        agenda = self._agenda
        while agenda.advance_if_reached():
            options = self._next_options()
            if not options:
                self.note = ", ".join(clause.text for clause in agenda.reached)
                return {DONE: 1.0}
            agenda.pursue(options)
        probabilities = agenda.first_steps()
        self.note = " or ".join(clause.text for clause in agenda.pursued)
        return probabilities

    def prefetch(self, step: Step) -> None:
        self._after((*self._agenda.reached, self._agenda.best_clause_for(step.call)))

    def record(self, step: Step, result: SkillResult) -> None:
        if result.succeeded:
            self._agenda.commit_to(step.call)

    def _next_options(self) -> dict[Clause, float]:
        """The next clause and its substitutes; none where the request has no more."""
        answer = self._after(tuple(self._agenda.reached))
        clauses = {clause: share for clause, share in answer.items() if clause}
        options = {c: share for c, share in clauses.items() if self._agenda.bindings(c)}
        if sum(clauses.values()) - sum(options.values()) >= INSISTENT:
            options = clauses
        if answer.get(None, 0.0) >= sum(options.values()):
            return {}
        # A substitute is another object for the same purpose, never another destination.
        purposes: dict[tuple[str, ...], float] = defaultdict(float)
        for clause, share in options.items():
            purposes[self._purpose(clause)] += share
        purpose = max(purposes, key=purposes.__getitem__)
        return {c: share for c, share in options.items() if self._purpose(c) == purpose}

    def _purpose(self, clause: Clause) -> tuple[str, ...]:
        kinds = self._belief.domain.form(clause).arguments.values()
        arguments = zip(clause.arguments, kinds, strict=True)
        return (clause.form, *(name for name, kind in arguments if kind != "object"))

    def _after(self, reached: tuple[Clause, ...]) -> dict[Clause | None, float]:
        """The likely clauses to follow, with None for the end, best first and summing to 1."""
        every = self._reading.after(reached, lambda: self._odds.after(reached, SUBSTITUTE_SHARE))
        likely = {entry: odds for entry, odds in every.items() if odds >= SUBSTITUTE_SHARE}
        return {entry: odds / sum(likely.values()) for entry, odds in likely.items()}
