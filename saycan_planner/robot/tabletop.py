"""The paper's tabletop: all places of a scene lie on one table, as its bowls and regions."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import Place, Pose, Scene
from saycan_planner.core.skills import load_skills
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.surfaces import Workspace, load_furniture

TABLETOP: Final = "tabletop"  # a kind of furniture
PICK_PLACE_SERVER = "pick_place"


def workspace() -> Workspace:
    area = load_furniture().kinds[TABLETOP].workspace
    assert area
    return area


def table_of(scene: Scene) -> Place | None:
    """Return the place where the robot starts, if that is a tabletop."""
    start = scene.place(scene.robot.at)
    return start if start.furniture == TABLETOP else None


def furnished_places(scene: Scene) -> tuple[Place, ...]:
    """Return the places that have a piece of furniture to themselves."""
    return (table,) if (table := table_of(scene)) else scene.places


def is_for_tabletop(scene: Scene) -> bool:
    """Return whether the scene names that furniture, or has no skill but to pick and place."""
    servers = {skill.server for skill in load_skills(scene.skills).skills.values()}
    return bool(table_of(scene)) or servers == {PICK_PLACE_SERVER}


def staged_on_table(scene: Scene) -> Scene:
    """Give all places the table's pose and furniture. Raises InputError if it cannot hold them."""
    regions = workspace().regions
    for name in (place.name for place in scene.places):
        if name != scene.robot.at and name.lower() not in regions and name not in bowls_of(scene):
            raise InputError(
                f"the place '{name}' is no part of a tabletop; name it after a "
                f"{workspace().bowl.word}, or {', '.join(regions)}"
            )
    if scene.robot.holding or scene.people:
        raise InputError("a tabletop scene has no people, and starts with an empty gripper")
    for name, number in Counter(item.name for item in scene.objects).items():
        if number > 1:
            raise InputError(f"on a tabletop each name stands once, but '{name}' {number} times")
    pose = scene.place(scene.robot.at).pose or Pose(x=0, y=0)
    shared = {"pose": pose, "furniture": TABLETOP, "surface": None}
    return scene.model_copy(
        update={"places": (*(p.model_copy(update=shared) for p in scene.places),)}
    )


def bowls_of(scene: Scene) -> list[str]:
    word = workspace().bowl.word
    return [place.name for place in scene.places if place.name.lower().split()[-1] == word]


def regions_of(scene: Scene) -> dict[str, Array]:
    """Return the centre of each region that the scene lists, in the furniture's frame."""
    centres = workspace().regions
    listed = (place.name for place in scene.places if place.name.lower() in centres)
    return {name: np.array(centres[name.lower()]) for name in listed}


def place_of_spot(scene: Scene, spot: ArrayLike, bowls: Mapping[str, Array]) -> str:
    """Return the bowl or region that holds a spot of the furniture's frame, or else the table."""
    area, spot = workspace(), np.asarray(spot)
    for name, centre in bowls.items():
        if math.dist(spot, centre) < area.bowl.radius:
            return name
    for name, centre in regions_of(scene).items():
        if abs(spot - centre).max() < area.region_side / 2:
            return name
    return scene.robot.at
