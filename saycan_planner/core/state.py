"""The symbolic state of a room: a value for each attribute of the robot, places and objects."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from saycan_planner.core.scene import Scene

EntityKind = Literal["robot", "place", "object"]


class Entity(NamedTuple):
    """The robot, a place or an object."""

    kind: EntityKind
    name: str
    number: int = 0  # tells objects of one name apart


ROBOT = Entity("robot", "robot")
Value = Entity | str | bool | None
StateVariable = tuple[Entity, str]
State = Mapping[StateVariable, Value]  # an absent variable means `false` or `nothing`

AT = "at"
HOLDING = "holding"
MOVED = "moved"


def place_named(name: str) -> Entity:
    """Return the entity of the place with this name."""
    return Entity("place", name)


def location(state: State, entity: Entity) -> Entity | None:
    """Return the entity's place, ROBOT for an object in the gripper, or None if unknown."""
    at = state.get((entity, AT))
    return at if isinstance(at, Entity) else None


def held(state: State) -> Entity | None:
    """Return the object in the gripper, if any."""
    item = state.get((ROBOT, HOLDING))
    return item if isinstance(item, Entity) else None


def with_changes(state: State, changes: Mapping[StateVariable, Value]) -> State:
    """Return a copy of the state with the changes applied. A false value removes its variable."""
    after = {**state, **changes}
    for variable, value in changes.items():
        if not value:
            del after[variable]
    return after


def initial_state(scene: Scene) -> tuple[list[Entity], State]:
    """Return the scene's places and objects, in its order, and their state."""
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
    return entities, with_changes({}, values)
