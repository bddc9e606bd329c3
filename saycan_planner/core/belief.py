"""What the planner believes about the room, and how results and sightings change it."""

from collections import Counter

from saycan_planner.core.domain import Domain, Step, objects_of
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code, Observation, Sighting, SkillResult
from saycan_planner.core.scene import MAX_OBJECTS, Scene
from saycan_planner.core.skills import SkillSet, load_skills
from saycan_planner.core.state import (
    AT,
    HOLDING,
    MOVED,
    ROBOT,
    Entity,
    State,
    StateVariable,
    Value,
    changed,
    held,
    initial_state,
    location,
    place_named,
)
from saycan_planner.core.text import Spellings, clean_name


class Belief:
    """Lasts from request to request. Not thread-safe."""

    def __init__(self, scene: Scene, skill_set: SkillSet | None = None) -> None:
        self.scene = scene.as_believed()
        entities, self.state = initial_state(self.scene)
        self.domain = Domain(skill_set or load_skills(scene.skills), entities, self.state)
        self._missing: dict[Entity, set[Entity]] = {}  # with the places that were searched
        self._grasp_cut_short: dict[
            StateVariable, Value
        ] = {}  # what holds if it got its object after all
        self.begin_request()

    def begin_request(self) -> None:
        """Forget past trouble: a person may have put things right."""
        self.ruled_out: set[Step] = set()
        self.failure_reasons: list[str] = []
        self._failures: Counter[Step] = Counter()
        self._surveyed: set[Entity] = set()
        self._set({(item, MOVED): None for item in self.objects})
        for item, searched in self._missing.items():
            searched.clear()
            self._guess(item)

    def forget_failures(self) -> None:
        """What was ruled out stays so."""
        self._failures.clear()

    @property
    def objects(self) -> list[Entity]:
        return [entity for entity in self.domain.entities if entity.kind == "object"]

    def objects_at(self, place: str) -> list[Entity]:
        return [item for item in self.objects if location(self.state, item) == place_named(place)]

    def whereabouts(self) -> dict[str, list[str]]:
        """The names of the objects at each place, without those that are only guessed there."""
        return {
            place.name: [o.name for o in self.objects_at(place.name) if not self.is_missing(o)]
            for place in self.scene.places
        }

    def is_missing(self, item: Entity) -> bool:
        return item in self._missing

    def is_confirmed(self, item: Entity, state: State) -> bool:
        """Would the robot know, in that state, that the object is where the state has it?"""
        at = location(state, item)
        if (item, MOVED) in state or at == ROBOT:
            return True
        in_view = at == location(state, ROBOT) or not self.domain.skill_set.is_mobile
        return (in_view or at in self._surveyed) and not self.is_missing(item)

    def rule_out(self, step: Step, reason: str) -> None:
        """Plan without this step for the rest of the request."""
        self.ruled_out.add(step)
        self.failure_reasons.append(f"cannot {step.call.text}: {reason}")

    def mark_infeasible(self, step: Step) -> None:
        """The value function gives the step no chance. Unless seen, its object may be elsewhere."""
        self.rule_out(step, "the value function gives it no chance")
        here = location(self.state, ROBOT)
        for item in objects_of(step.binding)[:1]:
            if location(self.state, item) == here and here not in self._surveyed:
                self._miss(item)

    def record(self, step: Step, result: SkillResult, max_attempts: int) -> None:
        self._grasp_cut_short = {}
        if result.succeeded:
            for item in objects_of(step.binding):
                if location(step.after, item) != location(self.state, item):
                    self._missing.pop(item, None)
            self.state = step.after
            self._failures.pop(step, None)
            return
        # A step sent against its preconditions does not look where its object is believed to be.
        looked_there = self.domain.step(step.call, self.state) is not None
        if location(step.after, ROBOT) != location(self.state, ROBOT):
            self._set({(ROBOT, AT): None})  # stopped somewhere on the way
        if held(step.after) and not held(self.state):
            slots = (slot for slot, _ in step.after.items() ^ self.state.items())
            self._grasp_cut_short = {slot: step.after.get(slot) for slot in slots}
        self._failures[step] += 1
        lying = [i for i in objects_of(step.binding) if location(self.state, i) != ROBOT]
        if result.code is Code.DROPPED:
            self._drop()
        if result.code is Code.NOT_FOUND and lying and looked_there:
            self._miss(lying[0])
        elif result.code in (Code.INFEASIBLE, Code.NOT_FOUND):
            self.rule_out(step, result.message)
        elif self._failures[step] >= max_attempts:
            self.rule_out(step, f"{max_attempts} attempts failed ({result.message})")

    def observe(self, observation: Observation) -> None:
        if (at := observation.robot_at) is not None:
            self._set({(ROBOT, AT): place_named(at) if at else None})
        if observation.gripper_empty:
            self._drop()
        elif observation.gripper_empty is not None:
            self._set(self._grasp_cut_short)
        self._grasp_cut_short = {}
        for sighting in observation.sightings:
            self._see(sighting)

    def checked(self, sighting: Sighting) -> Sighting:
        """A sighting from outside, with tidy names. Safe to call from another thread."""
        try:
            place, *names = map(clean_name, (sighting.place, *sighting.objects))
        except ValueError as error:
            raise InputError(str(error)) from error
        place = self.scene.place_name(place)
        known = Counter(item.name for item in self.objects)
        names = list(map(Spellings(known).of, names))
        if (Counter(names) | known).total() > MAX_OBJECTS:
            raise InputError(f"a scene holds at most {MAX_OBJECTS} objects")
        return Sighting(place, tuple(names), sighting.complete)

    def _see(self, sighting: Sighting) -> None:
        place = place_named(sighting.place)
        unexplained = list(map(Spellings(o.name for o in self.objects).of, sighting.objects))
        if sighting.complete:
            self._surveyed.add(place)
        for item in sorted(self.objects_at(sighting.place), key=self.is_missing):
            if item.name in unexplained:
                unexplained.remove(item.name)
                self._missing.pop(item, None)
            elif sighting.complete:
                self._miss(item)
        for name in unexplained:
            item = self._strayed(name, place, sighting.complete) or self._add(name)
            self._missing.pop(item, None)
            self._relocate(item, place)

    def _strayed(self, name: str, place: Entity, surveying: bool) -> Entity | None:
        """The known object that most likely is the one now seen at the place."""
        accounted_for = {place, ROBOT, *(self._surveyed if surveying else ())}
        candidates = [
            item
            for item in self.objects
            if item.name == name
            and (self.is_missing(item) or location(self.state, item) not in accounted_for)
        ]
        return max(candidates, key=self.is_missing, default=None)

    def _add(self, name: str) -> Entity:
        item = Entity("object", name, len(self.domain.entities))
        self.domain = Domain(self.domain.skill_set, [*self.domain.entities, item], self.state)
        return item

    def _drop(self) -> None:
        if item := held(self.state):
            self._set({(ROBOT, HOLDING): None, (item, MOVED): None})
            self._missing[item] = set()
            self._surveyed.clear()  # it may have fallen at a place that was seen before
            self._guess(item)

    def _miss(self, item: Entity) -> None:
        searched = self._missing.setdefault(item, set())
        self._set({(item, MOVED): None})
        if at := location(self.state, item):
            searched.add(at)
        self._guess(item)

    def _guess(self, item: Entity) -> None:
        """Search by hoping: believe that the object is at the nearest place not yet searched."""
        here = location(self.state, ROBOT)
        origin = self.scene.place(here.name).pose if here else None
        searched = self._missing[item] | self._surveyed
        left = [place for place in self.scene.places if place_named(place.name) not in searched]
        if not left:
            self._relocate(item, None)
            self.failure_reasons.append(f"the {item.name} is at none of the places")
            return
        nearest = min(
            left,
            key=lambda place: (
                place_named(place.name) != here,
                origin.distance_to(place.pose) if origin and place.pose else 0.0,
            ),
        )
        self._relocate(item, place_named(nearest.name))

    def _relocate(self, item: Entity, place: Entity | None) -> None:
        self._set({(item, attribute): None for attribute in self.domain.skill_set.positional})
        self._set({(item, AT): place})

    def _set(self, changes: dict[StateVariable, Value]) -> None:
        self.state = changed(self.state, changes)
