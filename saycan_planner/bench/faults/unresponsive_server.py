"""A skill server for the fault benchmark, which never finishes and is slow to heed a cancel."""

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
_HEEDLESS_S = 1.0


@dataclass
class Events:
    asked: Event = field(default_factory=Event)
    ended: Event = field(default_factory=Event)


@contextmanager
def unresponsive_server(name: str, accept_after_s: float = 0.0) -> Iterator[Events]:
    """It spins the base from the moment that it accepts a goal until well after a cancel."""
    events = Events()
    with spinning_node("", "unresponsive_server") as node:
        commands = node.create_publisher(msg.RobotCommand, names.COMMAND, QUEUED)

        def accept(_: object) -> GoalResponse:
            events.asked.set()
            time.sleep(accept_after_s)
            return GoalResponse.ACCEPT

        async def execute(goal: ServerGoalHandle) -> ExecuteSkill.Result:
            heeded, wanted_at = Future(), time.monotonic()

            def spin() -> None:
                nonlocal wanted_at
                wanted_at = wanted_at if goal.is_cancel_requested else time.monotonic()
                commands.publish(command_message(_SPIN, 0.0))
                if time.monotonic() - wanted_at > _HEEDLESS_S:
                    timer.cancel()
                    heeded.set_result(None)

            timer = node.create_timer(CONTROL_PERIOD_S, spin)
            await heeded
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
