"""The trips of a task: to a thing, and round the places until enough has been seen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from saycan_planner.core.domain import Clause
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.state import AT, ROBOT, Entity, location, place_of
from saycan_planner.core.stated import Reach
from saycan_planner.dialogue.grounding.actions import forms_for
from saycan_planner.dialogue.grounding.references import Resolver
from saycan_planner.dialogue.tasks.roles import unable
from saycan_planner.dialogue.tasks.selection import Wanted, is_enough, is_left_open
from saycan_planner.dialogue.tasks.wording import the


def must_look(wanted: Wanted, resolver: Resolver) -> bool:
    if resolver.belief.is_complete or not {"object", "person"} & {*wanted.kinds}:
        return False
    found = wanted.resolved(resolver)
    is_furniture = bool(found.candidates) and all(e.kind == "place" for e in found.candidates)
    is_known = is_furniture or is_left_open(wanted.reference, found)
    return not (is_known or is_enough(wanted.reference, found))


def look_for(wanted: Wanted, resolver: Resolver) -> Iterator[Reach]:
    """Visit places, nearest first, until enough is known."""
    belief = resolver.belief
    places = [entity for entity in belief.domain.entities if entity.kind == "place"]
    places = [*wanted.resolved(resolver).sources] or places

    def distance(place: Entity) -> float:
        here, scene = location(belief.state, ROBOT), belief.scene
        start, end = scene.place(here.name).pose if here else None, scene.place(place.name).pose
        return start.distance_to(end) if start and end else 0.0

    while must_look(wanted, replace(resolver)):  # a new resolver, for what has been seen since
        allowed = (p for p in places if not (belief.has_observed(p) or _is_forbidden(p, resolver)))
        if not (place := min(allowed, key=distance, default=None)):
            return
        yield from go_to(place, resolver)
        if not belief.has_observed(place):  # this robot reports no sightings
            return


def go_to(entity: Entity, resolver: Resolver) -> Iterator[Reach]:
    """An object that is not at its place is searched for, since its belief then moves."""
    visited = None
    while (place := located(entity, resolver)) != visited:
        yield Reach({clause_for("go", [(visited := place,)], resolver): 1.0})


def located(entity: Entity, resolver: Resolver) -> Entity:
    if place := place_of(resolver.belief.state, entity):
        return place
    raise RequestEndedError(Code.INFEASIBLE, f"{the(entity)} is at none of the places")


def clause_for(verb: str, among: Sequence[tuple[Entity, ...]], resolver: Resolver) -> Clause:
    """Return the skill file's own clause for `move`, `hold` or `go`. Raises RequestEndedError."""
    domain = resolver.belief.domain
    for form in forms_for(verb, domain.skill_set, [entity.kind for entity in among[0]]):
        if domain.admits(domain.skill_set.goals[form], among[0]):
            return domain.clause(form, among)
    raise unable(resolver)


def _is_forbidden(place: Entity, resolver: Resolver) -> bool:
    belief = resolver.belief
    trips = (belief.domain.step(call, belief.state) for call in belief.domain.calls_among([place]))
    return any(step and (ROBOT, AT) in step.changes and belief.objection(step) for step in trips)
