"""The simulator and the skills' controllers as one robot for the decision loop, without ROS."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from saycan_planner.affordance.rules import distance_affordance, stand_in_value
from saycan_planner.affordance.sources import Pick, ValueSource, seen_values
from saycan_planner.core.domain import Step
from saycan_planner.core.outcomes import NO_PLACE, Code, Observation, SkillResult
from saycan_planner.core.scene import Scene
from saycan_planner.policies.choice import BoundPolicy
from saycan_planner.policies.pick.spaces import PickPolicy, Pixels, state_vector
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.profile import load_robot
from saycan_planner.robot.signals import HEAD_CAMERA, Controller
from saycan_planner.sim.layout import place_at, pose_of
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.skills.detected_pick import DetectedPickController, Finder
from saycan_planner.skills.navigate import NavigateController
from saycan_planner.skills.options import PICK_SERVER, PLACE_SERVER
from saycan_planner.skills.place import PlaceController
from saycan_planner.skills.policy_pick import PolicyPickController
from saycan_planner.skills.true_pose_pick import TruePosePickController
from saycan_planner.skills.visual import VisualController

Watcher = Callable[[MujocoWorld], None]


class MujocoRobot:
    """`on_tick` is called after every control period, for instance to record frames.

    Without a policy or a finder, picks read true poses. Without a value source, a rule rates them.
    `bound` has a policy for each `policy` that a skill names.
    """

    def __init__(
        self,
        scene: Scene,
        seed: int = 0,
        on_tick: Watcher | None = None,
        policy: PickPolicy | BoundPolicy | None = None,
        value: ValueSource | None = None,
        finder: Finder | None = None,
        bound: Mapping[str, PickPolicy | BoundPolicy | None] | None = None,
    ) -> None:
        self.world = MujocoWorld(scene, seed)
        self._on_tick, self._policy, self._value = on_tick, policy, value
        self._finder, self._bound = finder, bound or {}

    def observe(self) -> Observation:
        now = self.world.observe()
        place = place_at(self.world.scene, now.base_pose)
        return Observation(place.name if place else NO_PLACE, not now.gripper_holding)

    def affordances(self, steps: Sequence[Step]) -> list[float]:
        now, scene = self.world.observe(), self.world.scene
        here = place_at(scene, now.base_pose)
        sense = partial(sensed, self.world)
        seen = seen_values(self._value, steps, sense, load_robot()) if self._value else {}

        def affordance(step: Step) -> float:
            source = step.skill.affordance
            if source == "value":
                return stand_in_value(now.gripper_holding, bool(here and here.name == step.place))
            if source == "distance":
                goal = pose_of(scene.place(step.place)) if step.place else now.base_pose
                return distance_affordance(now.base_pose.distance_to(goal))
            return source

        return [seen[step] if step in seen else affordance(step) for step in steps]

    def execute(self, step: Step) -> SkillResult:
        scene, server = self.world.scene, step.skill.server
        own = self._bound.get(step.skill.policy)
        policy = own or (self._policy if server == PICK_SERVER else None)
        controller: Controller
        if isinstance(policy, BoundPolicy):
            if refusal := policy.refusal(step.call.text):
                return refusal
            picks = server == PICK_SERVER
            controller = VisualController(scene, step.call.text, policy, picks=picks)
        elif server == "navigate" and step.place:
            controller = NavigateController(scene, step.place)
        elif server == PICK_SERVER and step.object:
            pick, finder = Pick(step.call.text, step.object), None if own else self._finder
            controller = pick_controller(self.world, pick, policy, finder)
        elif server == PLACE_SERVER:
            controller = PlaceController(scene)
        else:
            message = f"the simulated robot has no controller '{server}' for this step"
            return SkillResult(Code.UNAVAILABLE, message)
        return run_controller(self.world, controller, step.skill.timeout, self._on_tick)

    def truth(self) -> dict[str, Any]:
        """Where everything really is, as the `final` and `holding` of a result line."""
        return self.world.truth()

    def close(self) -> None:
        self.world.close()


def sensed(world: MujocoWorld) -> tuple[Pixels, Array]:
    """All that a learned model is given."""
    now = world.observe(cameras=True)
    state = state_vector(now.end_effector, now.gripper_opening, now.gripper_holding)
    return now.cameras[HEAD_CAMERA].rgb, state


def pick_controller(
    world: MujocoWorld, pick: Pick, policy: PickPolicy | None, finder: Finder | None = None
) -> Controller:
    if finder:
        return DetectedPickController(world.scene.as_believed(), pick.object, finder)
    if policy:
        return PolicyPickController(world.scene, pick.skill, policy)
    return TruePosePickController(world.scene, pick.object, world.true_object_poses)


def run_controller(
    world: MujocoWorld,
    controller: Controller,
    timeout: float = 120.0,
    on_tick: Watcher | None = None,
) -> SkillResult:
    """Step both until the skill ends, and leave the robot halted. The timeout is in sim time."""
    deadline = world.time + timeout
    try:
        while world.time < deadline:
            output = controller.step(world.observe(cameras=controller.wants_cameras))
            if isinstance(output, SkillResult):
                return output
            world.apply(output)
            world.step()
            if on_tick:
                on_tick(world)
        return SkillResult(Code.TIMEOUT, f"still {controller.phase} after {timeout:g} s")
    finally:
        world.halt()
