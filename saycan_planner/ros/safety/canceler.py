"""Cancels the action goals of other nodes, of any type, even if the sender has died."""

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
RETRY_TIMEOUT_S = 30.0  # a slow server can cancel a goal only after it has accepted it
_CONFIRMED_CODES = (CancelGoal.Response.ERROR_NONE, CancelGoal.Response.ERROR_GOAL_TERMINATED)


@dataclass
class _CancelRequest:
    client: Client
    expires_at: float
    sent_at: float = float("-inf")
    reply: Future | None = None

    @property
    def confirmed(self) -> bool:
        return bool(
            self.reply and self.reply.done() and self.reply.result().return_code in _CONFIRMED_CODES
        )


class Canceler:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._clients: dict[str, Client] = {}
        self._requests: dict[bytes, _CancelRequest] = {}

    @property
    def busy(self) -> bool:
        return not all(request.confirmed for request in list(self._requests.values()))

    def prepare(self, goals: Iterable[SentGoal]) -> None:
        """Create the cancel clients early, because discovery takes longer than a stop may."""
        for action in {goal.action for goal in goals} - self._clients.keys():
            with suppress(NameValidationException):
                service = f"{action}/_action/cancel_goal"
                self._clients[action] = self._node.create_client(CancelGoal, service)

    def cancel(self, goals: Iterable[SentGoal]) -> None:
        """Cancel the goals, and retry earlier requests that are unconfirmed. Call this often."""
        now = time.monotonic()
        for goal in goals:
            if any(goal.id) and goal.action in self._clients:  # a zero id would cancel all goals
                request = _CancelRequest(self._clients[goal.action], now + RETRY_TIMEOUT_S)
                self._requests.setdefault(goal.id, request)
        for goal_id, request in list(self._requests.items()):
            expired = now > request.expires_at
            if not expired and (request.confirmed or now - request.sent_at < RETRY_S):
                continue
            if request.reply:
                request.client.remove_pending_request(request.reply)
            if expired:
                del self._requests[goal_id]
            else:
                message = CancelGoal.Request()
                message.goal_info.goal_id.uuid = list(goal_id)
                request.reply, request.sent_at = request.client.call_async(message), now
