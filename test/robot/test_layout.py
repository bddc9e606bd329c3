import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import Pose, Scene, load_scene
from saycan_planner.robot.layout import footprints, stage_scene
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.surfaces import place_at, place_under
from saycan_planner.sim.scatter import scatter_objects
from saycan_planner.skills.routes import plan_route

KITCHEN = load_scene()
NAMES = [*(place.name for place in KITCHEN.places), "shelf", "paper bin", "büro", "책상", "<b>"]


def room(places, objects=()):
    first = places[0] if isinstance(places[0], str) else places[0]["name"]
    return Scene(places=places, objects=objects, robot={"at": first})


def test_known_names_borrow_from_the_shipped_scene():
    assert stage_scene(room([place.name for place in KITCHEN.places])).places == KITCHEN.places


def test_a_borrowed_pose_gives_way_to_a_stated_one():
    taken = KITCHEN.place("table").pose
    scene = stage_scene(room(["table", {"name": "sofa", "pose": taken}]))
    assert scene.place("sofa").pose == taken
    assert scene.place("table").pose.distance_to(taken) > 0.5


def test_furniture_follows_the_words_of_a_name():
    scene = stage_scene(room(["paper bin", "guest", "top shelf"]))
    assert [place.furniture for place in scene.places] == ["bin", "person", "cabinet"]


@settings(max_examples=25, deadline=None)
@given(st.lists(st.sampled_from(NAMES), min_size=1, unique=True))
def test_every_staged_place_can_be_driven_to(names):
    scene = stage_scene(room(names))
    assert stage_scene(scene) == scene
    start = scene.places[0].pose
    for place in scene.places:
        assert place_at(scene, place.pose, simulated_robot()) == place
        goal = (place.pose.x, place.pose.y)
        assert plan_route((start.x, start.y), goal, footprints(scene), 0.33)


def test_between_places_the_base_is_at_none():
    assert place_at(KITCHEN, Pose(x=1.0, y=0.0), simulated_robot()) is None


@pytest.mark.parametrize(
    "second",
    [Pose(x=0, y=0, yaw=3.14), Pose(x=0, y=0.8), Pose(x=1.0, y=0), Pose(x=1.5, y=0, yaw=3)],
)
def test_overlapping_places_are_refused(second):
    with pytest.raises(InputError, match="'a' and 'b' overlap"):
        stage_scene(room([{"name": "a", "pose": Pose(x=0, y=0)}, {"name": "b", "pose": second}]))


def test_an_overfull_place_is_refused():
    with pytest.raises(InputError, match=r"'trash can' has 10 objects.*holds 9"):
        stage_scene(room(["trash can"], [{"name": "coke", "at": "trash can"}] * 10))


@pytest.mark.parametrize("number", [2, 6, 7, 21])
def test_objects_lie_apart_on_their_place(number):
    scene = stage_scene(room(["table"], [{"name": "coke", "at": "table"}] * number))
    spots = [pose.position for pose in scatter_objects(scene, number)]
    assert [place_under(scene, spot).name for spot in spots] == ["table"] * number
    assert min(math.dist(a, b) for i, a in enumerate(spots) for b in spots[:i]) > 0.125
