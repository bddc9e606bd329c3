"""Driving to a place."""

from saycan_planner.core.outcomes import SkillResult
from saycan_planner.core.scene import Scene
from saycan_planner.policies.signals import Action, RobotObservation


class NavigateController:
    """One run of the skill, in a staged scene."""

    phase = ""
    wants_cameras = False

    def __init__(self, scene: Scene, place: str) -> None:
        raise NotImplementedError

    def step(self, observation: RobotObservation) -> Action | SkillResult:
        raise NotImplementedError
