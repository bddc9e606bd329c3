"""A world without physics, in which a skill has exactly its declared effects."""

from collections.abc import Sequence
from typing import Any

from saycan_planner.affordance.rules import distance_affordance
from saycan_planner.core.domain import Domain, Step, objects_of
from saycan_planner.core.outcomes import Code, Observation, Sighting, SkillResult
from saycan_planner.core.scene import Scene
from saycan_planner.core.skills import SkillSet, load_skills
from saycan_planner.core.state import (
    AT,
    HOLDING,
    ROBOT,
    State,
    changed,
    held,
    initial_state,
    location,
    place_named,
)


class SymbolicWorld:
    """A robot for the decision loop. It sees what lies at a place only while it stands there."""

    def __init__(self, scene: Scene, skill_set: SkillSet | None = None) -> None:
        self._scene = scene
        things, self.state = initial_state(scene)
        self._objects = things[len(scene.places) :]
        pairs = zip(self._objects, scene.objects, strict=False)  # a held object comes last
        self._stuck = {thing for thing, item in pairs if item.stuck}
        movable_first = sorted(things, key=lambda thing: thing in self._stuck)
        self._domain = Domain(skill_set or load_skills(scene.skills), movable_first, self.state)

    @property
    def _here(self) -> str:
        place = location(self.state, ROBOT)
        assert place is not None
        return place.name

    def observe(self) -> Observation:
        here = place_named(self._here)
        seen = tuple(item.name for item in self._objects if location(self.state, item) == here)
        sighting = Sighting(here.name, seen, complete=True)
        return Observation(here.name, held(self.state) is None, (sighting,))

    def affordances(self, steps: Sequence[Step]) -> list[float]:
        return [self._affordance(step) for step in steps]

    def _affordance(self, step: Step) -> float:
        source = step.skill.affordance
        if source == "value":
            return float(self._after(step) is not None)
        if source == "distance":
            start, end = (self._scene.place(name or self._here).pose for name in (None, step.place))
            return distance_affordance(start.distance_to(end) if start and end else 0.0)
        return source

    def execute(self, step: Step) -> SkillResult:
        after = self._after(step)
        if after is None:
            return SkillResult(Code.INFEASIBLE, "it is not possible here")
        self.state = after
        return SkillResult()

    def _after(self, step: Step) -> State | None:
        if step.place and step.skill.affordance == "distance":
            # A trip ends where the planner sent the robot, whatever really lies there.
            return changed(self.state, {(ROBOT, AT): place_named(step.place)})
        known = step.call in self._domain.calls
        real = self._domain.step(step.call, self.state, even_idle=True) if known else None
        if real is None or self._stuck.intersection(objects_of(real.binding)):
            return None
        return real.after

    def knock_from_gripper(self) -> None:
        """The held object falls where the robot stands."""
        if item := held(self.state):
            self.state = changed(
                self.state, {(ROBOT, HOLDING): None, (item, AT): place_named(self._here)}
            )

    def truth(self) -> dict[str, Any]:
        """Where everything really is, as the `final` and `holding` of a result line."""
        item = held(self.state)
        lying = ((thing, location(self.state, thing)) for thing in self._objects if thing != item)
        return {
            "final": [{"name": thing.name, "at": at.name} for thing, at in lying if at],
            "holding": item.name if item else None,
        }
