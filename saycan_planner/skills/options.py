"""Which pick policy and value source to use. Importing this does not import torch."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from saycan_planner.affordance.options import DETECTOR, RULE
from saycan_planner.core.belief import Belief
from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import Scene
from saycan_planner.core.skills import (
    BUILT_IN_SERVERS,
    PICK_SERVER,
    PLACE_SERVER,
    Skill,
    load_skills,
)
from saycan_planner.policies.choice import (
    GraspCheckpoint,
    PickCheckpoint,
    PolicyChoice,
    file_and_dataset,
    find_policy,
    service_of,
)
from saycan_planner.policies.cliport.checkpoints import read_cliport_config
from saycan_planner.policies.grasp.checkpoints import read_grasp_config
from saycan_planner.policies.pick.checkpoints import read_config
from saycan_planner.policies.shipped import (
    CLIPORT,
    GRASP,
    PICK_POLICY,
    PICK_VALUE,
    shipped_weights,
    weights_path,
)
from saycan_planner.policies.weights_file import kind_of
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.tabletop import table_of

if TYPE_CHECKING:
    from saycan_planner.policies.pick.policy import LearnedPolicy

AUTO, CLASSICAL = "auto", "classical"
NEEDS_PERCEPTION = "needs perception, which needs the camera's 'depth' in the robot profile"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SkillOptions:
    """The options `--policy`, `--value`, `--any-robot` and `--perception`, and such parameters.

    `ground_truth`, wherever a method takes it, says that the robot is MuJoCo's, the only one
    that has true object poses.
    """

    policy: str = AUTO  # or `detector`, `classical`, or what `find_policy` takes
    value: str = AUTO  # or `rule`, `detector`, a file or a shipped name
    any_robot: bool = False
    perception: bool = True

    def __post_init__(self) -> None:
        for field, words in (
            ("policy", (AUTO, DETECTOR, CLASSICAL)),
            ("value", (AUTO, RULE, DETECTOR)),
        ):
            choice = getattr(self, field).strip()
            object.__setattr__(self, field, choice.lower() if choice.lower() in words else choice)

    def resolved(self, scene: Scene, robot: RobotProfile) -> "SkillOptions":
        """Replace each `auto` with a choice. A launch does this once for all of its nodes.

        Raises InputError for `detector` without perception.
        """
        policy, value, perceives = self.policy, self.value, self.perceives(robot)
        if policy == AUTO:
            policy = CLIPORT if table_of(scene) else self._best_policy(scene, robot)
        if table_of(scene) and not perceives:
            raise InputError(f"the tabletop {NEEDS_PERCEPTION}")
        if value == AUTO:
            picks = (skill for skill in _skills_of(scene) if skill.server == PICK_SERVER)
            uses_shipped_policy = weights_path(policy) == shipped_weights(PICK_POLICY)
            uses_shipped_policy &= not any(skill.policy for skill in picks)
            other = DETECTOR if perceives else RULE
            if perceives and not service_of(policy) and _is_grasp_model(policy):
                other = str(file_and_dataset(policy)[0])  # it has its own value function
            value = str(shipped_weights(PICK_VALUE)) if uses_shipped_policy else other
        if not perceives and (value == DETECTOR or _is_grasp_model(value)):
            raise InputError(f"the value '{value}' {NEEDS_PERCEPTION}")
        return SkillOptions(policy, value, self.any_robot, perceives)

    def perceives(self, robot: RobotProfile) -> bool:
        return self.perception and bool(robot.camera.depth)

    def pick_policy(self, robot: RobotProfile, ground_truth: bool) -> PolicyChoice | None:
        """Return the policy of resolved options; None for a scripted pick. Raises InputError."""
        if self.policy == CLASSICAL and not ground_truth:
            raise InputError("the classical pick needs MuJoCo's true poses; choose 'detector'")
        if self.policy == DETECTOR and not self.perceives(robot):
            raise InputError(f"the pick 'detector' {NEEDS_PERCEPTION}; or name a policy")
        if self.policy in (CLASSICAL, DETECTOR):
            return None
        return self.policy_for(PICK_SERVER, self.policy, robot)

    def success_detector(self, robot: RobotProfile) -> "LearnedPolicy | None":
        """Load the pick policy if it has a success detector, and else return None."""
        is_cliport = kind_of(weights_path(self.policy)) == CLIPORT
        choice = None if is_cliport else self.pick_policy(robot, ground_truth=True)
        return choice.load() if isinstance(choice, PickCheckpoint) else None

    def policy_for(self, server: str, policy: str, robot: RobotProfile) -> PolicyChoice:
        """Resolve the policy that a skill or a goal names for a server. Raises InputError."""
        if server not in (PICK_SERVER, PLACE_SERVER):
            raise InputError(f"our server '{server}' runs no policy")
        choice = find_policy(policy, robot, self.any_robot)
        if isinstance(choice, PickCheckpoint | GraspCheckpoint) and server != PICK_SERVER:
            raise InputError(f"{policy} can only pick; '{server}' takes an RT-X or a served policy")
        if isinstance(choice, GraspCheckpoint) and not self.perceives(robot):
            raise InputError(f"the pick '{choice.label}' {NEEDS_PERCEPTION}")
        return choice

    def check(
        self, scene: Scene, robot: RobotProfile, ground_truth: bool, more: Iterable[Skill] = ()
    ) -> list[PolicyChoice]:
        """Raise InputError for any file that a node would refuse, and return the policies.

        `more` are skills beside the scene's, such as those of a tree.
        """
        if table_of(scene):
            read_cliport_config(weights_path(self.policy), self.required_robot(robot))
        default = None if table_of(scene) else self.pick_policy(robot, ground_truth)
        if self.value not in (RULE, DETECTOR):
            path, required = weights_path(self.value), self.required_robot(robot)
            _ = read_grasp_config(path, required) or read_config(path, "value", required)
        built_in = (
            s for s in (*_skills_of(scene), *more) if s.policy and s.server in BUILT_IN_SERVERS
        )
        return [
            *filter(None, [default]),
            *(self.policy_for(s.server, s.policy, robot) for s in built_in),
        ]

    def required_robot(self, robot: RobotProfile) -> RobotProfile | None:
        """Return the robot that a checkpoint must be trained for; None with `any_robot`."""
        return None if self.any_robot else robot

    def policy_label(self, skills: Iterable[Skill], robot: RobotProfile) -> str:
        """Return the policies of the picks among the skills, for result lines."""
        picks = (skill for skill in skills if skill.server == PICK_SERVER and skill.is_plain)
        named = {skill.policy or self.policy for skill in picks}
        labels = {
            name
            if name in (CLASSICAL, DETECTOR)
            else find_policy(name, robot, self.any_robot).label
            for name in named or [self.policy]
        }
        return ", ".join(sorted(labels))

    def _best_policy(self, scene: Scene, robot: RobotProfile) -> str:
        shipped = shipped_weights(PICK_POLICY)
        config = read_config(shipped, "policy", robot=None)
        is_simulated = not config.robot.differences(robot)
        if not (self.any_robot or is_simulated):
            return DETECTOR
        if any(item.mesh and not item.unlisted for item in scene.objects):
            # Only there has the grasp model been measured beside the sampler.
            is_proven = is_simulated and self.perceives(robot)
            return str(shipped_weights(GRASP)) if is_proven else DETECTOR
        texts = pick_skills(scene).values()
        untrained = [f"'{text}'" for text in texts if not config.knows(text)]
        if untrained:
            _log.info("The shipped policy has not learnt %s, so picks use perception", untrained[0])
        return str(shipped) if texts and not untrained else DETECTOR


def _is_grasp_model(choice: str) -> bool:
    return bool(read_grasp_config(file_and_dataset(choice)[0]))


def _skills_of(scene: Scene) -> Iterable[Skill]:
    return load_skills(scene.skills).skills.values()


def pick_skills(scene: Scene) -> dict[str, str]:
    """Return the text of the pick skill for each object name of the scene."""
    domain = Belief(scene).domain
    skills = domain.skill_set.skills.items()
    picks = {name for name, skill in skills if skill.server == PICK_SERVER and skill.is_plain}
    calls = (call for call in domain.calls if call.skill in picks and call.arguments)
    return dict(sorted((call.arguments[0], call.text) for call in calls))


def require_picks(scene: Scene) -> dict[str, str]:
    """Return `pick_skills`. Raises InputError if there are fewer than two."""
    if len(skills := pick_skills(scene)) < 2:
        raise InputError("the scene needs at least two kinds of object to pick up")
    return skills
