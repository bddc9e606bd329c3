"""The shortest way to a goal clause, from the skills' declared preconditions and effects."""

from collections import deque
from collections.abc import Collection, Sequence

from saycan_planner.core.domain import Clause, Domain, Step
from saycan_planner.core.expressions import Binding
from saycan_planner.core.state import MOVED, ROBOT, State, Thing, held, location

MAX_STATES = 20_000


def shortest_plan(
    domain: Domain,
    state: State,
    clause: Clause,
    bindings: Sequence[Binding],
    ruled_out: Collection[Step] = (),
) -> list[Step] | None:
    """Steps that make the clause hold under one of the bindings; earlier skills win ties."""
    involved = {thing for binding in bindings for thing in binding.values()}
    involved |= {item for item in [held(state)] if item}
    involved |= {at for thing in (ROBOT, *involved) if (at := location(state, thing))}
    # Most goals need only what they mention. The rest may need a tool or a spare surface.
    scopes: list[Collection[Thing]] = [involved, domain.things]
    for scope in scopes:
        plan = _breadth_first(domain, state, clause, bindings, ruled_out, scope)
        if plan is not None:
            return plan
    return None


def _breadth_first(
    domain: Domain,
    start: State,
    clause: Clause,
    bindings: Sequence[Binding],
    ruled_out: Collection[Step],
    scope: Collection[Thing],
) -> list[Step] | None:
    names = {thing.name for thing in scope}
    calls = [call for call in domain.calls if names.issuperset(call.arguments)]
    queue: deque[tuple[State, list[Step]]] = deque([(start, [])])
    seen = {frozenset()}
    while queue and len(seen) < MAX_STATES:
        state, plan = queue.popleft()
        if any(domain.holds(clause, binding, state) for binding in bindings):
            return plan
        for call in calls:
            step = domain.step(call, state)
            if step is not None and step not in ruled_out:
                key = frozenset(e for e in step.after.items() ^ start.items() if e[0][1] != MOVED)
                if key not in seen:
                    seen.add(key)
                    queue.append((step.after, [*plan, step]))
    return None
