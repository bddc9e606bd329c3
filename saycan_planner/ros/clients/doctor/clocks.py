"""Whether all nodes are on the same clock."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from rcl_interfaces.srv import GetParameters
from rclpy.node import Node
from rclpy.parameter import parameter_value_to_python
from rclpy.task import Future

from saycan_planner.ros.calls import wait_until
from saycan_planner.ros.clients.doctor.findings import Finding, finding

_ANSWER_S, _ATTEMPTS = 0.3, 20
LATEST_SIMULATED_S = 1e9  # the wall clock passed this in 2001


def parameters_of(node: Node, others: list[str], name: str) -> dict[str, Any]:
    """By node, for those that answer and have it."""
    clients = {
        other: node.create_client(GetParameters, f"{other}/get_parameters") for other in others
    }
    replies: dict[str, Any] = {}
    for _ in range(_ATTEMPTS):  # a server loses its reply to a client that it has not yet met
        asked = {
            other: client.call_async(GetParameters.Request(names=[name]))
            for other, client in clients.items()
            if other not in replies
        }
        wait_until(partial(_all_done, asked.values()), _ANSWER_S)
        replies |= {other: reply.result() for other, reply in asked.items() if reply.done()}
    return {o: parameter_value_to_python(r.values[0]) for o, r in replies.items() if r.values}


def _all_done(replies: Iterable[Future]) -> bool:
    return all(reply.done() for reply in replies)


def clock_finding(
    uses_sim_time: Mapping[str, bool], stamps: Mapping[str, float], ticks: list[float]
) -> Finding:
    """`stamps` has the newest of each sensor, and `ticks` all that came on the clock topic."""
    stamped = {name: stamp < LATEST_SIMULATED_S for name, stamp in stamps.items() if stamp}
    sides = {**uses_sim_time, **stamped}
    simulated, wall = ([name for name in sorted(sides) if sides[name] == s] for s in (True, False))
    problem = None
    if simulated and wall:
        problem = (
            f"sim time is on one side only: {_some(simulated)} on sim time, but {_some(wall)} on "
            "the wall clock; give every node the same use_sim_time"
        )
    elif simulated and not ticks:
        problem = f"{_some(simulated)} on sim time, but nothing comes on the clock topic"
    elif simulated and len(set(ticks)) < 2:
        problem = "the simulated clock stands still"
    return finding("clock", problem, "sim time" if simulated else "the wall clock")


def _some(names: list[str]) -> str:
    more = f" and {len(names) - 4} more" if len(names) > 4 else ""
    return f"{', '.join(names[:4])}{more} {'is' if len(names) == 1 else 'are'}"
