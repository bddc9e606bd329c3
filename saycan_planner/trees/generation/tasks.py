"""Builds the parts of a handbook task, once its unknowns have values."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import TypeVar

from saycan_planner.core.domain import Clause, Domain, GroundedSkill
from saycan_planner.core.errors import InputError
from saycan_planner.core.handbook import ATTEMPTS, Task, TaskPart, substitute, variable_names
from saycan_planner.core.text import suggestion
from saycan_planner.dialogue.unknowns import Values, may_apply
from saycan_planner.trees.generation.builder import TreeBuilder, TreeStyle
from saycan_planner.trees.grounding import parse_call, parse_clause
from saycan_planner.trees.leaf_types import GoalReached

_Entry = TypeVar("_Entry", GroundedSkill, Clause)
_MAX_COMBINATIONS_CHECKED = 10_000  # of one part; any other is checked when it is chosen


def require_known_steps(task: Task, domain: Domain) -> None:
    """Raise InputError if a step does not fit the scene, before any dialogue is spent on it."""
    for part in (part for part in task.parts if not part.wait):
        for values in islice(_value_combinations(part, task), _MAX_COMBINATIONS_CHECKED):
            (_call if part.do else _clause)(substitute(part.text, values), domain)


def style_for(values: Values, style: TreeStyle) -> TreeStyle:
    """Return the style with the task's own number of attempts, if it has one."""
    return replace(style, attempts=int(values.get(ATTEMPTS, style.attempts)))


def add_task(builder: TreeBuilder, task: Task, values: Values) -> None:
    """Add the parts of a task, given the values of its unknowns."""

    def add_parts() -> None:
        for part in (part for part in task.parts if may_apply(part, values)):
            count = int(substitute(part.count, values))
            builder.repeat(count, _part_adder(part, count, values, builder))

    builder.repeat(int(substitute(task.count, values)), add_parts)


def _part_adder(
    part: TaskPart, count: int, values: Values, builder: TreeBuilder
) -> Callable[[], None]:
    text, domain = substitute(part.text, values), builder.domain
    if part.wait:
        return partial(builder.wait, int(text))
    if part.do:
        return partial(builder.do, _call(text, domain), apart=count > 1)
    clause = _clause(text, domain)
    copies = sum(t.kind == "object" and t.name in clause.arguments[:1] for t in domain.entities)
    return partial(
        builder.reach, GoalReached(clause, once=copies > 1 or (copies > 0 and count > 1))
    )


def _value_combinations(part: TaskPart, task: Task) -> Iterator[Values]:
    unknowns = {name: task.unknowns[name] for name in variable_names(part.text)}
    choices = (part.when.get(n) or u.options or [f"{u.least}"] for n, u in unknowns.items())
    return (dict(zip(unknowns, chosen, strict=True)) for chosen in product(*choices))


def _call(text: str, domain: Domain) -> GroundedSkill:
    if call := parse_call(domain, text):
        return call
    raise _misfit("skill", text, domain.calls)


def _clause(text: str, domain: Domain) -> Clause:
    if clause := parse_clause(domain, text):
        return clause
    raise _misfit("goal", text, domain.clauses)


def _misfit(kind: str, text: str, known: Sequence[_Entry]) -> InputError:
    hint = suggestion(text.lower(), (entry.text.lower() for entry in known))
    return InputError(
        f"a task of the handbook does not fit the scene: unknown {kind} '{text}'{hint}"
    )
