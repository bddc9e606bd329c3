"""Sends each step to its `ExecuteSkill` server, or to the action, service or topic of its skill."""

import math
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from action_msgs.msg import GoalStatus
from rclpy.duration import Duration

from saycan_planner.action import ExecuteSkill
from saycan_planner.core.belief import Belief
from saycan_planner.core.cancellation import raise_if_canceled
from saycan_planner.core.domain import Step
from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.core.interfaces.placeholders import Filling, Placeholder
from saycan_planner.core.outcomes import Code, SkillResult
from saycan_planner.core.skills import SPEECH_SERVER, Skill
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.servers import our_servers
from saycan_planner.ros import names
from saycan_planner.ros.calls import RemoteGoal, wait_until
from saycan_planner.ros.conversions.plans import result_from, step_message
from saycan_planner.ros.node import now_s
from saycan_planner.ros.planning.interfaces.checking import TypedInterface, typed_interfaces
from saycan_planner.ros.planning.interfaces.clients import Client, client_for, send
from saycan_planner.ros.planning.interfaces.messages import MessageBuilder
from saycan_planner.ros.safety.goal_runner import GoalRequest, GoalRunner, RemoteServer

LONGEST_TIMEOUT_S = 2**31 - 1  # the most that a Duration can hold
# The share of the usual wait that a server gets which is not started together with the planner.
_DISCOVERY_SHARE = 0.1
_LEAST_DISCOVERY_S = 1.0


class SkillClient:
    """Also the belief's `Servers`. Raises InputError for a mistake in a skill's interface.

    If `is_symbolic`, the symbolic world stands in for every existing action, service and topic.
    """

    def __init__(
        self, runner: GoalRunner, belief: Belief, robot: RobotProfile, is_symbolic: bool = False
    ) -> None:
        self._runner, self._belief, self._robot = runner, belief, robot
        self._is_symbolic, self._ours = is_symbolic, our_servers(robot, belief.scene)
        self._interfaces = typed_interfaces(belief, installed_only=is_symbolic)
        self._servers: dict[str, RemoteServer] = {}
        self._clients: dict[tuple[Any, str], Client] = {}
        self._created_at: dict[Client, float] = {}
        self._first_missed_at = math.inf
        # Discovery takes a while, so it starts now.
        for key, skill in belief.domain.skill_set.skills.items():
            if not (server := self._server_name(skill)):
                for name in sorted(self._interfaces[key].names):
                    self._client(key, name)
            elif server != SPEECH_SERVER:
                self._server(server)

    def __deepcopy__(self, memo: object) -> "SkillClient":
        return self

    def begin_request(self) -> None:
        self._first_missed_at = math.inf

    def doubtful_skills(self) -> set[str]:
        def is_doubtful(key: str, skill: Skill) -> bool:
            if server := self._server_name(skill):
                return server != SPEECH_SERVER and not self._server(server).is_ready()
            interface = self._interfaces[key]
            clients = (self._client(key, name) for name in interface.names)
            return bool(interface.parsed.placeholders) or not all(c.is_ready() for c in clients)

        skills = self._belief.domain.skill_set.skills
        return {key for key, skill in skills.items() if is_doubtful(key, skill)}

    def problem_with(self, step: Step) -> str:
        try:
            if not self._server_name(step.skill):
                self._message(step)
            return self._absence(step)
        except (ValueError, InputError) as error:
            return f"cannot {step.call.text}: {error}"

    def require_servers(self, steps: Iterable[Step]) -> None:
        """Raise SayCanError if the server of any of these steps is missing."""
        for step in steps:
            try:
                if absence := self._absence(step):
                    raise SayCanError(absence)
            except ValueError:  # its name depends on the state in which it will run
                continue

    def execute(
        self, step: Step, canceled: Callable[[], bool], on_phase: Callable[[str], None]
    ) -> SkillResult:
        """Run a step on its server, and block until it ends or exceeds the skill's timeout."""
        if not (name := self._server_name(step.skill)):
            return self._send(step, canceled, on_phase)
        server, is_optional = self._server(name), names.is_optional(name, self._robot.servers)
        if is_optional and not wait_until(server.is_ready, _LEAST_DISCOVERY_S):
            return SkillResult(Code.INFEASIBLE, server.absence)
        timeout = Duration(seconds=min(step.skill.timeout, LONGEST_TIMEOUT_S)).to_msg()
        request = GoalRequest(
            server,
            ExecuteSkill.Goal(step=step_message(step), timeout=timeout, policy=step.skill.policy),
            step.skill.timeout,
            lambda feedback: on_phase(feedback.phase),
            _result_of,
        )
        return self._runner.run(request, canceled)

    def _send(
        self, step: Step, canceled: Callable[[], bool], on_phase: Callable[[str], None]
    ) -> SkillResult:
        try:
            client, message = self._client_of(step), self._message(step)
        except (ValueError, InputError) as error:
            return SkillResult(Code.INFEASIBLE, str(error))
        on_phase(f"waiting for {client.name}")
        success = self._interfaces[step.call.skill].success
        return send(self._runner, client, message, success, step.skill.timeout, canceled)

    def _absence(self, step: Step) -> str:
        """The waits of one request overlap, so several missing servers cost no more than one."""
        if (name := self._server_name(step.skill)) == SPEECH_SERVER:
            return ""
        if (client := self._client_of(step)).is_ready():
            return ""
        wait_s = self._runner.wait_s
        if not (self._is_symbolic or name in self._ours):
            wait_s = max(wait_s * _DISCOVERY_SHARE, _LEAST_DISCOVERY_S)
        self._first_missed_at = min(self._first_missed_at, time.monotonic())
        deadline = max(self._first_missed_at, self._created_at[client]) + wait_s

        def has_appeared() -> bool:
            raise_if_canceled()
            return client.is_ready()

        if wait_until(has_appeared, deadline - time.monotonic()):
            return ""
        return f"cannot {step.call.text}: {client.absence}"

    def _server_name(self, skill: Skill) -> str:
        """Return that of its `ExecuteSkill` server, or "" if it has none."""
        return skill.server or (names.STAND_IN_SERVER if self._is_symbolic else "")

    def _client_of(self, step: Step) -> Client:
        if server := self._server_name(step.skill):
            return self._server(server)
        parsed = self._interfaces[step.call.skill].parsed
        return self._client(step.call.skill, parsed.filled_name(partial(self._filling, step)))

    def _message(self, step: Step) -> Any:
        interface: TypedInterface = self._interfaces[step.call.skill]
        lookup, now = partial(self._filling, step), now_s(self._runner.node)
        builder = MessageBuilder(lookup, self._robot.base.map_frame, now)
        return builder.build(interface.sent_type, interface.parsed.fields)

    def _filling(self, step: Step, placeholder: Placeholder) -> Filling:
        return placeholder.filling(step.before, step.binding, self._belief.scene)

    def _server(self, name: str) -> RemoteServer:
        if name not in self._servers:
            action = names.skill_action(name, self._robot.servers)
            gated = name in self._ours
            self._servers[name] = RemoteServer(self._runner.node, ExecuteSkill, action, gated)
            self._created_at[self._servers[name]] = time.monotonic()
        return self._servers[name]

    def _client(self, skill: str, name: str) -> Client:
        """Skills share a client, so that a latched topic keeps only the last of their messages."""
        interface = self._interfaces[skill]
        if (key := (interface.ros_type, name)) not in self._clients:
            try:
                self._clients[key] = client_for(self._runner.node, interface, name)
            except RuntimeError as error:
                reason = "the planner uses this name with another type, or ROS does not allow it"
                raise InputError(f"the skill '{skill}': {name}: {reason}") from error
            self._created_at[self._clients[key]] = time.monotonic()
        return self._clients[key]


def _result_of(goal: RemoteGoal, server: str) -> SkillResult:
    if goal.rejected:
        return SkillResult(Code.INFEASIBLE, f"{server} rejected the goal")
    result, status = result_from(goal.response.result), goal.response.status
    if not result.succeeded or status == GoalStatus.STATUS_SUCCEEDED:
        return result
    # A third-party server may end a goal without setting an error code.
    code = Code.CANCELED if status == GoalStatus.STATUS_CANCELED else Code.FAILED
    return SkillResult(code, result.message or f"{server} gave no reason")
