"""Cancels goals that other nodes have sent, whatever their type, and whether or not they live."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from action_msgs.srv import CancelGoal
from rclpy.client import Client
from rclpy.exceptions import NameValidationException
from rclpy.node import Node
from rclpy.task import Future

from saycan_planner.ros.safety.supervisor import SentGoal

RETRY_S = 0.1
PERSISTENCE_S = 30.0  # a slow server knows a goal only once it has accepted it
_SETTLED = (CancelGoal.Response.ERROR_NONE, CancelGoal.Response.ERROR_GOAL_TERMINATED)


@dataclass
class _CancelRequest:
    client: Client
    expires_at: float
    asked_at: float = float("-inf")
    reply: Future | None = None

    @property
    def settled(self) -> bool:
        return bool(
            self.reply and self.reply.done() and self.reply.result().return_code in _SETTLED
        )


class Canceler:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._clients: dict[str, Client] = {}
        self._errands: dict[bytes, _CancelRequest] = {}

    @property
    def busy(self) -> bool:
        return not all(request.settled for request in list(self._errands.values()))

    def prepare(self, goals: Iterable[SentGoal]) -> None:
        """Finding a server takes longer than a stop may."""
        for action in {goal.action for goal in goals} - self._clients.keys():
            with suppress(NameValidationException):
                service = f"{action}/_action/cancel_goal"
                self._clients[action] = self._node.create_client(CancelGoal, service)

    def cancel(self, goals: Iterable[SentGoal]) -> None:
        """Also repeats the earlier requests that no server has heeded, so call it often."""
        now = time.monotonic()
        for goal in goals:
            if any(goal.id) and goal.action in self._clients:  # zeros would mean everyone's goals
                request = _CancelRequest(self._clients[goal.action], now + PERSISTENCE_S)
                self._errands.setdefault(goal.id, request)
        for goal_id, request in list(self._errands.items()):
            expired = now > request.expires_at
            if not expired and (request.settled or now - request.asked_at < RETRY_S):
                continue
            if request.reply:
                request.client.remove_pending_request(request.reply)
            if expired:
                del self._errands[goal_id]
            else:
                message = CancelGoal.Request()
                message.goal_info.goal_id.uuid = list(goal_id)
                request.reply, request.asked_at = request.client.call_async(message), now
