"""Two whole graphs in one ROS domain."""

import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from rcl_interfaces.srv import DescribeParameters, ListParameters
from rclpy.parameter import Parameter
from sensor_msgs.msg import Image
from std_msgs.msg import String
from visualization_msgs.msg import MarkerArray

from saycan_planner.core.outcomes import Code
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.ros.calls import call_service, wait_for
from saycan_planner.ros.clients.planner_client import PlannerClient, spinning_node
from saycan_planner.ros.drivers.transforms import TransformBuffer
from saycan_planner.ros.node import LATCHED
from saycan_planner.ros.safety.emergency_stop import switch_emergency_stop

TIMEOUT_S = 900.0


@pytest.fixture(scope="module")
def robots(start_graph, small_model):
    with ExitStack() as stack:
        robots = []
        for namespace in ("/left", "/right"):
            options = {"model": small_model, "real_time_factor": 0.0}
            graph = stack.enter_context(
                start_graph("mujoco", None, namespace, namespace == "/left", **options)
            )
            node = stack.enter_context(spinning_node(namespace))
            robots.append((node, PlannerClient(node, graph.check)))
        for _, client in robots:
            client.wait_for_planner(TIMEOUT_S)
            client.wait_for_simulator(TIMEOUT_S)
        yield robots


def at_the_user(client):
    return [item["name"] for item in client.ground_truth()["final"] if item["at"] == "user"]


def test_each_carries_out_its_own_request_at_the_same_time(robots):
    (_, left), (_, right) = robots
    other = right.send("Bring me the apple", lambda plan: None)
    assert left.carry_out("Bring me a coke").error_code == Code.NONE
    wait_for("the other robot", lambda: other.finished, TIMEOUT_S)
    assert other.response.result.error_code == Code.NONE
    assert (at_the_user(left), at_the_user(right)) == (["coke"], ["apple"])


def test_they_share_no_name_but_the_logs_and_diagnostics(robots):
    node = robots[0][0]
    named = (*node.get_topic_names_and_types(), *node.get_service_names_and_types())
    shared = {name for name, _ in named if not name.startswith(("/left/", "/right/"))}
    assert shared <= {"/diagnostics", "/parameter_events", "/rosout"}


def test_a_late_joiner_sees_the_plan_and_the_robot(robots):
    with spinning_node("/left", "late") as node:
        heard, frames = {}, TransformBuffer()
        topics = {"plan_markers": MarkerArray, "decision_image": Image, "robot_description": String}
        for topic, kind in topics.items():
            node.create_subscription(kind, topic, lambda m, t=topic: heard.update({t: m}), LATCHED)
        frames.listen(node, simulated_robot().topics)
        node.executor.wake()
        wait_for("the topics", lambda: len(heard) == 3, TIMEOUT_S)
        wait_for("TF", lambda: frames.connects("map", "tool_link"), TIMEOUT_S)
    assert "4. put down the coke: done" in {marker.text for marker in heard["plan_markers"].markers}
    in_base = frames.lookup("base_link", "tool_link")[0][:3, 3]
    assert in_base == pytest.approx(simulated_robot().arm.stow_position, abs=0.04)


def test_one_robots_emergency_stop_leaves_the_other_alone(robots):
    (node, left), (_, right) = robots
    switch_emergency_stop(node, on=True)
    refusal = left.carry_out("Go to the table")
    assert (refusal.error_code, refusal.steps) == (Code.STOPPED, [])
    assert "emergency stop" in refusal.error_msg
    assert right.carry_out("Go to the table").error_code == Code.NONE
    switch_emergency_stop(node, on=False)
    assert left.carry_out("Go to the table").error_code == Code.NONE


def test_a_dry_run_plans_but_moves_neither_the_robot_nor_its_belief(robots):
    _, client = robots[1]
    before = client.ground_truth()
    first, second = (client.carry_out("Throw away the sponge", dry_run=True) for _ in range(2))
    assert (first.error_code, first.plan.dry_run) == (Code.NONE, True)
    assert [step.skill for step in first.steps] == ["find", "pick", "go", "place"]
    assert second.steps == first.steps
    assert client.ground_truth() == before


def test_every_parameter_is_described_bounded_and_in_the_manual(robots):
    node, manual = robots[0][0], (Path(__file__).parents[2] / "docs" / "ros.md").read_text()
    ours = [n for n, space in node.get_node_names_and_namespaces() if space == "/left"]
    ours = [name for name in ours if not re.search(r"\d", name)]
    assert len(ours) == 9

    def ask(owner, kind, service, **fields):
        client = node.create_client(kind, f"{owner}/{service}_parameters")
        return call_service(node, client, kind.Request(**fields), TIMEOUT_S)

    for owner in ours:
        listed = set(ask(owner, ListParameters, "list").result.names)
        listed -= {"use_sim_time", "start_type_description_service"}
        for each in ask(owner, DescribeParameters, "describe", names=[*listed]).descriptors:
            assert each.description, each.name
            assert f"`{each.name}`" in manual
            if Parameter.Type(each.type) in (Parameter.Type.DOUBLE, Parameter.Type.INTEGER):
                assert each.floating_point_range or each.integer_range, each.name
