"""A skill server for the fault benchmark, which never finishes and reacts slowly to a cancel."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event

from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.task import Future

from saycan_planner import msg
from saycan_planner.action import ExecuteSkill
from saycan_planner.robot.signals import CONTROL_PERIOD_S, Action, BaseTwist
from saycan_planner.ros import names
from saycan_planner.ros.clients.planner_client import spinning_node
from saycan_planner.ros.conversions.robot import command_message
from saycan_planner.ros.node import QUEUED

_SPIN = Action(BaseTwist(angular=1.0))
_CANCEL_DELAY_S = 1.0


@dataclass
class Events:
    goal_received: Event = field(default_factory=Event)
    ended: Event = field(default_factory=Event)


@contextmanager
def unresponsive_server(name: str, accept_after_s: float = 0.0) -> Iterator[Events]:
    """Serve a skill that spins the base from accepting a goal until a second after its cancel."""
    events = Events()
    with spinning_node("", "unresponsive_server") as node:
        commands = node.create_publisher(msg.RobotCommand, names.COMMAND, QUEUED)

        def accept(_: object) -> GoalResponse:
            events.goal_received.set()
            time.sleep(accept_after_s)
            return GoalResponse.ACCEPT

        async def execute(goal: ServerGoalHandle) -> ExecuteSkill.Result:
            stopped, last_uncanceled_at = Future(), time.monotonic()

            def spin() -> None:
                nonlocal last_uncanceled_at
                last_uncanceled_at = (
                    last_uncanceled_at if goal.is_cancel_requested else time.monotonic()
                )
                commands.publish(command_message(_SPIN, 0.0))
                if time.monotonic() - last_uncanceled_at > _CANCEL_DELAY_S:
                    timer.cancel()
                    stopped.set_result(None)

            timer = node.create_timer(CONTROL_PERIOD_S, spin)
            await stopped
            goal.canceled()
            events.ended.set()
            return ExecuteSkill.Result()

        ActionServer(
            node,
            ExecuteSkill,
            names.skill_action(name),
            execute,
            goal_callback=accept,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
        )
        node.executor.wake()
        yield events
