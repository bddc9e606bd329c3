"""The symbolic state of a room: a value for each attribute of the robot, places and objects."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from saycan_planner.core.scene import Scene

Kind = Literal["robot", "place", "object"]


class Thing(NamedTuple):
    kind: Kind
    name: str
    number: int = 0  # tells objects of one name apart


ROBOT = Thing("robot", "robot")
Value = Thing | str | bool | None
Slot = tuple[Thing, str]
State = Mapping[Slot, Value]  # a missing slot, false and nothing are one value

AT = "at"
HOLDING = "holding"
MOVED = "moved"


def place_named(name: str) -> Thing:
    return Thing("place", name)


def location(state: State, thing: Thing) -> Thing | None:
    """A place, ROBOT for an object in the gripper, or None where it is unknown."""
    at = state.get((thing, AT))
    return at if isinstance(at, Thing) else None


def held(state: State) -> Thing | None:
    item = state.get((ROBOT, HOLDING))
    return item if isinstance(item, Thing) else None


def changed(state: State, changes: Mapping[Slot, Value]) -> State:
    after = {**state, **changes}
    for slot, value in changes.items():
        if not value:
            del after[slot]
    return after


def initial_state(scene: Scene) -> tuple[list[Thing], State]:
    """The scene's places and objects, in its order, and their state."""
    things = [place_named(place.name) for place in scene.places]
    values: dict[Slot, Value] = {(ROBOT, AT): place_named(scene.robot.at)}
    for thing, place in zip(things, scene.places, strict=True):
        values.update({(thing, key): value for key, value in place.properties.items()})
    for item in scene.objects:
        things.append(thing := Thing("object", item.name, len(things)))
        values.update({(thing, key): value for key, value in item.properties.items()})
        values[thing, AT] = place_named(item.at)
    if scene.robot.holding:
        things.append(thing := Thing("object", scene.robot.holding, len(things)))
        values.update({(thing, AT): ROBOT, (ROBOT, HOLDING): thing})
    return things, changed({}, values)
