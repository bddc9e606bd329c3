"""The symbolic state of a room: a value for each attribute of the robot, places and objects."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from saycan_planner.core.scene import Scene

EntityKind = Literal["robot", "place", "object"]


class Entity(NamedTuple):
    kind: EntityKind
    name: str
    number: int = 0  # tells objects of one name apart


ROBOT = Entity("robot", "robot")
Value = Entity | str | bool | None
StateVariable = tuple[Entity, str]
State = Mapping[StateVariable, Value]  # a missing slot, false and nothing are one value

AT = "at"
HOLDING = "holding"
MOVED = "moved"


def place_named(name: str) -> Entity:
    return Entity("place", name)


def location(state: State, entity: Entity) -> Entity | None:
    """A place, ROBOT for an object in the gripper, or None where it is unknown."""
    at = state.get((entity, AT))
    return at if isinstance(at, Entity) else None


def held(state: State) -> Entity | None:
    item = state.get((ROBOT, HOLDING))
    return item if isinstance(item, Entity) else None


def changed(state: State, changes: Mapping[StateVariable, Value]) -> State:
    after = {**state, **changes}
    for slot, value in changes.items():
        if not value:
            del after[slot]
    return after


def initial_state(scene: Scene) -> tuple[list[Entity], State]:
    """The scene's places and objects, in its order, and their state."""
    entities = [place_named(place.name) for place in scene.places]
    values: dict[StateVariable, Value] = {(ROBOT, AT): place_named(scene.robot.at)}
    for entity, place in zip(entities, scene.places, strict=True):
        values.update({(entity, key): value for key, value in place.properties.items()})
    for item in scene.objects:
        entities.append(entity := Entity("object", item.name, len(entities)))
        values.update({(entity, key): value for key, value in item.properties.items()})
        values[entity, AT] = place_named(item.at)
    if scene.robot.holding:
        entities.append(entity := Entity("object", scene.robot.holding, len(entities)))
        values.update({(entity, AT): ROBOT, (ROBOT, HOLDING): entity})
    return entities, changed({}, values)
