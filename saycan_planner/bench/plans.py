"""Running the cases of a plan suite."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from saycan_planner.bench.judge import find_fault
from saycan_planner.bench.suite import Case
from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import Step
from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.core.loop import Planner
from saycan_planner.core.outcomes import Code, Observation, SkillResult
from saycan_planner.core.protocols import Language, Robot
from saycan_planner.core.scene import Scene
from saycan_planner.core.text import suggestion
from saycan_planner.sim.symbolic import SymbolicWorld

# Stages a scene. Beside the robot it gives what a result line says of the true end state.
WorldBuilder = Callable[[Scene, int], tuple[Robot, Callable[[], dict[str, Any]]]]


@dataclass(frozen=True)
class Unreliable:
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


def _symbolic(scene: Scene, seed: int) -> tuple[Robot, Callable[[], dict[str, Any]]]:
    return SymbolicWorld(scene), dict


def _mujoco(scene: Scene, seed: int) -> tuple[Robot, Callable[[], dict[str, Any]]]:
    from saycan_planner.sim.mujoco_robot import MujocoRobot

    robot = MujocoRobot(scene, seed)
    return robot, robot.truth


def world_builder(name: str) -> WorldBuilder:
    builders = {"symbolic": _symbolic, "mujoco": _mujoco}
    if (name := name.strip().lower()) not in builders:
        raise InputError(f"unknown world '{name}'{suggestion(name, builders)}")
    return builders[name]


def run_case(
    case: Case, language: Language, build_world: WorldBuilder, failure_rate: float, seed: int
) -> dict[str, Any]:
    robot, truth = build_world(case.scene, seed)
    unreliable = Unreliable(robot, failure_rate, Random(f"{seed}/{case.id}"))
    started = time.monotonic()
    result = Planner(language, Belief(case.scene), unreliable).carry_out(case.instruction)
    if result.code is Code.UNAVAILABLE:  # every other case would wait for it too
        raise SayCanError(f"case {case.id}: {result.message}")
    line = {"id": case.id, **result.as_json(), **truth()}
    line["seconds"] = round(time.monotonic() - started, 3)
    return line if case.goal is None else line | {"fault": find_fault(case, line)}
