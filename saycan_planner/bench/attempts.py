"""One pick trial, watched by a judge who knows the truth."""

from contextlib import closing
from dataclasses import dataclass

import numpy as np

from saycan_planner.affordance.sources import Pick, ValueSource
from saycan_planner.policies.pick.spaces import Look, PickPolicy, Pixels
from saycan_planner.robot.actions import VisualPolicy
from saycan_planner.robot.geometry import Array
from saycan_planner.sim.grasp_labels import visible_grasps
from saycan_planner.sim.mujoco_robot import pick_controller, run_controller, sensed
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.sim.trials import Trial
from saycan_planner.skills.detected_pick import Finder
from saycan_planner.skills.visual import VisualController


@dataclass(frozen=True)
class Attempt:
    name: str
    success: bool
    wrong_object: bool  # also where the robot noticed and put it back
    message: str
    visible: bool
    value: float | None
    verdict_right: bool | None  # of the success detector, where it was asked


@dataclass
class _Watched:
    policy: PickPolicy
    world: MujocoWorld
    blind: bool
    verdict: bool | None = None
    lifted: str | None = None

    def look(self, image: Pixels, skill: str) -> "_Watched":
        self._look: Look = self.policy.look(self._shown(image), skill)
        return self

    @property
    def sees_object(self) -> bool:
        return self._look.sees_object

    def act(self, state: Array) -> Array:
        return self._look.act(state)

    def succeeded(self, image_after: Pixels, state: Array) -> bool:
        self.verdict = self._look.succeeded(self._shown(image_after), state)
        self.lifted = self.world.truth()["holding"]
        return self.verdict

    def _shown(self, image: Pixels) -> Pixels:
        return np.zeros_like(image) if self.blind else image


def attempt(
    trial: Trial,
    skills: dict[str, str],
    policy: PickPolicy | None,
    source: ValueSource | None = None,
    blind: bool = False,
    finder: Finder | None = None,
    visual: VisualPolicy | None = None,
) -> Attempt:
    name, skill = trial.name, skills[trial.name]
    with closing(trial.world()) as world:
        value = source.values(*sensed(world), [Pick(skill, name)])[0] if source else None
        visible = any(grasp.skill == skill for grasp in visible_grasps(world, skills))
        watched = _Watched(policy, world, blind) if policy else None
        result = run_controller(
            world,
            VisualController(world.scene, skill, visual)
            if visual
            else pick_controller(world, Pick(skill, name), watched, finder),
        )
        held = trial.picked(world)
    verdict, lifted = (watched.verdict, watched.lifted) if watched else (None, None)
    return Attempt(
        name=name,
        success=result.succeeded and held == name,
        wrong_object=bool({held, lifted} - {None, name}),
        message=result.message,
        visible=visible,
        value=value,
        verdict_right=None if verdict is None else verdict == (lifted == name),
    )
