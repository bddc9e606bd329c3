"""Waiting for the nodes of a graph."""

from saycan_planner.ros.calls import wait_for
from saycan_planner.ros.clients.planner_client import PlannerClient

TIMEOUT_S = 300.0  # only ends a test that hangs; no test is about speed


def result_of(goal):
    wait_for("the result", lambda: goal.finished, TIMEOUT_S)
    return goal.response.result


def connected(node, graph):
    client = PlannerClient(node, graph.check)
    client.wait_for_planner(TIMEOUT_S)
    client.wait_for_simulator(TIMEOUT_S)
    return client
