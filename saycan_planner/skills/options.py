"""The choice of pick policy and value source. Importing torch waits until one is loaded."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from saycan_planner.core.belief import Belief
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import config_directory, user_path
from saycan_planner.core.scene import Scene
from saycan_planner.core.skills import Skill, load_skills
from saycan_planner.policies.choice import SERVICE, BoundPolicy, rtx_file, service_of
from saycan_planner.robot.profile import RobotProfile, load_robot

if TYPE_CHECKING:
    from saycan_planner.affordance.sources import ValueSource
    from saycan_planner.perception.detector import Detector
    from saycan_planner.policies.pick.policy import LearnedPolicy

PICK_SERVER, PLACE_SERVER = "pick", "place"
AUTO, CLASSICAL, RULE, DETECTOR = "auto", "classical", "rule", "detector"
DETECTOR_MODEL = "google/owlvit-base-patch32"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SkillOptions:
    policy: str = AUTO  # or `detector`, `classical`, or what `settled_policy` takes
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
        from saycan_planner.policies.pick.checkpoints import read_config

        policy, value = self.policy, self.value
        if policy == AUTO:
            policy = self._best_policy(scene, robot)
        if value == AUTO:
            replaced = any(skill.server == PICK_SERVER for skill in bound_skills(scene))
            value = _shipped("value") if policy == _shipped("policy") and not replaced else RULE
        if policy == CLASSICAL and robot:
            raise InputError("the classical pick needs MuJoCo's true poses; choose 'detector'")
        if policy not in (CLASSICAL, DETECTOR):
            policy = settled_policy(policy, PICK_SERVER, self.any_robot, robot)
        if value not in (RULE, DETECTOR):
            read_config(user_path(value), "value", self.any_robot, robot)
        return SkillOptions(policy, value, self.any_robot)

    def _best_policy(self, scene: Scene, robot: RobotProfile | None) -> str:
        from saycan_planner.policies.pick.checkpoints import read_config

        config = read_config(Path(_shipped("policy")), "policy", any_robot=True)
        if robot and config.robot.differences(robot) and not self.any_robot:
            return DETECTOR
        untrained = [text for text in pick_skills(scene).values() if not config.knows(text)]
        if not untrained:
            return _shipped("policy")
        means = "the detector" if robot else "true object poses from the simulator"
        _log.info("The shipped policy has not learnt '%s', so picks use %s", untrained[0], means)
        return DETECTOR if robot else CLASSICAL


def settled_policy(
    policy: str, server: str, any_robot: bool = False, robot: RobotProfile | None = None
) -> str:
    """For our `server`: a file, `FILE#DATASET`, `rt1` or `service:NAME`. Raises InputError."""
    from saycan_planner.policies.pick.checkpoints import read_config

    if server not in (PICK_SERVER, PLACE_SERVER):
        raise InputError(f"our server '{server}' runs no policy")
    if service := service_of(policy):
        return SERVICE + service
    if file := rtx_file(policy, robot or load_robot()):
        return str(file)
    read_config(user_path(policy), "policy", any_robot, robot)
    if server != PICK_SERVER:
        raise InputError(f"{policy} can only pick; '{server}' takes an RT-X or a served policy")
    return policy


def is_visual(settled: str) -> bool:
    """Whether it is an RT-X or a served policy."""
    if settled in (CLASSICAL, DETECTOR):
        return False
    return bool(service_of(settled) or rtx_file(settled, load_robot()))


def bound_skills(scene: Scene) -> list[Skill]:
    """Those that name a policy of their own."""
    return [skill for skill in load_skills(scene.skills).skills.values() if skill.policy]


def settled_policies(
    skills: Iterable[Skill], any_robot: bool = False, robot: RobotProfile | None = None
) -> set[str]:
    return {settled_policy(s.policy, s.server, any_robot, robot) for s in skills if s.policy}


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
    """Only the behavior-cloned kind, which comes with a success detector."""
    if settled.policy in (CLASSICAL, DETECTOR) or is_visual(settled.policy):
        return None
    return _cloned(settled.policy)


def open_any_policy(settled: str) -> "LearnedPolicy | BoundPolicy | None":
    if settled in (CLASSICAL, DETECTOR):
        return None
    require_local([settled])
    return file.load() if (file := rtx_file(settled, load_robot())) else _cloned(settled)


def require_local(policies: Iterable[str]) -> None:
    for policy in filter(service_of, policies):
        raise InputError(f"{policy} needs ROS, which this command does not start; name a file")


def _cloned(file: str) -> "LearnedPolicy":
    from saycan_planner.policies.pick.policy import load_policy

    return load_policy(user_path(file), any_robot=True)  # settling checked that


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
    from saycan_planner.language.download import model_folder
    from saycan_planner.perception.detector import Detector

    return Detector(model_folder(DETECTOR_MODEL))


def _shipped(kind: str) -> str:
    return str(config_directory() / "weights" / f"pick_{kind}.safetensors")
