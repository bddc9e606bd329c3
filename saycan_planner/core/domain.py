"""The planning domain: skills and goal clauses grounded in the entities of one room."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from saycan_planner.core.expressions import Binding
from saycan_planner.core.skills import GoalForm, Skill, SkillSet, Template
from saycan_planner.core.state import (
    AT,
    MOVED,
    ROBOT,
    Entity,
    State,
    StateVariable,
    Value,
    location,
    with_changes,
)


@dataclass(frozen=True)
class GroundedSkill:
    """A skill with the name of an object or place for each argument. Also called a call."""

    skill: str
    arguments: tuple[str, ...]
    text: str = field(compare=False)


DONE = GroundedSkill("done", (), "done")


@dataclass(frozen=True)
class Step:
    """A grounded skill applied to a state: what a skill server or value function is given."""

    call: GroundedSkill
    place: str | None  # where the robot stands once the step has succeeded
    object: str | None = field(compare=False)
    skill: Skill = field(compare=False, repr=False)
    binding: Binding = field(compare=False, repr=False)
    after: State = field(compare=False, repr=False)


@dataclass(frozen=True)
class Clause:
    """One part of a goal: a goal form of the skill file, with a name for each argument."""

    form: str
    arguments: tuple[str, ...]
    text: str = field(compare=False)


# The possible next clauses, best first, with their probability divided by the best one's.
# The key None means that the goal has no further clause.
ClauseOdds = Mapping[Clause | None, float]


@dataclass(frozen=True)
class Reading:
    """The goal clauses that have been scored or agreed for one request."""

    scored: dict[tuple[Clause, ...], ClauseOdds] = field(
        default_factory=dict
    )  # by preceding clauses
    settled: Mapping[int, ClauseOdds] = field(default_factory=dict)  # by position; from the person

    def after(self, reached: tuple[Clause, ...], score: Callable[[], ClauseOdds]) -> ClauseOdds:
        """Return the odds of the next clause. `score` is called only if they are not stored."""
        if len(reached) in self.settled:
            return self.settled[len(reached)]
        if reached not in self.scored:
            self.scored[reached] = score()
        return self.scored[reached]


class Domain:
    """All grounded skills and goal clauses of one room, and their effects on a state."""

    def __init__(self, skill_set: SkillSet, entities: Sequence[Entity], state: State) -> None:
        self.skill_set = skill_set
        self.entities = tuple(entities)
        self._named: dict[tuple[str, str], list[Entity]] = {}
        for entity in entities:
            self._named.setdefault((entity.kind, entity.name), []).append(entity)
        self.calls = tuple(GroundedSkill(*entry) for entry in self._ground(skill_set.skills, state))
        self.clauses = tuple(Clause(*entry) for entry in self._ground(skill_set.goals, state))

    def __deepcopy__(self, memo: object) -> "Domain":
        """A domain never changes, so copies of a belief share it and what is cached for it."""
        return self

    def _ground(
        self, templates: Mapping[str, Template], state: State
    ) -> Iterator[tuple[str, tuple[str, ...], str]]:
        for key, template in templates.items():
            choices = [
                [name for kind, name in self._named if kind == wanted]
                for wanted in template.arguments.values()
            ]
            for names in product(*choices):
                if any(
                    all(condition.holds(state, binding) for condition in template.restrictions)
                    for binding in self.bindings(template, names, state)
                ):
                    words = dict(zip(template.arguments, names, strict=True))
                    yield key, names, template.text.format_map(words)

    def bindings(self, template: Template, names: Sequence[str], state: State) -> Iterator[Binding]:
        """Yield each choice of entities that the names may mean, unmoved objects first."""
        choices = [
            sorted(self._named[kind, name], key=lambda entity: (entity, MOVED) in state)
            for kind, name in zip(template.arguments.values(), names, strict=True)
        ]
        for entities in product(*choices):
            if len(set(entities)) == len(entities):
                yield dict(zip(template.arguments, entities, strict=True))

    def step(self, call: GroundedSkill, state: State, allow_no_effect: bool = False) -> Step | None:
        """Return the call as a step, or None if its preconditions fail.

        A call that changes nothing also gives None, unless `allow_no_effect` is set.
        """
        skill = self.skill_set.skills[call.skill]
        for binding in self.bindings(skill, call.arguments, state):
            if all(location(state, item) for item in objects_of(binding)) and all(
                condition.holds(state, binding) for condition in skill.preconditions
            ):
                changes = _changes(skill, binding, state)
                if not (changes or allow_no_effect):
                    return None
                return self._step(call, binding, with_changes(state, changes))
        return None

    def apply_effects(self, call: GroundedSkill, state: State) -> State:
        """Return the state after a call's effects, without checking its preconditions."""
        skill = self.skill_set.skills[call.skill]
        return with_changes(
            state, _changes(skill, next(self.bindings(skill, call.arguments, state)), state)
        )

    def unchecked_step(self, call: GroundedSkill, state: State) -> Step:
        """Return the call as a step, which has no effect if its preconditions fail."""
        skill = self.skill_set.skills[call.skill]
        binding = next(self.bindings(skill, call.arguments, state))
        return self.step(call, state) or self._step(call, binding, state)

    def _step(self, call: GroundedSkill, binding: Binding, after: State) -> Step:
        place = location(after, ROBOT)
        name = next((item.name for item in objects_of(binding)), None)
        skill = self.skill_set.skills[call.skill]
        return Step(call, place.name if place else None, name, skill, binding, after)

    def form(self, clause: Clause) -> GoalForm:
        """Return the clause's goal form in the skill file."""
        return self.skill_set.goals[clause.form]

    def holds(self, clause: Clause, binding: Binding, state: State) -> bool:
        """Return whether the clause is true in the state, for these entities."""
        return all(condition.holds(state, binding) for condition in self.form(clause).conditions)


def _changes(skill: Skill, binding: Binding, state: State) -> dict[StateVariable, Value]:
    changes = {
        variable: value
        for effect in skill.changes
        for variable, value in effect.change(state, binding).items()
        if state.get(variable) != value
    }
    return changes | {(item, MOVED): True for item in objects_of(binding) if (item, AT) in changes}


def objects_of(binding: Binding) -> list[Entity]:
    """Return the objects of a binding in argument order, without its places."""
    return [entity for entity in binding.values() if entity.kind == "object"]
