"""The choice of pick policy and value source. Importing torch waits until one is loaded."""

import logging
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from saycan_planner.core.belief import Belief
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import config_directory, user_path
from saycan_planner.core.scene import Scene
from saycan_planner.policies.robot import RobotProfile

if TYPE_CHECKING:
    from saycan_planner.affordance.detector import Detector
    from saycan_planner.affordance.sources import ValueSource
    from saycan_planner.policies.learned import LearnedPolicy

PICK_SERVER = "pick"
AUTO, CLASSICAL, RULE, DETECTOR = "auto", "classical", "rule", "detector"
DETECTOR_MODEL = "google/owlvit-base-patch32"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SkillOptions:
    policy: str = AUTO  # or `detector`, `classical`, or a file
    value: str = AUTO  # or `rule`, `detector`, or a file
    any_robot: bool = False

    def __post_init__(self) -> None:
        for field, words in (
            ("policy", (AUTO, DETECTOR, CLASSICAL)),
            ("value", (AUTO, RULE, DETECTOR)),
        ):
            choice = getattr(self, field).strip()
            object.__setattr__(self, field, choice.lower() if choice.lower() in words else choice)

    def settled(self, scene: Scene, robot: RobotProfile | None = None) -> "SkillOptions":
        """Without `auto`, and with files that are fit for the robot. Raises InputError.

        Without a profile the robot is MuJoCo's, the only one that has true poses.
        """
        from saycan_planner.policies.checkpoints import read_config

        policy, value = self.policy, self.value
        if policy == AUTO:
            policy = self._best_policy(scene, robot)
        if value == AUTO:
            value = _shipped("value") if policy == _shipped("policy") else RULE
        if policy == CLASSICAL and robot:
            raise InputError("the classical pick needs MuJoCo's true poses; choose 'detector'")
        if policy not in (CLASSICAL, DETECTOR):
            read_config(user_path(policy), "policy", self.any_robot, robot)
        if value not in (RULE, DETECTOR):
            read_config(user_path(value), "value", self.any_robot, robot)
        return SkillOptions(policy, value, self.any_robot)

    def _best_policy(self, scene: Scene, robot: RobotProfile | None) -> str:
        from saycan_planner.policies.checkpoints import read_config

        config = read_config(Path(_shipped("policy")), "policy", any_robot=True)
        if robot and config.robot.differences(robot) and not self.any_robot:
            return DETECTOR
        untrained = [text for text in pick_skills(scene).values() if not config.knows(text)]
        if not untrained:
            return _shipped("policy")
        means = "the detector" if robot else "true object poses from the simulator"
        _log.info("The shipped policy has not learnt '%s', so picks use %s", untrained[0], means)
        return DETECTOR if robot else CLASSICAL


def pick_skills(scene: Scene) -> dict[str, str]:
    """The text of the skill that picks each object of the scene up."""
    domain = Belief(scene).domain
    picks = {name for name, skill in domain.skill_set.skills.items() if skill.server == PICK_SERVER}
    calls = (call for call in domain.calls if call.skill in picks and call.arguments)
    return dict(sorted((call.arguments[0], call.text) for call in calls))


def require_picks(scene: Scene) -> dict[str, str]:
    if len(skills := pick_skills(scene)) < 2:
        raise InputError("the scene needs at least two kinds of object to pick up")
    return skills


def open_policy(settled: SkillOptions) -> "LearnedPolicy | None":
    if settled.policy in (CLASSICAL, DETECTOR):
        return None
    from saycan_planner.policies.learned import load_policy

    return load_policy(user_path(settled.policy), any_robot=True)  # settling checked that


def open_finder(settled: SkillOptions) -> "Detector | None":
    return _detector() if settled.policy == DETECTOR else None


def open_value(settled: SkillOptions) -> "ValueSource | None":
    if settled.value == RULE:
        return None
    if settled.value == DETECTOR:
        return _detector()
    from saycan_planner.affordance.learned import load_value

    return load_value(user_path(settled.value), any_robot=True)


@cache
def _detector() -> "Detector":
    from saycan_planner.affordance.detector import Detector
    from saycan_planner.language.download import model_folder

    return Detector(model_folder(DETECTOR_MODEL))


def _shipped(kind: str) -> str:
    return str(config_directory() / "weights" / f"pick_{kind}.safetensors")
