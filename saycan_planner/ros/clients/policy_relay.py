"""Lets a simulation in a private ROS domain ask policies that are served in the user's own.

Only these questions and their answers pass, so no command reaches a real robot.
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
    def __init__(self, outside: Node, services: Iterable[str], timeout_s: float) -> None:
        self._closed = Event()
        self._workers = ThreadPoolExecutor()  # an abandoned question must not hold up the next
        policies = (
            ServedPolicy(outside, name, timeout_s, self._closed.is_set) for name in services
        )
        self._policies = {policy.name: policy for policy in policies}

    def await_servers(self, timeout_s: float, check: Callable[[], None]) -> None:
        for policy in self._policies.values():
            policy.await_server(timeout_s, check)

    def offer_on(self, inside: Node) -> None:
        for policy in self._policies.values():
            self._offer(policy, inside)

    def close(self) -> None:
        self._closed.set()
        self._workers.shutdown()

    def _offer(self, policy: ServedPolicy, inside: Node) -> None:
        def ask(request: QueryPolicy.Request) -> QueryPolicy.Response:
            try:
                return policy.ask(request)
            except SkillError as error:
                raise SayCanError("the simulation has ended") from error

        async def pass_on(request: QueryPolicy.Request, _: object) -> QueryPolicy.Response:
            reply = QueryPolicy.Response
            return await answer_from(self._workers, inside, reply, lambda: ask(request))

        group = ReentrantCallbackGroup()
        inside.create_service(QueryPolicy, policy.name, pass_on, callback_group=group)
