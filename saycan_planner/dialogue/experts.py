"""Who answers before the human: the robot, the site's experts, and common sense."""

from collections.abc import Sequence
from dataclasses import dataclass

from saycan_planner.core.handbook import Expert, handbook_of, load_handbook
from saycan_planner.core.scene import Scene
from saycan_planner.core.skills import SkillSet
from saycan_planner.dialogue.options import AUTO, NO_EXPERTS
from saycan_planner.dialogue.situation import skill_texts
from saycan_planner.robot.profile import RobotProfile

ROBOT_EXPERT, COMMON_SENSE = "robot", "commonsense"
EVERYDAY_KNOWLEDGE = "What any adult knows from everyday life, and nothing about this user or site."
USUAL_ATTEMPTS = 3


@dataclass(frozen=True)
class Panel:
    choice: str  # auto for the scene's handbook, none, or a handbook
    robot: RobotProfile
    attempts: int = USUAL_ATTEMPTS

    def experts(self, scene: Scene, skill_set: SkillSet) -> tuple[Expert, ...]:
        """In cascade order. A handbook may move the two built-in ones, and add to them."""
        choice = self.choice.strip()
        if choice.lower() == NO_EXPERTS:
            return ()
        book = handbook_of(scene) if choice.lower() == AUTO else load_handbook(choice)
        listed = {expert.name: expert.knowledge for expert in book.experts}
        built_in = {
            ROBOT_EXPERT: " ".join(robot_facts(self.robot, skill_set, self.attempts)),
            COMMON_SENSE: EVERYDAY_KNOWLEDGE,
        }
        order = [ROBOT_EXPERT] * (ROBOT_EXPERT not in listed) + [*(listed | {COMMON_SENSE: ""})]
        known = {name: f"{built_in.get(name, '')} {listed.get(name, '')}".strip() for name in order}
        return tuple(Expert.model_construct(name=n, knowledge=k) for n, k in known.items() if k)


def robot_facts(robot: RobotProfile, skill_set: SkillSet, attempts: int) -> Sequence[str]:
    driving = f"It drives at up to {robot.base.max_speed:g} m/s"
    return [
        f"The robot is {(skill_set.robot or robot.name).rstrip('.')}.",
        f"Its skills: {', '.join(skill_texts(skill_set))}.",
        "It has no other skill.",
        f"{driving if skill_set.is_mobile else 'It stays in one place'}.",
        "It has one arm and holds one thing at a time.",
        f"The arm reaches {robot.arm.reach:g} m.",
        f"The gripper opens to {robot.gripper.max_opening * 100:g} cm.",
        f"It has a {'depth ' * bool(robot.camera.depth)}camera.",
        "It checks that an object is there before it grasps it, and checks each action afterwards.",
        f"It makes {attempts} attempts at an action, and then calls staff.",
    ]
