"""Picking from the simulator's true object poses; `true_poses` gives the newest."""

from collections.abc import Callable

from saycan_planner.core.outcomes import SkillResult
from saycan_planner.core.scene import Scene
from saycan_planner.policies.signals import Action, ObjectPoses, RobotObservation


class TruePosePickController:
    """One run of the skill, in a staged scene."""

    phase = ""
    wants_cameras = False

    def __init__(self, scene: Scene, name: str, true_poses: Callable[[], ObjectPoses]) -> None:
        raise NotImplementedError

    def step(self, observation: RobotObservation) -> Action | SkillResult:
        raise NotImplementedError
