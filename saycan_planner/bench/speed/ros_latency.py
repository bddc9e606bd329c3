"""Times requests on a ROS graph in the symbolic world, from sending one to its first skill."""

import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from saycan_planner import msg
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.language.options import LanguageOptions
from saycan_planner.ros.bringup.graph import SYMBOLIC, describe_graph
from saycan_planner.ros.bringup.processes import NodeProcesses, private_domain
from saycan_planner.ros.calls import wait_for
from saycan_planner.ros.clients.output import stdout_on_stderr
from saycan_planner.ros.clients.planner_client import PlannerClient, spinning_node
from saycan_planner.ros.clients.session import START_TIMEOUT_S
from saycan_planner.ros.simulation.parameters import simulation_parameters
from saycan_planner.skills.options import SkillOptions


def first_motions_over_ros(
    language: LanguageOptions, triage: TriageOptions, scene: str, requests: Sequence[str]
) -> list[float]:
    """Carry the requests out in turn, and return the seconds of those that moved the robot."""
    parameters = simulation_parameters(SYMBOLIC, scene, language, SkillOptions(), triage)
    parameters["reply_timeout"] = 0.1
    with (
        TemporaryDirectory() as logs,
        stdout_on_stderr(),
        private_domain(),
        closing(NodeProcesses(describe_graph(SYMBOLIC, parameters), Path(logs))) as processes,
        spinning_node() as node,
    ):
        client = PlannerClient(node, processes.check)
        client.wait_for_planner(START_TIMEOUT_S)
        client.wait_for_simulator(START_TIMEOUT_S)
        return [seconds for request in requests for seconds in _first_motion(client, request)]


def _first_motion(client: PlannerClient, request: str) -> list[float]:
    delays: list[float] = []

    def follow(plan: msg.Plan) -> None:
        if plan.attempts and not plan.questions:
            delays.append(time.perf_counter() - sent)

    # An empty request is answered only once the planner has read the changed scene.
    client.carry_out("", dry_run=True)
    sent = time.perf_counter()
    goal = client.send(request, follow)
    wait_for("the request's result", lambda: goal.finished, START_TIMEOUT_S)
    return delays[:1]
