"""The paper's tabletop, judged by the simulator."""

import math
from contextlib import closing
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from saycan_planner.affordance.steps import _detected_value
from saycan_planner.cli.train.demonstrated import cliport as train_cliport
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code, PerceptionQuery
from saycan_planner.core.scene import Scene, load_scene
from saycan_planner.policies.cliport.policy import load_cliport
from saycan_planner.policies.shipped import shipped_weights
from saycan_planner.robot.layout import stage_scene
from saycan_planner.robot.profile import load_robot, simulated_robot
from saycan_planner.robot.servers import our_servers
from saycan_planner.robot.tabletop import place_of_spot
from saycan_planner.sim.gazebo_model import require_supported
from saycan_planner.sim.mujoco_robot import perception_of, run_controller
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.sim.objects.tabletop import lay_out
from saycan_planner.skills.pick_place import BLOCK_M, PickPlaceController

PLACES = ("table", "red bowl", "white bowl", "middle", "top left corner")
BLOCKS = {"green block": "table", "purple block": "white bowl", "yellow block": "middle"}


def table(blocks=BLOCKS, places=PLACES):
    objects = [{"name": name, "at": at} for name, at in blocks.items()]
    return Scene(skills="tabletop", places=places, objects=objects, robot={"at": "table"})


@pytest.fixture
def world():
    with closing(MujocoWorld(table(), seed=5)) as world:
        yield world


@pytest.fixture(scope="module")
def policy():
    return load_cliport(shipped_weights("cliport"), simulated_robot())


def move(world, policy, name, place):
    scene, perceive = world.scene.as_believed(), perception_of(world)
    controller = PickPlaceController(scene, world.robot, name, place, policy, perceive)
    return run_controller(world, controller)


def whereabouts(world):
    return {item["name"]: item["at"] for item in world.truth()["final"]}


@pytest.mark.simulator
@pytest.mark.model
def test_the_policy_moves_the_named_block_and_no_other(world, policy):
    assert move(world, policy, "purple block", "red bowl").succeeded
    assert whereabouts(world) == BLOCKS | {"purple block": "red bowl"}


@pytest.mark.simulator
@pytest.mark.model
def test_the_detector_is_the_affordance(world):
    perceived = perception_of(world)(PerceptionQuery())
    assert {name: s.place for s in perceived.sightings for name in s.objects} == BLOCKS

    def value(*names):
        return _detected_value(SimpleNamespace(call=SimpleNamespace(arguments=names)), perceived)

    assert value("green block", "red bowl") > 0.5
    assert value("blue block", "red bowl") == value("green block", "blue bowl") == 0


@pytest.mark.simulator
@pytest.mark.model
def test_a_policy_is_not_taken_at_its_word(world, policy):
    def confused(change):
        return SimpleNamespace(config=policy.config, act=lambda *a: change(policy.act(*a)))

    wrong_pick = confused(lambda action: action._replace(pick=action.place))
    result = move(world, wrong_pick, "green block", "red bowl")
    assert (result.code, whereabouts(world)) == (Code.FAILED, BLOCKS)
    wrong_place = confused(lambda action: action._replace(place=action.pick))
    result = move(world, wrong_place, "green block", "red bowl")
    assert result.code is Code.FAILED
    assert "has come to lie at the table" in result.message


@given(st.integers(0, 2**32), st.lists(st.sampled_from(PLACES), min_size=1, max_size=4))
@settings(max_examples=25)
def test_blocks_start_where_the_scene_says_and_apart(seed, places):
    scene = stage_scene(table({f"block {n}": at for n, at in enumerate(places)}))
    layout = lay_out(scene, seed)
    spots = layout.blocks[:, :2]
    assert [place_of_spot(scene, spot, layout.bowls) for spot in spots] == places
    assert all(math.dist(a, b) > BLOCK_M for n, a in enumerate(spots) for b in spots[:n])


def test_the_tabletop_needs_only_its_own_server_and_mujoco():
    scene = stage_scene(load_scene("tabletop"))
    assert our_servers(simulated_robot(), scene) == ["pick_place"]
    with pytest.raises(InputError, match="tabletop"):
        require_supported(scene)


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        (table(places=(*PLACES, "sofa")), "'sofa' is no part of a tabletop"),
        (table({f"block {n}": "middle" for n in range(5)}), "has 5 objects, but holds 4"),
        (table({}, ["table", *(f"{n} bowl" for n in range(12))]), "no room"),
    ],
)
def test_a_scene_that_the_table_cannot_hold_is_refused(scene, message):
    with pytest.raises(InputError, match=message):
        lay_out(stage_scene(scene), 0)


@pytest.mark.training
@pytest.mark.model
def test_training_writes_a_policy_for_this_robot_alone(tmp_path):
    train_cliport(tmp_path / "policy", scenes=1, steps=2, batch=2)
    names = load_cliport(tmp_path / "policy", simulated_robot()).config.names
    assert any(name.endswith(" block") for name in names)
    with pytest.raises(InputError, match="robot"):
        load_cliport(tmp_path / "policy", load_robot("tiago"))
