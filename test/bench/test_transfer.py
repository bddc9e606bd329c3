from itertools import combinations

import numpy as np
import pytest

from saycan_planner.bench.metrics import interval
from saycan_planner.bench.transfer.demonstrations import demonstrations
from saycan_planner.bench.transfer.evaluation import evaluate
from saycan_planner.bench.transfer.experiment import load_experiment
from saycan_planner.core.files import shipped_path
from saycan_planner.data.alignment import align_episode
from saycan_planner.policies.rtx.config import read_rtx_config
from saycan_planner.policies.rtx.policy import load_rtx
from saycan_planner.robot.actions import HandCommand
from saycan_planner.robot.geometry import pointing_down

EXPERIMENT = load_experiment()
ALONE, MIXED = (shipped_path(f"models/policies/rt1_{n}.safetensors") for n in ("alone", "mixed"))


def test_the_robots_differ_in_arm_camera_rate_and_units():
    for one, other in combinations(EXPERIMENT.robots, 2):
        assert one.build.forearm != other.build.forearm
        assert one.build.head_shift != other.build.head_shift
        assert one.alignment.rate != other.alignment.rate
        assert one.alignment.position != other.alignment.position


@pytest.mark.parametrize("robot", EXPERIMENT.robots, ids=lambda robot: robot.name)
@pytest.mark.simulator
def test_a_demonstration_read_through_its_alignment_closes_and_lifts(robot):
    episode = next(demonstrations(EXPERIMENT, robot, "a test"))
    actions, states = (
        align_episode(episode, robot.alignment).actions,
        episode.steps["observation/state"],
    )
    first, last = (robot.alignment.command(actions[n], states[n]) for n in (0, -1))
    assert (first.closed, first.terminate, last.closed, last.terminate) == (0, False, 1, True)
    assert last.target.position - states[-1, :3] == pytest.approx((0, 0, 0.12), abs=1e-6)
    assert abs(np.dot(last.target.orientation, pointing_down(0, 0, 0).orientation)) > 0.999


def test_the_shipped_checkpoints_are_those_of_the_experiment():
    alone, mixed = read_rtx_config(ALONE), read_rtx_config(MIXED)
    assert alone.shape == mixed.shape
    assert [(s.alignment.name, s.episodes) for s in alone.sources] == [(EXPERIMENT.target, 50)]
    assert [(s.alignment, s.episodes, s.weight) for s in mixed.sources] == [
        (robot.alignment, robot.demonstrations, robot.weight) for robot in EXPERIMENT.robots
    ]
    assert ALONE.stat().st_size + MIXED.stat().st_size <= 15e6


@pytest.mark.simulator
def test_the_shipped_policy_picks_and_one_that_grasps_the_air_does_not():
    class Idle:
        def start(self, instruction):
            return self

        def act(self, image, state):
            return HandCommand(pointing_down(*state[:3]), 1.0, True, 0.2)

    config, robot = read_rtx_config(MIXED), EXPERIMENT.robot("kitchen")
    policy = load_rtx(MIXED, config, config.dataset_for(robot.alignment.robot))
    assert evaluate(EXPERIMENT, robot, policy, range(4), 1)["success"] > 0
    assert evaluate(EXPERIMENT, robot, Idle(), range(1), 1)["success"] == 0


def test_the_interval_is_wilsons():
    assert interval(63, 100) == pytest.approx((0.532, 0.718), abs=1e-3)
