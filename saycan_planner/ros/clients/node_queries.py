"""Reads the parameters of running nodes, which also shows whether they are ready."""

import time
from collections.abc import Callable, Collection
from typing import Any

from rcl_interfaces.srv import GetParameters
from rclpy.node import Node
from rclpy.parameter import parameter_value_to_python

from saycan_planner.ros import names
from saycan_planner.ros.calls import timed_out, wait_until

_RETRY_S, _ANSWER_TIMEOUT_S = 0.3, 6.0


def read_parameters(node: Node, owners: Collection[str], name: str) -> dict[str, Any]:
    """Return the parameter's value by node name, for the nodes that have it and answer in time."""
    replies = _get_parameters(node, owners, [name], _ANSWER_TIMEOUT_S, lambda: None)
    return {o: parameter_value_to_python(r.values[0]) for o, r in replies.items() if r.values}


def await_nodes(
    node: Node, owners: Collection[str], timeout_s: float, check: Callable[[], None] = lambda: None
) -> None:
    """Wait until each node answers, which it does only once it has loaded and spins.

    Being listed in the graph is not enough: a node is listed while it loads, and for some
    seconds after it was killed. `check` may end the wait by raising. Raises SayCanError.
    """
    if silent := set(owners) - _get_parameters(node, owners, [], timeout_s, check).keys():
        raise timed_out(f"the node {min(silent)}", timeout_s)


def active_models(node: Node) -> dict[str, str | None]:
    """Return `policy` and `value` for a result line. Each is None if its node is not running."""
    running = node.get_node_names_and_namespaces()

    def read(owner: str, parameter: str) -> str | None:
        owners = [owner] if (owner, node.get_namespace()) in running else []
        return read_parameters(node, owners, parameter).get(owner)

    return {
        "policy": read("pick_server", names.ACTIVE_POLICY),
        "value": read("value_function", names.ACTIVE_VALUE),
    }


def _get_parameters(
    node: Node,
    owners: Collection[str],
    parameters: list[str],
    timeout_s: float,
    check: Callable[[], None],
) -> dict[str, GetParameters.Response]:
    clients = {o: node.create_client(GetParameters, f"{o}/get_parameters") for o in owners}
    pending: list[tuple[str, Any]] = []
    replies: dict[str, GetParameters.Response] = {}

    def all_answered() -> bool:
        check()
        replies.update((owner, reply.result()) for owner, reply in pending if reply.done())
        return len(replies) == len(clients)

    deadline = time.monotonic() + timeout_s
    try:
        # A server loses its reply to a client that it has not discovered yet, so ask again.
        while not all_answered() and time.monotonic() < deadline:
            request = GetParameters.Request(names=parameters)
            pending += [(o, c.call_async(request)) for o, c in clients.items() if o not in replies]
            wait_until(all_answered, _RETRY_S)
    finally:
        for client in clients.values():  # on the executor's thread, which may be waiting on them
            node.executor.create_task(node.destroy_client, client)
    return replies
