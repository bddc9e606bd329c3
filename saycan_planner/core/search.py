"""Breadth-first search for a plan, using the skills' declared preconditions and effects."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from functools import partial

from saycan_planner.core.domain import Domain, Step, objects_of
from saycan_planner.core.expressions import Binding
from saycan_planner.core.state import ROBOT, Entity, State, StateVariable, Value, held, location

MAX_STATES = 3000


def shortest_plan(
    domain: Domain,
    state: State,
    bindings: Sequence[Binding],
    is_reached: Callable[[Binding, State], bool],
    ruled_out: Collection[Step] = (),
) -> list[Step] | None:
    """Return the shortest plan for any of the bindings, or None if none is found.

    Earlier skills and bindings win ties. Each search stops after about MAX_STATES states.
    """
    places = {entity for entity in domain.entities if entity.kind == "place"}
    tools = {entity for entity, attribute in state if attribute in domain.skill_set.tool_attributes}
    # Try only the entities that the goal mentions first: that is faster, and usually enough.
    for extra in (set(), places | tools):
        plans = []
        for binding in _distinct(bindings, state):
            scope = {*binding.values(), *filter(None, [held(state)])}
            scope |= {at for entity in (ROBOT, *scope) if (at := location(state, entity))}
            is_goal = partial(is_reached, binding)
            plans.append(_breadth_first(domain, state, is_goal, scope | extra, ruled_out))
        if found := [plan for plan in plans if plan is not None]:
            return min(found, key=len)
    return None


def _distinct(bindings: Sequence[Binding], state: State) -> list[Binding]:
    """Keep the first of bindings with equal attributes, since a skill always takes that one."""
    first: dict[object, Binding] = {}
    for binding in bindings:
        facts = frozenset(
            (role, attribute, value)
            for (entity, attribute), value in state.items()
            for role, bound in binding.items()
            if entity == bound
        )
        first.setdefault(facts, binding)
    return list(first.values())


def _breadth_first(
    domain: Domain,
    start: State,
    is_goal: Callable[[State], bool],
    scope: Collection[Entity],
    ruled_out: Collection[Step],
) -> list[Step] | None:
    if is_goal(start):
        return []
    names = {entity.name for entity in scope}
    calls = [call for call in domain.calls if names.issuperset(call.arguments)]
    queue: deque[tuple[State, list[Step]]] = deque([(start, [])])
    seen: set[frozenset[tuple[StateVariable, Value]]] = {frozenset()}
    while queue and len(seen) < MAX_STATES:
        state, plan = queue.popleft()
        for call in calls:
            step = domain.step(call, state)
            if step is None or step in ruled_out:
                continue
            if not all(item in scope for item in objects_of(step.binding)):
                continue  # the call would act on another object of the same name
            if is_goal(step.after):
                return [*plan, step]
            if (difference := frozenset(step.after.items() ^ start.items())) not in seen:
                seen.add(difference)
                queue.append((step.after, [*plan, step]))
    return None
