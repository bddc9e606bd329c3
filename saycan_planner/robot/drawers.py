"""Places with a drawer, and the inside of an open drawer as a work surface of its own."""

from saycan_planner.core.scene import Place, Pose, Scene, SceneObject, WorkSurface
from saycan_planner.core.values import is_set
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.surfaces import Drawer, footprint_of, furniture_of, pose_of, standoff_of

DRAWER_SERVER = "drawer"
# The properties that the drawer server and the simulator know: two of a place, one of an object.
HAS_DRAWER, OPEN, INSIDE = "drawer", "open", "inside"
_HIDDEN_M = 0.04  # of the floor, by the front
_VISIBLE_M = 0.2
_SIDE_GAP_M = 0.015


class DrawerInterior(Place):
    """The part of a fully open drawer's floor that the camera sees and the hand reaches."""


def drawer_of(place: Place) -> Drawer | None:
    """Return the drawer of the furniture that the place names, if that has one."""
    return furniture_of(place).drawer if place.furniture else None


def interior_of(place: Place) -> DrawerInterior:
    """The place must have a drawer."""
    drawer = drawer_of(place)
    assert drawer
    floor = WorkSurface(
        height=drawer.floor,
        distance=standoff_of(place) - drawer.travel + _HIDDEN_M + _SIDE_GAP_M,
        depth=_VISIBLE_M,
        width=drawer.width - 2 * _SIDE_GAP_M,
    )
    name = f"inside of the {place.name}"  # may be longer than a scene's names
    return DrawerInterior.model_construct(name=name, pose=place.pose, surface=floor)


def distance_to_work(place: Place, base: Pose, robot: RobotProfile) -> float:
    """Return how far the base is from a place's furniture.

    A drawer leaves room to open, so the furniture of the next place may stand nearer than its own.
    """
    is_set_back = isinstance(place, DrawerInterior) or drawer_of(place)
    if is_set_back and pose_of(place).distance_to(base) <= robot.base.place_tolerance:
        return 0.0
    return float(footprint_of(place).gap((base.x, base.y)))


def resting_place(scene: Scene, item: SceneObject) -> Place:
    """Return the object's place, or the inside of its drawer."""
    place = scene.place(item.at)
    is_inside = drawer_of(place) and is_set(item.properties.get(INSIDE))
    return interior_of(place) if is_inside else place


def seen_from_inside(scene: Scene, place: Place) -> Scene:
    """Return the scene with the inside of this place's drawer in its stead."""
    interior = interior_of(place)
    places = (interior if each.name == place.name else each for each in scene.places)
    objects = (
        item.model_copy(update={"at": interior.name}) if item.at == place.name else item
        for item in scene.objects
    )
    return scene.model_copy(update={"places": (*places,), "objects": (*objects,)})
