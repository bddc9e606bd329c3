"""Random skill failures, for testing recovery."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from saycan_planner.core.domain import Step
from saycan_planner.core.outcomes import Code, Observation, SkillResult
from saycan_planner.core.protocols import Robot


@dataclass(frozen=True)
class UnreliableRobot:
    """A robot whose skills fail at random, without effect."""

    robot: Robot
    failure_rate: float
    random: Random

    def observe(self) -> Observation:
        return self.robot.observe()

    def affordances(self, steps: Sequence[Step]) -> Sequence[float]:
        return self.robot.affordances(steps)

    def execute(self, step: Step) -> SkillResult:
        if self.random.random() < self.failure_rate:
            return SkillResult(Code.FAILED, "a simulated failure")
        return self.robot.execute(step)
