"""Running the cases of a plan suite."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from saycan_planner.bench.judge import judged
from saycan_planner.bench.suite import Case
from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import Step
from saycan_planner.core.errors import SayCanError
from saycan_planner.core.loop import Planner
from saycan_planner.core.outcomes import Code, Observation, SkillResult
from saycan_planner.core.protocols import Clarifier, Language, Robot
from saycan_planner.core.scene import Scene
from saycan_planner.core.text import one_of
from saycan_planner.sim.symbolic import SymbolicWorld
from saycan_planner.skills.options import (
    SkillOptions,
    bound_skills,
    open_any_policy,
    open_finder,
    open_value,
    settled_policy,
)

# A robot, and what a result line says of the true end state.
Staged = tuple[Robot, Callable[[], dict[str, Any]]]
WorldBuilder = Callable[[Scene, int], AbstractContextManager[Staged]]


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


@contextmanager
def _symbolic(skills: SkillOptions, scene: Scene, seed: int) -> Iterator[Staged]:
    yield SymbolicWorld(scene), dict


@contextmanager
def _mujoco(skills: SkillOptions, scene: Scene, seed: int) -> Iterator[Staged]:
    from saycan_planner.sim.mujoco_robot import MujocoRobot

    skills = skills.settled(scene)
    robot = MujocoRobot(
        scene,
        seed,
        policy=open_any_policy(skills.policy),
        value=open_value(skills),
        finder=open_finder(skills),
        bound={
            each.policy: open_any_policy(settled_policy(each.policy, each.server, skills.any_robot))
            for each in bound_skills(scene)
        },
    )
    with closing(robot):
        yield robot, robot.truth


def world_builder(name: str, skills: SkillOptions | None = None) -> WorldBuilder:
    builders = {"symbolic": _symbolic, "mujoco": _mujoco}
    return partial(builders[one_of(builders, "world", name)], skills or SkillOptions())


def run_case(
    case: Case,
    language: Language,
    build_world: WorldBuilder,
    failure_rate: float,
    seed: int,
    clarifier: Clarifier | None = None,
) -> dict[str, Any]:
    started = time.monotonic()
    with build_world(case.scene, seed) as (robot, truth):
        unreliable = Unreliable(robot, failure_rate, Random(f"{seed}/{case.id}"))
        planner = Planner(language, Belief(case.scene), unreliable, clarifier=clarifier)
        result = planner.carry_out(case.instruction, person=case.reply_to)
        line = {"id": case.id, **result.as_json(), **truth()}
    if result.code is Code.UNAVAILABLE:  # every other case would wait for it too
        raise SayCanError(f"case {case.id}: {result.message}")
    line["seconds"] = round(time.monotonic() - started, 3)
    return judged(case, line)
