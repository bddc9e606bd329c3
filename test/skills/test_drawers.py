"""Drawers and putting things side by side, judged by the simulator."""

from contextlib import ExitStack, closing
from dataclasses import replace

import numpy as np
import pytest

from saycan_planner.cli.train.demonstrated import drawer as train_drawer
from saycan_planner.core.errors import InputError
from saycan_planner.core.evidence import Evidence
from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import Scene
from saycan_planner.policies.drawer.policy import load_drawer_policy
from saycan_planner.policies.shipped import shipped_weights
from saycan_planner.robot.layout import stage_scene
from saycan_planner.robot.profile import load_robot, simulated_robot
from saycan_planner.robot.servers import our_servers
from saycan_planner.ros.bringup.graph import describe_graph
from saycan_planner.sim.drawers.slides import joint_name
from saycan_planner.sim.gazebo_model import require_supported
from saycan_planner.sim.ground_truth import neighbours
from saycan_planner.sim.mujoco_robot import perception_of, run_controller, run_goal
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.skills.dispatch import Dispatcher, Host, SkillGoal
from saycan_planner.skills.drawers.front import measure_opening
from saycan_planner.skills.drawers.sliding import SlideController
from saycan_planner.skills.options import SkillOptions

NEARER_DESK = {"name": "desk", "pose": {"x": -0.6, "y": 0.05, "yaw": 1.57}}


def chest(inside=(), on_top=(), is_open=False, holding=None):
    objects = [{"name": name, "at": "chest", "properties": {"inside": True}} for name in inside]
    objects += [{"name": name, "at": "chest"} for name in on_top]
    place = {"name": "chest", "properties": {"drawer": True, "open": is_open}}
    places = [place | {"pose": {"x": 0, "y": 0}}, NEARER_DESK]
    return Scene(skills="drawers", places=places, objects=objects, robot={"holding": holding})


class Bench:
    def __init__(self, world, perceives):
        host = Host(perceive=perception_of(world) if perceives else None)
        self.world, servers = world, ["drawer", "place", "navigate"]
        self.dispatcher = Dispatcher(world.scene, world.robot, SkillOptions(), host, servers)

    def run(self, skill, server="drawer", **fields):
        goal = SkillGoal(server, place="chest", skill=skill, **fields)
        return run_goal(self.world, self.dispatcher, goal)

    @property
    def opening(self):
        return self.world.true_openings()["chest"]


@pytest.fixture
def bench():
    with ExitStack() as stack:
        yield lambda scene, perceives=False: Bench(
            stack.enter_context(closing(MujocoWorld(scene, seed=3))), perceives
        )


@pytest.mark.simulator
def test_the_policy_opens_and_closes_and_the_contents_ride_along(bench):
    robot = bench(chest(inside=["coke"]))
    start = robot.world.true_pose("coke").position
    assert robot.run("open").succeeded
    assert robot.opening > 0.23
    assert np.linalg.norm(np.subtract(robot.world.true_pose("coke").position, start)) > 0.22
    assert robot.run("close").succeeded
    assert robot.opening < 0.01
    assert robot.world.true_pose("coke").position == pytest.approx(start, abs=0.02)
    assert robot.world.truth()["final"] == [{"name": "coke", "at": "chest", "inside": True}]


@pytest.mark.simulator
def test_a_jammed_drawer_is_not_reported_open(bench):
    robot = bench(chest())
    robot.world.model.joint(joint_name(0)).range[1] = 0.1
    result = robot.run("open")
    assert result.code is Code.FAILED
    assert "only 10 cm open" in result.message


@pytest.mark.simulator
def test_a_policy_is_not_taken_at_its_word(bench):
    class Boaster:
        def condition(self, points):
            return lambda state: np.array([0.0, 0.0, 0.0, 1.0])

    world = bench(chest(is_open=True)).world
    place = world.scene.places[0]
    result = run_controller(
        world, SlideController(world.scene, world.robot, place, Boaster(), False)
    )
    assert (result.code, result.message) == (Code.FAILED, "the chest is still 26 cm open")


@pytest.mark.simulator
def test_an_arm_that_is_stopped_in_the_handle_holds_nothing_and_goes_on(bench):
    robot = bench(chest())
    world = robot.world
    controller = robot.dispatcher.controller_for(SkillGoal("drawer", place="chest", skill="open"))
    while robot.opening < 0.1:
        world.apply(controller.step(world.observe(cameras=controller.wants_cameras)))
        world.step()
    world.halt()
    world.step(0.5)
    assert not world.observe().gripper_holding
    assert robot.run("close").succeeded
    assert robot.opening < 0.01


@pytest.mark.simulator
def test_the_opening_is_measured_despite_an_error_of_the_base_and_not_without_depth(bench):
    world = bench(chest(is_open=True)).world
    frame, base, place = world.render_head(), world.observe().base_pose, world.scene.places[0]
    off = base.model_copy(update={"x": base.x + 0.02})
    assert measure_opening(frame, off, place) == pytest.approx(0.26, abs=0.005)
    assert measure_opening(replace(frame, depth=0 * frame.depth), base, place) is None


@pytest.mark.simulator
def test_nothing_is_put_into_a_shut_drawer_or_one_that_is_too_low(bench):
    robot = bench(chest(holding="coke"))
    assert robot.run("put_in").code is Code.INFEASIBLE
    assert "too tall" in robot.run("put_in", evidence=Evidence(size=(0.1, 0.1, 0.3))).message
    assert robot.world.truth()["holding"] == "coke"


@pytest.mark.model
@pytest.mark.simulator
def test_one_thing_goes_in_and_another_comes_out_and_stands_next_to_a_third(bench):
    robot = bench(chest(["apple"], ["tea"], is_open=True, holding="coke"), perceives=True)
    assert robot.run("put_in", object="coke").succeeded
    assert robot.run("take_out", object="apple").succeeded
    assert robot.run("put_next_to", "place", arguments=("apple", "tea")).succeeded
    assert [item["name"] for item in robot.world.truth()["final"] if "inside" in item] == ["coke"]
    assert ["apple", "tea"] in neighbours(robot.world.true_objects())


@pytest.mark.simulator
@pytest.mark.training
def test_the_command_trains_a_policy_that_loads(tmp_path):
    train_drawer(out := tmp_path / "own.safetensors", episodes=2, steps=3)
    act = load_drawer_policy(out, simulated_robot()).condition(np.zeros((0, 3)))
    assert np.isfinite(act(np.zeros(5))).all()


def test_a_file_of_another_kind_or_for_another_robot_is_refused():
    with pytest.raises(InputError, match="not a whole drawer checkpoint"):
        load_drawer_policy(shipped_weights("rt1"), None)
    with pytest.raises(InputError, match="--any-robot"):
        load_drawer_policy(None, load_robot("stretch"))


def test_only_a_scene_with_drawer_furniture_gets_our_server():
    def servers(world, **parameters):
        return {node.name for node in describe_graph(world, parameters)}

    assert servers("mujoco", scene="kitchen_drawers") - servers("mujoco") == {"drawer_server"}
    assert "drawer_server" not in servers("robot", scene="kitchen_drawers")
    own = simulated_robot().model_copy(update={"servers": {"drawer": "/theirs"}})
    assert "drawer" not in our_servers(own, stage_scene(chest()))


def test_what_cannot_be_simulated_is_an_input_error():
    with pytest.raises(InputError, match="'inside of the chest' has 5 objects"):
        stage_scene(chest(inside=["coke"] * 5))
    with pytest.raises(InputError, match="not in Gazebo"):
        require_supported(stage_scene(chest()))
