"""What a policy server does apart from ROS."""

import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.data.alignment import Alignment
from saycan_planner.policies.lerobot import LeRobotPolicy, Pipeline
from saycan_planner.policies.rollouts import RolloutCache
from saycan_planner.policies.servable import open_servable
from saycan_planner.robot.profile import simulated_robot

IMAGE, STATE = np.full((48, 64, 3), 255, np.uint8), np.array([0.5, 0, 1, 0, 0, 0, 0.08])
INPUTS = {"observation.images.top": (3, 12, 16), "observation.state": (7,)}
MILLIMETRES = {
    "name": "lab",
    "rate": 10,
    "camera": "observation/images/top",
    "position": {"key": "action", "mode": "relative", "unit": 0.001},
    "gripper": {"key": "action", "column": 3, "mode": "relative", "open": 1, "closed": -1},
}


class Counting(torch.nn.Module):
    """As LeRobot's policies, it keeps its history in itself. It moves one unit more each step."""

    def __init__(self, inputs):
        super().__init__()
        self.unit = torch.nn.Parameter(torch.ones(()))
        features = {name: SimpleNamespace(shape=shape) for name, shape in inputs.items()}
        outputs = {"action": SimpleNamespace(shape=(4,))}
        self.config = SimpleNamespace(input_features=features, output_features=outputs)
        self.seen = []

    def reset(self):
        self.seen.clear()

    def select_action(self, batch):
        self.seen.append(batch)
        return torch.tensor([[len(self.seen), 0, 0, -(len(self.seen) == 2)]]) * self.unit


class Unchanged(torch.nn.Identity):
    def reset(self):
        pass


def lerobot_policy(inputs=INPUTS, **changes):
    pipeline = Pipeline(Unchanged(), Counting(inputs), Unchanged())
    return LeRobotPolicy(pipeline, Alignment(**MILLIMETRES | changes))


def millimetres(attempts, attempt, step):
    return round(1000 * (attempts.act(attempt, step, "go", IMAGE, STATE).target.position[0] - 0.5))


def test_a_lerobot_policy_reads_its_own_features_and_acts_by_the_alignment():
    policy = lerobot_policy()
    rollout = policy.start("pick up the cup")
    commands = [rollout.act(IMAGE, STATE) for _ in range(3)]
    assert commands[2].target.position == pytest.approx((0.503, 0, 1))
    assert [command.closed for command in commands] == [0, 1, 1]
    assert {(command.period, command.terminate) for command in commands} == {(0.1, False)}
    seen = rollout.pipeline.policy.seen[0]
    assert seen["observation.images.top"].equal(torch.ones(1, 3, 12, 16))
    assert seen["observation.state"][0].tolist() == pytest.approx(STATE)
    assert seen["task"] == "pick up the cup"
    assert rollout.pipeline.policy.unit is policy.pipeline.policy.unit


def test_attempts_that_take_turns_keep_their_own_histories():
    attempts = RolloutCache(lerobot_policy())
    turns = [("a", 0), ("a", 1), ("b", 0), ("a", 2), ("b", 1), ("a", 0)]
    assert [millimetres(attempts, *turn) for turn in turns] == [1, 2, 1, 3, 2, 1]


@pytest.mark.parametrize("turn", [("a", 1), ("b", 2), ("stranger", 1)])
def test_a_step_whose_history_is_lost_is_refused(turn):
    attempts = RolloutCache(lerobot_policy(), capacity=2)
    for attempt in "abc":
        millimetres(attempts, attempt, 0)
    with pytest.raises(SayCanError, match="does not follow"):
        millimetres(attempts, *turn)


def test_an_action_that_is_not_finite_is_an_error():
    policy = lerobot_policy()
    policy.pipeline.policy.unit.data.fill_(torch.nan)
    with pytest.raises(SayCanError, match="not finite"):
        policy.start("go").act(IMAGE, STATE)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"inputs": INPUTS | {"observation.images.wrist": (3, 8, 8)}}, "given one camera"),
        ({"inputs": INPUTS | {"observation.state": (6,)}}, r"observation.state \[6\]"),
        ({"position": {"key": "action/move", "mode": "relative", "unit": 1}}, "only 'action'"),
        ({"position": {"key": "action", "mode": "relative"}}, "no 'unit'"),
        ({"terminate": {"key": "action", "column": 4}}, "no column 4"),
    ],
)
def test_a_policy_that_does_not_fit_is_refused_at_start(changes, message):
    with pytest.raises(InputError, match=message):
        lerobot_policy(**changes)


def test_what_cannot_be_served_says_why(tmp_path, shipped, rt1_file):
    (tmp_path / "alignment.yaml").write_text(Alignment(**MILLIMETRES).model_dump_json())
    for policy, alignment, message in (
        ("service:other", "", "the policy to serve is"),
        (shipped.policy, "", "cannot be served"),
        (rt1_file, tmp_path, "holds its alignments"),
        (tmp_path, "", "needs --alignment"),
        (tmp_path, tmp_path, "it has no config.json"),
    ):
        with pytest.raises(InputError, match=message):
            open_servable(str(policy), str(alignment), "cpu", simulated_robot())


def test_serving_needs_none_of_the_libraries_that_lerobots_environment_lacks():
    absent = "apted defusedxml google_crc32c httpx mink mujoco py_trees rosbags transformers"
    modules = ("cli.main", "ros.main", "ros.execution.policy_server", "policies.servable")
    code = f"import sys; sys.modules.update(dict.fromkeys({absent.split()}))\n"
    code += "\n".join(f"import saycan_planner.{module}" for module in modules)
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")
