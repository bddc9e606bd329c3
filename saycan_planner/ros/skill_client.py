"""Dispatching steps to whichever `ExecuteSkill` servers the skill file names."""

import time
from collections.abc import Callable, Iterable

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient
from rclpy.duration import Duration
from rclpy.node import Node

from saycan_planner.action import ExecuteSkill
from saycan_planner.core.domain import Step
from saycan_planner.core.errors import SayCanError
from saycan_planner.core.outcomes import Code, SkillResult
from saycan_planner.ros import names
from saycan_planner.ros.calls import POLL_PERIOD_S, RemoteGoal, timed_out, wait_for, wait_until
from saycan_planner.ros.node import now_s
from saycan_planner.ros.plan_messages import result_from, step_message

OVERRUN_GRACE_S = 2.0  # lets a server report its own timeout first
CANCEL_GRACE_S = 2.0
LONGEST_TIMEOUT_S = 2**31 - 1  # that a Duration can hold
_CANCELED = SkillResult(Code.CANCELED, "the request was canceled")


class SkillClient:
    def __init__(self, node: Node, servers: Iterable[str], timeout_s: float) -> None:
        self._node = node
        self._timeout_s = timeout_s
        self._clients = {
            server: ActionClient(node, ExecuteSkill, names.skill_action(server))
            for server in set(servers)
        }

    def execute(
        self, step: Step, canceled: Callable[[], bool], on_phase: Callable[[str], None]
    ) -> SkillResult:
        client = self._clients[step.skill.server]
        server = self._node.resolve_topic_name(names.skill_action(step.skill.server))
        try:
            wait_for(
                f"the action server {server}",
                lambda: canceled() or client.server_is_ready(),
                self._timeout_s,
            )
        except SayCanError as error:
            return SkillResult(Code.UNAVAILABLE, str(error))
        if canceled():
            return _CANCELED
        timeout = Duration(seconds=min(step.skill.timeout, LONGEST_TIMEOUT_S)).to_msg()
        request = ExecuteSkill.Goal(step=step_message(step), timeout=timeout)
        goal = RemoteGoal(self._node, client, request, lambda feedback: on_phase(feedback.phase))
        given_up = self._watch(goal, client, server, step.skill.timeout, canceled)
        if given_up is None:
            return _result_of(goal, server)
        goal.cancel()
        # A skill that finished in spite of the cancel has changed the room all the same.
        if wait_until(lambda: goal.finished, CANCEL_GRACE_S) and _result_of(goal, server).succeeded:
            return SkillResult()
        return given_up

    def _watch(
        self,
        goal: RemoteGoal,
        client: ActionClient,
        server: str,
        skill_timeout_s: float,
        canceled: Callable[[], bool],
    ) -> SkillResult | None:
        """Wait for the goal to finish, or return the reason to give it up."""
        started = newest = now_s(self._node)
        sent_at = ticked_at = time.monotonic()
        while not goal.finished:
            time.sleep(POLL_PERIOD_S)
            if (now := now_s(self._node)) != newest:
                newest, ticked_at = now, time.monotonic()
            if canceled():
                return _CANCELED
            if now - started > skill_timeout_s + OVERRUN_GRACE_S:
                return SkillResult(Code.TIMEOUT, f"{server} overran its {skill_timeout_s:g} s")
            if not client.server_is_ready():
                return SkillResult(Code.UNAVAILABLE, f"the action server {server} has gone")
            if not goal.answered and time.monotonic() - sent_at > self._timeout_s:
                return self._unavailable(f"{server} to accept the goal")
            if time.monotonic() - ticked_at > self._timeout_s:
                return self._unavailable("the simulated clock to advance")
        return None

    def _unavailable(self, awaited: str) -> SkillResult:
        return SkillResult(Code.UNAVAILABLE, str(timed_out(awaited, self._timeout_s)))


def _result_of(goal: RemoteGoal, server: str) -> SkillResult:
    if goal.rejected:
        return SkillResult(Code.INFEASIBLE, f"{server} rejected the goal")
    result, status = result_from(goal.response.result), goal.response.status
    if not result.succeeded or status == GoalStatus.STATUS_SUCCEEDED:
        return result
    # Someone else's server may end a goal without setting an error code.
    code = Code.CANCELED if status == GoalStatus.STATUS_CANCELED else Code.FAILED
    return SkillResult(code, result.message or f"{server} gave no reason")
