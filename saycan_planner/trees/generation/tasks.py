"""Finds the open unknowns of a handbook task, and builds its tree once all have values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TypeVar

from saycan_planner.core.domain import Clause, Domain, GroundedSkill
from saycan_planner.core.errors import InputError
from saycan_planner.core.handbook import ATTEMPTS, Task, TaskPart, substitute, variable_names
from saycan_planner.core.scene import Scene
from saycan_planner.core.text import one_of
from saycan_planner.trees.generation.builder import TreeBuilder, TreeStyle
from saycan_planner.trees.leaf_types import GoalReached
from saycan_planner.trees.model import Node
from saycan_planner.trees.registry import NodeRegistry

Values = Mapping[str, str]
_Entry = TypeVar("_Entry", GroundedSkill, Clause)


def open_unknowns(task: Task, values: Values) -> list[str]:
    """Return the unknowns to ask next: a part's conditions one by one, and then its details."""
    needed = {ATTEMPTS, *variable_names(task.count)}
    for part in task.parts:
        undecided = [name for name in part.when if name not in values]
        if _may_apply(part, values):
            needed.update(undecided[:1] or variable_names(f"{part.text} {part.count}"))
    return [name for name in task.unknowns if name in needed and name not in values]


def require_known_steps(task: Task, domain: Domain) -> None:
    """Raise InputError if a step does not fit the scene, before any dialogue is spent on it."""
    for part in (part for part in task.parts if not part.wait):
        for values in _value_combinations(part, task):
            _resolve(part, values, domain.calls) if part.do else _resolve(
                part, values, domain.clauses
            )


def task_tree(
    task: Task, values: Values, name: str, scene: Scene, registry: NodeRegistry, style: TreeStyle
) -> Node:
    """Build the tree of a task from the values of its unknowns."""
    style = replace(style, attempts=int(values.get(ATTEMPTS, style.attempts)))
    builder = TreeBuilder(scene, registry, style)

    def add_parts() -> None:
        for part in (part for part in task.parts if _may_apply(part, values)):
            count = int(substitute(part.count, values))
            builder.repeat(count, _part_adder(part, count, values, builder, registry.domain))

    builder.repeat(int(substitute(task.count, values)), add_parts)
    return builder.tree(name)


def _part_adder(
    part: TaskPart, count: int, values: Values, builder: TreeBuilder, domain: Domain
) -> Callable[[], None]:
    if part.wait:
        return partial(builder.wait, int(substitute(part.wait, values)))
    if part.do:
        return partial(builder.do, _resolve(part, values, domain.calls), apart=count > 1)
    clause = _resolve(part, values, domain.clauses)
    copies = sum(t.kind == "object" and t.name in clause.arguments[:1] for t in domain.entities)
    return partial(
        builder.reach, GoalReached(clause, once=copies > 1 or (copies > 0 and count > 1))
    )


def _may_apply(part: TaskPart, values: Values) -> bool:
    return all(values[name] in wanted for name, wanted in part.when.items() if name in values)


def _value_combinations(part: TaskPart, task: Task) -> Iterator[Values]:
    names = list(dict.fromkeys(variable_names(part.text)))[:2]  # a call has at most two arguments
    others = dict.fromkeys(variable_names(part.text), "")
    for chosen in product(*(part.when.get(n) or task.unknowns[n].options or [""] for n in names)):
        yield others | dict(zip(names, chosen, strict=True))


def _resolve(part: TaskPart, values: Values, entries: Sequence[_Entry]) -> _Entry:
    by_text = {entry.text.lower(): entry for entry in entries}
    try:
        return by_text[
            one_of(by_text, "skill" if part.do else "goal", substitute(part.text, values))
        ]
    except InputError as error:
        raise InputError(f"a task of the handbook does not fit the scene: {error}") from error
