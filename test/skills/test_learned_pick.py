"""The shipped policy behind its controller, in real physics."""

import math
from contextlib import closing
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import Pose
from saycan_planner.policies.pick import spaces
from saycan_planner.robot.geometry import pointing_down
from saycan_planner.robot.layout import stage_scene
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.surfaces import place_at, pose_of
from saycan_planner.sim.mujoco_robot import run_controller
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.skills.policy_pick import PolicyPickController

pytestmark = pytest.mark.simulator

PLACES = ("user", "table")


@dataclass
class Altered:
    """A policy that reaches for another skill's object, or whose actions are changed."""

    policy: object
    reaches_as: str | None = None
    change: object = None

    def condition(self, image, skill):
        honest = self.policy.condition(image, skill)
        acting = self.policy.condition(image, self.reaches_as or skill)
        self.sees_object, self.succeeded = honest.sees_object, honest.succeeded
        self.act = lambda state: (self.change or np.asarray)(acting.act(state))
        return self


@pytest.fixture
def attempt(room):
    def run(policy, name, *objects, back=0.0, holding=None):
        scene = stage_scene(room(*objects, at="table", places=PLACES, holding=holding))
        stand = pose_of(scene.place("table"))
        with closing(
            MujocoWorld(scene, 1, Pose(x=stand.x, y=stand.y + back, yaw=stand.yaw))
        ) as world:
            world.true_objects = None  # nothing here may read them
            controller = PolicyPickController(
                world.scene, simulated_robot(), f"pick up the {name}", policy
            )
            result = run_controller(world, controller)
            world.step(1.0)
            return result, world.truth(), world.observe(), scene

    return run


@pytest.mark.parametrize("name", ["coke", "pepsi", "rice chips", "energy bar", "apple"])
def test_the_skills_text_decides_what_is_picked(attempt, policy, name):
    lying = [f"{item}@table" for item in ("coke", "pepsi", "rice chips", "energy bar", "apple")]
    result, truth, now, scene = attempt(policy, name, *lying)
    assert (result.code, truth["holding"]) == (Code.NONE, name)
    assert {item["at"] for item in truth["final"]} == {"table"}
    assert place_at(scene, now.base_pose, simulated_robot()).name == "table"


def test_one_of_three_namesakes_is_picked(attempt, policy):
    result, truth, _, _ = attempt(policy, "coke", *["coke@table"] * 3)
    assert (result.code, truth["holding"], len(truth["final"])) == (Code.NONE, "coke", 2)


def test_the_base_moves_where_the_arm_does_not_reach(attempt, policy):
    result, truth, now, scene = attempt(policy, "tea", "tea@table", back=0.3)
    assert (result.code, truth["holding"]) == (Code.NONE, "tea")
    assert now.base_pose.distance_to(pose_of(scene.place("table"))) < 0.25


@pytest.mark.parametrize(
    ("lying", "more", "code"),
    [
        ("pepsi@table", {}, Code.NOT_FOUND),
        ("coke@table", {"back": 0.55}, Code.INFEASIBLE),
        ("coke@table", {"holding": "apple"}, Code.INFEASIBLE),
        (("coke@table", {"stuck": True}), {}, Code.FAILED),
    ],
)
def test_a_pick_that_cannot_succeed_says_why(attempt, policy, lying, more, code):
    result, truth, _, _ = attempt(policy, "coke", lying, **more)
    assert (result.code, truth["holding"]) == (code, more.get("holding"))


def test_the_success_detector_notices_a_wrong_object_and_it_is_put_back(attempt, policy):
    astray = Altered(policy, reaches_as="pick up the pepsi")
    result, truth, _, _ = attempt(astray, "coke", "coke@table", "pepsi@table")
    assert (result.code, truth["holding"]) == (Code.FAILED, None)
    assert {item["at"] for item in truth["final"]} == {"table"}


@pytest.mark.parametrize("poison", [math.nan, math.inf])
@pytest.mark.parametrize("column", [0, spaces.ADVANCE, spaces.CLOSE])
def test_an_output_that_is_not_finite_moves_nothing(attempt, policy, poison, column):
    def spoil(action):
        return np.where(np.arange(len(action)) == column, poison, action)

    result, _, now, _ = attempt(Altered(policy, change=spoil), "coke", "coke@table")
    _, _, untouched, _ = attempt(policy, "pepsi", "coke@table")
    assert (result.code, result.message) == (Code.UNAVAILABLE, "the policy's output is not finite")
    assert now.joint_positions == pytest.approx(untouched.joint_positions, abs=0.01)


@given(st.floats(-3.1, 3.1))
def test_the_state_has_the_yaw_that_the_hand_was_given(yaw):
    state = spaces.state_vector(pointing_down(1, 2, 3, yaw), 0.1, True)
    assert state == pytest.approx([1, 2, 3, yaw, 0.1, 1])
