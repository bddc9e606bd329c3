"""Lets a simulation in a private ROS domain query policies served in the user's domain.

Only these queries and their responses are relayed, so no command reaches a real robot.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node

from saycan_planner.core.errors import SayCanError
from saycan_planner.ros.execution.served_policy import ServedPolicy
from saycan_planner.ros.serving import answer_from
from saycan_planner.skills.scripted import SkillError
from saycan_planner.srv import QueryPolicy


class PolicyRelay:
    """Forwards `QueryPolicy` requests to the services that the node `outside` can reach."""

    def __init__(self, outside: Node, services: Iterable[str], timeout_s: float) -> None:
        self._closed = Event()
        self._workers = ThreadPoolExecutor()  # an abandoned query must not block the next
        policies = (
            ServedPolicy(outside, name, timeout_s, self._closed.is_set) for name in services
        )
        self._policies = {policy.name: policy for policy in policies}

    def await_servers(self, timeout_s: float, check: Callable[[], None]) -> None:
        for policy in self._policies.values():
            policy.await_server(timeout_s, check)

    def advertise_on(self, inside: Node) -> None:
        """Offer each service, under the same name, on a node in the simulation's domain."""
        for policy in self._policies.values():
            self._offer(policy, inside)

    def close(self) -> None:
        self._closed.set()
        self._workers.shutdown()

    def _offer(self, policy: ServedPolicy, inside: Node) -> None:
        def query(request: QueryPolicy.Request) -> QueryPolicy.Response:
            try:
                return policy.query(request)
            except SkillError as error:
                raise SayCanError("the simulation has ended") from error

        async def forward(request: QueryPolicy.Request, _: object) -> QueryPolicy.Response:
            response_type = QueryPolicy.Response
            return await answer_from(self._workers, inside, response_type, lambda: query(request))

        group = ReentrantCallbackGroup()
        inside.create_service(QueryPolicy, policy.name, forward, callback_group=group)
