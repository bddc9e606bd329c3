"""Where objects really are, for result lines."""

from collections.abc import Sequence
from typing import Any

from saycan_planner.core.scene import Scene
from saycan_planner.robot.signals import Vector
from saycan_planner.robot.surfaces import place_under

FLOOR = "floor"


def true_locations(
    scene: Scene, names: Sequence[str], positions: Sequence[Vector], held: int | None
) -> dict[str, Any]:
    """Return `final` and `holding` of a result line. `held` is an index into `names`.

    `positions` are in the map. An object that is over no place is on the FLOOR.
    """
    places = [place_under(scene, position) for position in positions]
    final = [
        {"name": name, "at": place.name if place else FLOOR}
        for index, (name, place) in enumerate(zip(names, places, strict=True))
        if index != held
    ]
    return {"final": final, "holding": None if held is None else names[held]}
