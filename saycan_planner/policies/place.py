"""Putting down where the base stands.

Needs `wrist_force`, and the head camera's frame with `depth` and `intrinsics` (a few a second do).
"""

from saycan_planner.core.outcomes import SkillResult
from saycan_planner.core.scene import Scene
from saycan_planner.policies.signals import Action, RobotObservation


class PlaceController:
    """One run of the skill, in a staged scene."""

    phase = ""
    wants_cameras = False

    def __init__(self, scene: Scene) -> None:
        raise NotImplementedError

    def step(self, observation: RobotObservation) -> Action | SkillResult:
        raise NotImplementedError
