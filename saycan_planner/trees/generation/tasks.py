"""A handbook's task as a draft: what in it is still unknown, and its tree once nothing is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TypeVar

from saycan_planner.core.domain import Clause, Domain, GroundedSkill
from saycan_planner.core.errors import InputError
from saycan_planner.core.handbook import ATTEMPTS, Task, TaskPart, names_in, substitute
from saycan_planner.core.scene import Scene
from saycan_planner.core.text import one_of
from saycan_planner.trees.generation.assembly import TreeBuilder, TreeStyle
from saycan_planner.trees.leaf_types import GoalReached
from saycan_planner.trees.model import Node
from saycan_planner.trees.registry import NodeRegistry

Values = Mapping[str, str]
_Entry = TypeVar("_Entry", GroundedSkill, Clause)


def open_unknowns(task: Task, values: Values) -> list[str]:
    """A part's conditions are asked about in turn, and its details only once it is wanted."""
    needed = {ATTEMPTS, *names_in(task.count)}
    for part in task.parts:
        undecided = [name for name in part.when if name not in values]
        if _may_apply(part, values):
            needed.update(undecided[:1] or names_in(f"{part.text} {part.count}"))
    return [name for name in task.unknowns if name in needed and name not in values]


def require_known_steps(task: Task, domain: Domain) -> None:
    """So that no dialogue is held for a task that cannot be built."""
    for part in (part for part in task.parts if not part.wait):
        for values in _fillings(part, task):
            _entry(part, values, domain.calls) if part.do else _entry(part, values, domain.clauses)


def task_tree(
    task: Task, values: Values, name: str, scene: Scene, registry: NodeRegistry, style: TreeStyle
) -> Node:
    style = replace(style, attempts=int(values.get(ATTEMPTS, style.attempts)))
    assembly = TreeBuilder(scene, registry, style)

    def add_parts() -> None:
        for part in (part for part in task.parts if _may_apply(part, values)):
            count = int(substitute(part.count, values))
            assembly.repeat(count, _adder(part, count, values, assembly, registry.domain))

    assembly.repeat(int(substitute(task.count, values)), add_parts)
    return assembly.tree(name)


def _adder(
    part: TaskPart, count: int, values: Values, assembly: TreeBuilder, domain: Domain
) -> Callable[[], None]:
    if part.wait:
        return partial(assembly.wait, int(substitute(part.wait, values)))
    if part.do:
        return partial(assembly.do, _entry(part, values, domain.calls), apart=count > 1)
    clause = _entry(part, values, domain.clauses)
    namesakes = sum(t.kind == "object" and t.name in clause.arguments[:1] for t in domain.entities)
    return partial(
        assembly.reach, GoalReached(clause, once=namesakes > 1 or (namesakes > 0 and count > 1))
    )


def _may_apply(part: TaskPart, values: Values) -> bool:
    return all(values[name] in wanted for name, wanted in part.when.items() if name in values)


def _fillings(part: TaskPart, task: Task) -> Iterator[Values]:
    names = list(dict.fromkeys(names_in(part.text)))[:2]  # a call has at most two arguments
    others = dict.fromkeys(names_in(part.text), "")
    for chosen in product(*(part.when.get(n) or task.unknowns[n].options or [""] for n in names)):
        yield others | dict(zip(names, chosen, strict=True))


def _entry(part: TaskPart, values: Values, entries: Sequence[_Entry]) -> _Entry:
    by_text = {entry.text.lower(): entry for entry in entries}
    try:
        return by_text[
            one_of(by_text, "skill" if part.do else "goal", substitute(part.text, values))
        ]
    except InputError as error:
        raise InputError(f"a task of the handbook does not fit the scene: {error}") from error
