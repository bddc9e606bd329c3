"""The shortest way to a goal, from the skills' declared preconditions and effects."""

from collections import deque
from collections.abc import Callable, Collection

from saycan_planner.core.domain import Domain, Step, objects_of
from saycan_planner.core.state import AT, MOVED, ROBOT, Slot, State, Thing, Value, held, location

MAX_STATES = 3000


def shortest_plan(
    domain: Domain,
    state: State,
    is_goal: Callable[[State], bool],
    mentioned: Collection[Thing],
    ruled_out: Collection[Step] = (),
) -> list[Step] | None:
    """Skills that are declared earlier win ties."""
    near = {*mentioned, *filter(None, [held(state)])}
    near |= {at for thing in (ROBOT, *near) if (at := location(state, thing))}
    plan = _breadth_first(domain, state, is_goal, near, ruled_out)
    if plan is not None:
        return plan
    # Some goals need another place, or a tool, which a condition can know only by a property.
    places = {thing for thing in domain.things if thing.kind == "place"}
    tools = {thing for thing, attribute in state if attribute not in (AT, MOVED)}
    return _breadth_first(domain, state, is_goal, near | places | tools, ruled_out)


def _breadth_first(
    domain: Domain,
    start: State,
    is_goal: Callable[[State], bool],
    scope: Collection[Thing],
    ruled_out: Collection[Step],
) -> list[Step] | None:
    if is_goal(start):
        return []
    names = {thing.name for thing in scope}
    calls = [call for call in domain.calls if names.issuperset(call.arguments)]
    queue: deque[tuple[State, list[Step]]] = deque([(start, [])])
    seen: set[frozenset[tuple[Slot, Value]]] = {frozenset()}
    while queue and len(seen) < MAX_STATES:
        state, plan = queue.popleft()
        for call in calls:
            step = domain.step(call, state)
            if step is None or step in ruled_out:
                continue
            if not all(item in scope for item in objects_of(step.binding)):
                continue  # the name would lead to a namesake
            if is_goal(step.after):
                return [*plan, step]
            if (difference := frozenset(step.after.items() ^ start.items())) not in seen:
                seen.add(difference)
                queue.append((step.after, [*plan, step]))
    return None
