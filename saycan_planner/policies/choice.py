"""The choice of pick policy and value source. Importing torch waits until one is loaded."""

import logging
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from saycan_planner.core.belief import Belief
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import config_directory
from saycan_planner.core.scene import Scene

if TYPE_CHECKING:
    from saycan_planner.affordance.sources import ValueSource
    from saycan_planner.policies.learned import LearnedPolicy

PICK_SERVER = "pick"
AUTO, CLASSICAL, RULE, DETECTOR = "auto", "classical", "rule", "detector"
DETECTOR_MODEL = "google/owlvit-base-patch32"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SkillOptions:
    policy: str = AUTO  # or `classical`, or a file
    value: str = AUTO  # or `rule`, `detector`, or a file
    any_robot: bool = False

    def __post_init__(self) -> None:
        for field, words in (("policy", (AUTO, CLASSICAL)), ("value", (AUTO, RULE, DETECTOR))):
            choice = getattr(self, field).strip()
            object.__setattr__(self, field, choice.lower() if choice.lower() in words else choice)

    def settled(self, scene: Scene) -> "SkillOptions":
        """Without `auto`, and with files that are fit for this robot. Raises InputError."""
        from saycan_planner.policies.checkpoints import read_config

        policy, value = self.policy, self.value
        if policy == AUTO:
            policy = _shipped("policy") if self._shipped_policy_suits(scene) else CLASSICAL
        if value == AUTO:
            value = _shipped("value") if policy == _shipped("policy") else RULE
        if policy != CLASSICAL:
            read_config(Path(policy).expanduser(), "policy", self.any_robot)
        if value not in (RULE, DETECTOR):
            read_config(Path(value).expanduser(), "value", self.any_robot)
        return SkillOptions(policy, value, self.any_robot)

    def _shipped_policy_suits(self, scene: Scene) -> bool:
        from saycan_planner.policies.checkpoints import read_config

        config = read_config(Path(_shipped("policy")), "policy", self.any_robot)
        untrained = [text for text in pick_skills(scene).values() if not config.knows(text)]
        if untrained:
            _log.info(
                "The shipped policy has not learnt '%s', so picks are classical and read true "
                "object poses from the simulator",
                untrained[0],
            )
        return not untrained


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
    if settled.policy == CLASSICAL:
        return None
    from saycan_planner.policies.learned import load_policy

    return load_policy(Path(settled.policy).expanduser(), settled.any_robot)


def open_value(settled: SkillOptions) -> "ValueSource | None":
    if settled.value == RULE:
        return None
    if settled.value == DETECTOR:
        return _detector()
    from saycan_planner.affordance.learned import load_value

    return load_value(Path(settled.value).expanduser(), settled.any_robot)


@cache
def _detector() -> "ValueSource":
    from saycan_planner.affordance.detector import Detector
    from saycan_planner.language.download import model_folder

    return Detector(model_folder(DETECTOR_MODEL))


def _shipped(kind: str) -> str:
    return str(config_directory() / "weights" / f"pick_{kind}.safetensors")
