"""A node that the graph lists is not always one that is ready."""

import pytest
from rclpy.node import Node

from saycan_planner.core.errors import SayCanError
from saycan_planner.ros.calls import wait_for
from saycan_planner.ros.clients.node_queries import await_nodes
from waiting import TIMEOUT_S


def test_a_node_is_not_ready_until_it_spins(node):
    loading = Node("loading", context=node.context)
    wait_for("its name", lambda: "loading" in node.get_node_names(), TIMEOUT_S)
    with pytest.raises(SayCanError, match="the node loading"):
        await_nodes(node, ["loading"], 1.0)
    node.executor.add_node(loading)
    await_nodes(node, ["loading"], TIMEOUT_S)


def test_a_killed_node_is_not_ready_and_the_check_says_why(node, start_graph):
    with start_graph("symbolic", only=["symbolic_driver"]) as graph:
        await_nodes(node, ["symbolic_driver"], TIMEOUT_S, graph.check)
        graph.by_name["symbolic_driver"].kill()
        graph.by_name["symbolic_driver"].wait()
        with pytest.raises(SayCanError, match="in vain for the node symbolic_driver"):
            await_nodes(node, ["symbolic_driver"], 1.0)
        with pytest.raises(SayCanError, match="symbolic_driver has ended: killed"):
            await_nodes(node, ["symbolic_driver"], TIMEOUT_S, graph.check)
