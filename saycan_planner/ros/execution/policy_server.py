"""The `policy_server` node: runs a policy for skill servers in other processes."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node

from saycan_planner.core.errors import InputError
from saycan_planner.policies.choice import DEFAULT_SERVICE, checked_service
from saycan_planner.policies.protocols import TrainedVisualPolicy, not_learnt
from saycan_planner.policies.rollouts import RolloutCache
from saycan_planner.robot.images import rgb_from
from saycan_planner.ros.conversions.robot import pose_message
from saycan_planner.ros.node import SayCanNode
from saycan_planner.ros.serving import answer_from, failure
from saycan_planner.srv import QueryPolicy


class PolicyServerNode(SayCanNode):
    def __init__(self) -> None:
        super().__init__("policy_server")
        self._name = checked_service(self.setting("service", DEFAULT_SERVICE, "The service's name"))
        self._choice = (
            self.setting("policy", "", "An RT-X checkpoint, rt1, or a LeRobot policy's folder"),
            self.setting("alignment", "", "That of the data set of a LeRobot policy"),
            self.setting("device", "auto", "cpu, cuda, or auto"),
        )

    def start(self) -> None:
        """Load the policy first, so that the service appears only when it is ready."""
        from saycan_planner.policies.servable import open_servable

        self._service = PolicyService(self, self._name, open_servable(*self._choice, self.robot))
        name, domain = self.resolve_service_name(self._name), self.context.get_domain_id()
        self.get_logger().info(f"serving as service:{name} in the ROS domain {domain}")


class PolicyService:
    """Serves `QueryPolicy` to any number of robots, one query at a time."""

    def __init__(self, node: Node, name: str, policy: TrainedVisualPolicy) -> None:
        self._node, self._policy, self._rollouts = node, policy, RolloutCache(policy)
        self._worker = ThreadPoolExecutor(max_workers=1)
        group = ReentrantCallbackGroup()
        node.create_service(QueryPolicy, name, self._on_query, callback_group=group)

    async def _on_query(
        self, request: QueryPolicy.Request, _: QueryPolicy.Response
    ) -> QueryPolicy.Response:
        return await answer_from(
            self._worker, self._node, QueryPolicy.Response, lambda: self._answer(request)
        )

    def _answer(self, request: QueryPolicy.Request) -> QueryPolicy.Response:
        state = np.array(request.state, float)
        if not (request.attempt and request.instruction.strip() and np.isfinite(state).all()):
            raise InputError("a request needs an attempt, an instruction and a finite state")
        if not self._policy.knows(request.instruction):
            refusal = not_learnt(request.instruction)
            return failure(QueryPolicy.Response, refusal.code, refusal.message)
        command = self._rollouts.act(
            request.attempt, request.step, request.instruction, rgb_from(request.image), state
        )
        return QueryPolicy.Response(
            target=pose_message(command.target),
            gripper=float(command.closed),
            terminate=bool(command.terminate),
            period=float(command.period),
        )
