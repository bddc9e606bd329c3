"""One whole running graph, judged by the simulator."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from action_msgs.msg import GoalStatus
from nav_msgs.msg import Odometry

from saycan_planner import msg
from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import load_scene
from saycan_planner.ros.calls import wait_for
from saycan_planner.ros.clients.planner_client import PlannerClient
from saycan_planner.ros.conversions.robot import base_pose_from
from saycan_planner.ros.node import LATCHED

TIMEOUT_S = 600.0
SAYCAN = Path(sys.executable).with_name("saycan")


@pytest.fixture(scope="module")
def client(start_graph, node, small_model):
    with start_graph("mujoco", model=small_model, real_time_factor=0.0) as processes:
        client = PlannerClient(node, processes.check)
        client.wait_for_planner(TIMEOUT_S)
        client.wait_for_simulator(TIMEOUT_S)
        yield client


def whereabouts(client):
    return {item["name"]: item["at"] for item in client.ground_truth()["final"]}


def wait_for_speed(odometry, wanted):
    def reached():
        return odometry and wanted(abs(odometry[-1].twist.twist.linear.x))

    wait_for("the base's speed", reached, TIMEOUT_S)


def test_three_requests_in_a_row_all_succeed(client, listen):
    expected = whereabouts(client)
    decisions = listen(msg.Decision, "decision")
    for request, name, place in [
        ("Bring me a coke", "coke", "user"),
        ("Throw away the apple", "apple", "trash can"),
        ("Move the sponge to the table", "sponge", "table"),
    ]:
        feedback = []
        result = client.carry_out(request, feedback.append)
        assert (result.error_code, result.error_msg) == (Code.NONE, "")
        expected[name] = place
        assert whereabouts(client) == expected
        running = [attempt for plan in feedback for attempt in plan.attempts if attempt.running]
        assert {attempt.step.call.text for attempt in running if attempt.phase} >= {
            f"pick up the {name}",
            f"put down the {name}",
        }
    assert sum(decision.number == 1 for decision in decisions) == 3

    late_joiner = listen(msg.Plan, "plan", LATCHED)
    wait_for("the last plan", lambda: late_joiner, TIMEOUT_S)
    assert late_joiner[0] == result.plan


def test_no_node_reads_true_poses_and_only_the_gate_commands(client, node):
    assert node.count_publishers("/ground_truth/object_poses") == 1
    assert node.get_subscriptions_info_by_topic("/ground_truth/object_poses") == []
    for topic in ("base/command", "end_effector/command", "arm/joint_command", "gripper/command"):
        writers = node.get_publishers_info_by_topic(f"/{topic}")
        assert [writer.node_name for writer in writers] == ["command_gate"]


def test_a_second_request_is_refused_and_a_cancel_stops_the_base(client, listen):
    odometry = listen(Odometry, "odom")
    goal = client.send("Bring me the water bottle", lambda plan: None)
    wait_for_speed(odometry, lambda speed: speed > 0.3)
    goal_while_busy = client.send("Bring me a pepsi", lambda plan: None)
    wait_for("the refusal", lambda: goal_while_busy.finished, TIMEOUT_S)
    goal.cancel()
    wait_for("the result", lambda: goal.finished, TIMEOUT_S)
    wait_for_speed(odometry, lambda speed: speed < 0.01)
    assert goal_while_busy.response.result.error_code == Code.BUSY
    assert goal.response.status == GoalStatus.STATUS_CANCELED
    assert goal.response.result.error_code == Code.CANCELED
    assert base_pose_from(odometry[-1]).distance_to(load_scene().place("far counter").pose) > 0.5


def test_ctrl_c_in_a_command_that_joined_the_graph_stops_the_robot(client, listen, tmp_path):
    odometry, plans = listen(Odometry, "odom"), listen(msg.Plan, "plan")
    command = [SAYCAN, "run", "Bring me the tea", "--world", "robot", "--json"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        wait_for_speed(odometry, lambda speed: speed > 0.3 or process.poll() is not None)
        process.send_signal(signal.SIGINT)
        output, _ = process.communicate(timeout=TIMEOUT_S)
    assert json.loads(output)["outcome"] == "canceled"
    wait_for("the request to end", lambda: not plans[-1].running, TIMEOUT_S)
    assert plans[-1].error_code == Code.CANCELED
    wait_for_speed(odometry, lambda speed: speed < 0.01)
    assert list(tmp_path.glob("runs/*/*.jpg"))
