"""A robot that only looks: every step is taken to succeed, and none is sent."""

from collections.abc import Sequence
from dataclasses import dataclass

from saycan_planner.core.domain import Step
from saycan_planner.core.outcomes import Observation, SkillResult
from saycan_planner.ros.planning.remote_robot import RemoteRobot


@dataclass
class DryRunRobot:
    """The robot's senses serve until the first step, after which they no longer show the plan."""

    robot: RemoteRobot
    has_begun: bool = False

    def observe(self) -> Observation:
        return Observation() if self.has_begun else self.robot.look()

    def affordances(self, steps: Sequence[Step]) -> Sequence[float]:
        return [1.0] * len(steps) if self.has_begun else self.robot.affordances(steps)

    def execute(self, step: Step) -> SkillResult:
        self.has_begun = True
        self.robot.plan.attempting(step)
        return SkillResult()
