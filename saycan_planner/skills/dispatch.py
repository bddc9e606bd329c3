"""Choose the controller for a step. Shared by skill servers and simulators."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from saycan_planner.affordance.options import DETECTOR
from saycan_planner.core.domain import Step
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import Scene
from saycan_planner.core.skills import (
    BUILT_IN_SERVERS,
    NAVIGATE_SERVER,
    PICK_SERVER,
    PLACE_SERVER,
    load_skills,
)
from saycan_planner.policies.choice import PolicyChoice
from saycan_planner.policies.protocols import Policy, TrainedPickPolicy, VisualPolicy, not_learnt
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.signals import Controller, TrueObject
from saycan_planner.skills.detected_pick import DetectedPickController, ObjectMatcher
from saycan_planner.skills.navigate import NavigateController, StowController
from saycan_planner.skills.options import SkillOptions, pick_skills
from saycan_planner.skills.place import PlaceController
from saycan_planner.skills.policy_pick import PolicyPickController
from saycan_planner.skills.scripted import SkillError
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

    @classmethod
    def of(cls, step: Step) -> "SkillGoal":
        call, skill = step.call, step.skill
        names = step.object or "", step.place or ""
        return cls(skill.server, call.text, *names, skill.policy, call.is_particular)


@dataclass(frozen=True)
class Host:
    """What the program that runs the controllers provides: a ROS node or a simulator."""

    # MuJoCo's ground truth, which only the classical pick reads. Other robots have none.
    true_objects: Callable[[], Sequence[TrueObject]] | None = None
    # The planner's belief: the names of the objects at each place. If empty, the scene is used.
    believed: Callable[[], Mapping[str, Sequence[str]]] = dict
    load_policy: Callable[[PolicyChoice], Policy] = lambda choice: choice.load()
    has_walls: bool = True  # whether the room has the walls of a staged scene
    real_time: bool = False  # whether the robot keeps moving while a policy computes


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
        """`options` must come from `SkillOptions.resolved` if `servers` includes the pick."""
        self._scene, self._robot, self._options = scene.as_believed(), robot, options
        self._host, self._servers = host, servers
        self._named_policy = lru_cache(maxsize=_POLICY_CACHE_SIZE)(self._load)
        self._pick_policy: Policy | None = None
        self._matcher: ObjectMatcher | None = None
        if PICK_SERVER in servers:
            self._load_pick()
        self._skills = [s for s in load_skills(scene.skills).skills.values() if s.server in servers]
        for skill in self._skills:
            if skill.policy:
                self._named_policy(skill.server, skill.policy)

    @property
    def policy_label(self) -> str:
        """Which policy the picks run, for result lines."""
        return self._options.policy_label(self._skills, self._robot)

    def controller_for(self, goal: SkillGoal) -> Controller:
        """Return a new controller for the goal.

        Raises InputError for a malformed goal, and SkillError for one that cannot succeed.
        """
        if goal.server not in self._servers:
            raise SkillError(Code.UNAVAILABLE, f"the robot has no controller '{goal.server}'")
        policy = self._named_policy(goal.server, goal.policy) if goal.policy else None
        # Generated poses are for simulators; they would send a real robot to an arbitrary spot.
        if unposed := [place.name for place in self._scene.places if place.pose is None]:
            raise InputError(f"the place '{unposed[0]}' has no pose in the scene")
        if goal.server == NAVIGATE_SERVER:
            return self._navigate(goal)
        if goal.server == PICK_SERVER:
            if goal.is_particular:
                reason = f"the robot cannot tell this {goal.object} from another one beside it"
                raise SkillError(Code.INFEASIBLE, reason)
            policy = policy or self._pick_policy
        if isinstance(policy, VisualPolicy):
            if not goal.text:
                raise InputError("the step has no text for the policy")
            if not policy.knows(goal.text):
                raise _not_learnt(goal.text)
            picks, live = goal.server == PICK_SERVER, self._host.real_time
            return VisualController(
                self._scene, self._robot, goal.text, policy, picks=picks, live=live
            )
        return self._place() if goal.server == PLACE_SERVER else self._pick(goal, policy)

    def _navigate(self, goal: SkillGoal) -> Controller:
        place = self._scene.place_name(goal.place)
        if self._robot.base.nav2:  # Nav2 drives once the arm is stowed
            return StowController(self._scene, self._robot)
        return NavigateController(self._scene, self._robot, place, self._host.has_walls)

    def _place(self) -> Controller:
        if not self._robot.camera.depth:
            raise InputError("without the camera's 'depth', our 'place' needs a policy")
        return PlaceController(self._scene, self._robot)

    def _pick(self, goal: SkillGoal, policy: TrainedPickPolicy | None) -> Controller:
        scene, robot, name = self._scene, self._robot, goal.object
        if not name:
            raise InputError("the step names no object")
        if policy:
            text = self._pick_texts.get(name) or goal.text
            # The default policy was chosen for the scene's objects. Given another name, such as
            # one from a sighting, it might fetch a lookalike.
            is_default_for_object = name in self._pick_texts and policy is self._pick_policy
            if not (is_default_for_object or policy.knows(text)):
                raise _not_learnt(f"pick up the {name}")
            return PolicyPickController(scene, robot, text, policy)
        if self._matcher:
            return DetectedPickController(scene, robot, name, self._matcher, self._host.believed())
        assert self._host.true_objects
        return TruePosePickController(scene, robot, name, self._host.true_objects)

    def _load_pick(self) -> None:
        self._pick_texts = pick_skills(self._scene)
        if choice := self._options.pick_policy(self._robot, bool(self._host.true_objects)):
            self._pick_policy = self._host.load_policy(choice)
        elif self._options.policy == DETECTOR:
            from saycan_planner.perception.detector import load_detector

            self._matcher = load_detector()

    def _load(self, server: str, policy: str) -> Policy:
        return self._host.load_policy(self._options.policy_for(server, policy, self._robot))


def _not_learnt(instruction: str) -> SkillError:
    result = not_learnt(instruction)
    return SkillError(result.code, result.message)
