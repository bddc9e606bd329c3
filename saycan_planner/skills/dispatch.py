"""Choose the controller for a step. Shared by skill servers and simulators."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

from saycan_planner.core.domain import Step
from saycan_planner.core.errors import InputError
from saycan_planner.core.evidence import Evidence
from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import Scene
from saycan_planner.core.skills import (
    BUILT_IN_SERVERS,
    NAVIGATE_SERVER,
    NEXT_TO_SKILL,
    PICK_SERVER,
    PLACE_SERVER,
    load_skills,
)
from saycan_planner.perception.perceived import Perceive
from saycan_planner.policies.choice import PolicyChoice
from saycan_planner.policies.protocols import (
    GraspPolicy,
    Policy,
    TrainedPickPolicy,
    VisualPolicy,
    not_learnt,
)
from saycan_planner.policies.shipped import weights_label, weights_path
from saycan_planner.robot.drawers import DRAWER_SERVER
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.signals import Controller, TrueObject
from saycan_planner.robot.tabletop import PICK_PLACE_SERVER
from saycan_planner.skills.attempt_log import LoggedPick
from saycan_planner.skills.detected_pick import DetectedPickController
from saycan_planner.skills.drawers.dispatch import DrawerDispatcher, DrawerGoal
from saycan_planner.skills.learned_pick import LearnedPickController
from saycan_planner.skills.locating import locate
from saycan_planner.skills.navigate import NavigateController, StowController
from saycan_planner.skills.next_to import NextToController
from saycan_planner.skills.options import CLASSICAL, NEEDS_PERCEPTION, SkillOptions, pick_skills
from saycan_planner.skills.pick import PickController
from saycan_planner.skills.pick_place import PickPlaceController
from saycan_planner.skills.place import PlaceController
from saycan_planner.skills.policy_pick import PolicyPickController
from saycan_planner.skills.scripted import SkillError
from saycan_planner.skills.target import Locate
from saycan_planner.skills.true_pose_pick import TruePosePickController
from saycan_planner.skills.visual import VisualController

_POLICY_CACHE_SIZE = 8


@dataclass(frozen=True)
class SkillGoal:
    """The fields of an `ExecuteSkill` goal. Those that do not apply are empty."""

    server: str
    text: str = ""
    object: str = ""
    place: str = ""
    policy: str = ""  # in place of the server's own controller
    is_particular: bool = False  # no namesake of the object will do
    evidence: Evidence | None = None  # of the object
    skill: str = ""  # its key in the skill file
    arguments: tuple[str, ...] = ()

    @classmethod
    def of(cls, step: Step) -> "SkillGoal":
        call, skill = step.call, step.skill
        names = skill.server, call.text, step.object or "", step.place or "", skill.policy
        return cls(*names, call.is_particular, step.evidence, call.skill, call.arguments)


@dataclass(frozen=True)
class Host:
    """What the program that runs the controllers provides: a ROS node or a simulator."""

    # MuJoCo's ground truth, which only the classical pick reads. Other robots have none.
    true_objects: Callable[[], Sequence[TrueObject]] | None = None
    perceive: Perceive | None = None  # by which every pick is checked
    load_policy: Callable[[PolicyChoice], Policy] = lambda choice: choice.load()
    has_walls: bool = True  # whether the room has the walls of a staged scene
    real_time: bool = False  # whether the robot keeps moving while a policy computes
    attempt_log: Path | None = None  # the folder that gets a record of each pick


class Dispatcher:
    """Creates a controller for each goal of `servers`.

    It loads all their models at the start, so that no skill waits for one. Raises InputError.
    """

    def __init__(
        self,
        scene: Scene,
        robot: RobotProfile,
        options: SkillOptions,
        host: Host,
        servers: Collection[str] = BUILT_IN_SERVERS,
    ) -> None:
        """`options` must come from `SkillOptions.resolved` if any of `servers` picks."""
        self.scene, self._robot, self._options = scene.as_believed(), robot, options
        self._host, self._servers = host, servers
        self._named_policy = lru_cache(maxsize=_POLICY_CACHE_SIZE)(self._load)
        self._pick_policy: Policy | None = None
        if PICK_SERVER in servers:
            self._load_pick()
        skill_set = load_skills(scene.skills)
        if DRAWER_SERVER in servers:
            self._drawers = DrawerDispatcher(skill_set, robot, options.any_robot)
        if PICK_PLACE_SERVER in servers:
            from saycan_planner.policies.cliport.policy import load_cliport

            self._cliport = load_cliport(
                weights_path(options.policy), options.required_robot(robot)
            )
        usual = {*servers} & {*BUILT_IN_SERVERS}
        self._skills = [s for s in skill_set.skills.values() if s.server in usual]
        for skill in self._skills:
            if skill.policy:
                self._named_policy(skill.server, skill.policy)

    @property
    def policy_label(self) -> str:
        """Which policy the picks run, for result lines."""
        if PICK_PLACE_SERVER in self._servers:
            return weights_label(weights_path(self._options.policy))
        return self._options.policy_label(self._skills, self._robot)

    def controller_for(self, goal: SkillGoal) -> Controller:
        """Return a new controller for the goal.

        Raises InputError for a malformed goal, and SkillError for one that cannot succeed.
        """
        if goal.server not in self._servers:
            raise SkillError(Code.UNAVAILABLE, f"the robot has no controller '{goal.server}'")
        is_named = goal.policy and goal.server != DRAWER_SERVER
        policy = self._named_policy(goal.server, goal.policy) if is_named else None
        # Generated poses are for simulators; they would send a real robot to an arbitrary spot.
        if unposed := [place.name for place in self.scene.places if place.pose is None]:
            raise InputError(f"the place '{unposed[0]}' has no pose in the scene")
        if goal.server == NAVIGATE_SERVER:
            return self._navigate(goal)
        if goal.server == DRAWER_SERVER:
            return self._use_drawer(goal)
        if goal.server == PICK_PLACE_SERVER:
            return self._pick_and_place(goal)
        if goal.server == PICK_SERVER:
            has_spot = self._host.perceive and goal.evidence and goal.evidence.position
            if goal.is_particular and not has_spot:
                reason = f"the robot cannot tell this {goal.object} from another one beside it"
                raise SkillError(Code.INFEASIBLE, reason)
            policy = policy or self._pick_policy
        if isinstance(policy, VisualPolicy):
            if not goal.text:
                raise InputError("the step has no text for the policy")
            if not policy.knows(goal.text):
                raise _not_learnt(goal.text)
            picks, live = goal.server == PICK_SERVER, self._host.real_time
            find = self._locator(goal) if picks else None
            return VisualController(
                self.scene, self._robot, goal.text, policy, picks=picks, live=live, locate=find
            )
        if goal.server == PLACE_SERVER:
            return self._place(goal)
        pick, folder = self._pick(goal, policy), self._host.attempt_log
        return LoggedPick(pick, goal.object, folder) if folder else pick

    def _navigate(self, goal: SkillGoal) -> Controller:
        place = self.scene.place_name(goal.place)
        if self._robot.base.nav2:  # Nav2 drives once the arm is stowed
            return StowController(self.scene, self._robot)
        return NavigateController(self.scene, self._robot, place, self._host.has_walls)

    def _place(self, goal: SkillGoal) -> Controller:
        if not self._robot.camera.depth:
            raise InputError("without the camera's 'depth', our 'place' needs a policy")
        size = (goal.evidence or Evidence()).size
        if goal.skill != NEXT_TO_SKILL:
            return PlaceController(self.scene, self._robot, size)
        if len(goal.arguments) != 2:
            raise InputError("the step does not name two objects")
        if not (find := self._locator(SkillGoal(goal.server, object=goal.arguments[-1]))):
            raise SkillError(Code.INFEASIBLE, f"putting it next to a thing {NEEDS_PERCEPTION}")
        return NextToController(self.scene, self._robot, size, goal.arguments[-1], find)

    def _use_drawer(self, goal: SkillGoal) -> Controller:
        size = (goal.evidence or Evidence()).size
        wanted = DrawerGoal(goal.skill, goal.place, goal.object, size, goal.policy)
        return self._drawers.controller_for(wanted, self.scene, partial(self._locator, goal))

    def _pick_and_place(self, goal: SkillGoal) -> Controller:
        places = [name for name in goal.arguments if name != goal.object]
        if not (goal.object and len(places) == 1):
            raise InputError("the step does not name one object and one place")
        assert self._host.perceive
        names = goal.object, self.scene.place_name(places[0])
        return PickPlaceController(
            self.scene, self._robot, *names, self._cliport, self._host.perceive
        )

    def _pick(
        self, goal: SkillGoal, policy: TrainedPickPolicy | GraspPolicy | None
    ) -> PickController:
        scene, robot, name = self.scene, self._robot, goal.object
        if not name:
            raise InputError("the step names no object")
        find = self._locator(goal)
        if isinstance(policy, GraspPolicy):
            if not find:
                raise InputError(f"a grasp model {NEEDS_PERCEPTION}")
            return LearnedPickController(scene, robot, name, find, policy)
        if policy and self._has_learnt(policy, goal):
            text = self._pick_texts.get(name) or goal.text
            return PolicyPickController(scene, robot, text, policy, find)
        if self._options.policy == CLASSICAL and not policy:
            assert self._host.true_objects
            return TruePosePickController(scene, robot, name, self._host.true_objects)
        if not find or goal.policy:
            raise _not_learnt(f"pick up the {name}")
        return DetectedPickController(scene, robot, name, find)

    def _has_learnt(self, policy: TrainedPickPolicy, goal: SkillGoal) -> bool:
        """The default policy was chosen for the scene's objects, and not for what a camera adds."""
        if policy is self._pick_policy and goal.evidence and goal.evidence.is_guess:
            return False
        is_listed = goal.object in self._pick_texts
        text = self._pick_texts.get(goal.object) or goal.text
        return (is_listed and policy is self._pick_policy) or policy.knows(text)

    def _locator(self, goal: SkillGoal, scene: Scene | None = None) -> Locate | None:
        if not (self._host.perceive and goal.object):
            return None
        wanted = goal.object, goal.evidence, goal.is_particular
        return partial(locate, self._host.perceive, scene or self.scene, *wanted)

    def _load_pick(self) -> None:
        self._pick_texts = pick_skills(self.scene)
        if choice := self._options.pick_policy(self._robot, bool(self._host.true_objects)):
            self._pick_policy = self._host.load_policy(choice)

    def _load(self, server: str, policy: str) -> Policy:
        return self._host.load_policy(self._options.policy_for(server, policy, self._robot))


def _not_learnt(instruction: str) -> SkillError:
    result = not_learnt(instruction)
    return SkillError(result.code, result.message)
