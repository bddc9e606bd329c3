"""The simulator and the skills' controllers as one robot for the decision loop, without ROS."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from saycan_planner.affordance.loading import load_value_source, value_label
from saycan_planner.affordance.sources import RobotView
from saycan_planner.affordance.steps import step_affordances, step_values
from saycan_planner.core.domain import Step
from saycan_planner.core.outcomes import NO_PLACE, Code, Observation, PerceptionQuery, SkillResult
from saycan_planner.core.scene import Scene
from saycan_planner.core.skills import NEXT_TO_SKILL, load_skills
from saycan_planner.perception.perceived import Perceive, Perceived
from saycan_planner.policies.pick.spaces import state_vector
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.head import Gaze, HeadMonitor
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.servers import our_servers
from saycan_planner.robot.signals import HEAD_CAMERA, Action, Controller, Pixels
from saycan_planner.robot.surfaces import place_at
from saycan_planner.sim.ground_truth import neighbours
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.skills.dispatch import Dispatcher, Host, SkillGoal
from saycan_planner.skills.options import SkillOptions
from saycan_planner.skills.scripted import SkillError

_TIMEOUT_S, _HEAD_TIMEOUT_S = 120.0, 8.0


class MujocoRobot:
    """A `Robot` that runs the ROS nodes' dispatcher and value function in one process.

    `query` says what to look for, as `Belief.perception_query` does. Raises InputError.
    """

    def __init__(
        self,
        scene: Scene,
        options: SkillOptions,
        seed: int = 0,
        query: Callable[[], PerceptionQuery] = PerceptionQuery,
    ) -> None:
        self.world, self._robot, self._query = MujocoWorld(scene, seed), simulated_robot(), query
        scene = self.world.scene
        options = options.resolved(scene, self._robot)
        self._perceive = perception_of(self.world) if options.perception else None
        host = Host(self.world.true_objects, self._perceive)
        self._servers = our_servers(self._robot, scene)
        self._dispatcher = Dispatcher(scene, self._robot, options, host, self._servers)
        self._source = load_value_source(options.value, self._robot, options.any_robot)
        self.models = {"policy": self._dispatcher.policy_label, "value": value_label(options.value)}

    def observe(self) -> Observation:
        view = view_of(self.world)
        seen = self._perceive(self._query()) if self._perceive else Perceived()
        return Observation(view.place, not view.holding, seen.sightings, seen.problem)

    def affordances(self, steps: Sequence[Step]) -> list[float]:
        world, view = self.world, view_of(self.world, self._perceive)

        def values(steps: Sequence[Step]) -> list[float]:
            return step_values(steps, world.scene, self._robot, view, self._source)

        return step_affordances(steps, world.scene, world.observe().base_pose, values)

    def execute(self, step: Step) -> SkillResult:
        if step.skill.server not in self._servers:
            server = step.skill.server_name
            return SkillResult(Code.INFEASIBLE, f"the robot has no controller '{server}'")
        return run_goal(self.world, self._dispatcher, SkillGoal.of(step), step.skill.timeout)

    def truth(self) -> dict[str, Any]:
        """Return the objects' true places, as `final` and `holding` of a result line.

        A robot that can put a thing next to another gets `neighbours` too.
        """
        line = self.world.truth()
        if NEXT_TO_SKILL in load_skills(self.world.scene.skills).skills:
            line["neighbours"] = neighbours(self.world.true_objects())
        return line

    def close(self) -> None:
        self.world.close()


def perception_of(world: MujocoWorld) -> Perceive:
    """Return what the perception node does, with the world's still camera and no true pose."""
    from saycan_planner.perception.perceiver import load_observer

    def turn_head(gaze: Gaze) -> None:
        monitor, deadline = HeadMonitor(gaze), world.time + _HEAD_TIMEOUT_S
        world.apply(Action(joints=gaze))
        while not monitor.has_settled(world.observe()) and world.time < deadline:
            world.step()

    senses = world.render_still, lambda: world.time, turn_head
    observer = load_observer(world.scene.as_believed(), world.robot, *senses)
    return lambda query: observer.perceive(world.observe(), query)


def view_of(world: MujocoWorld, perceive: Perceive | None = None) -> RobotView:
    """Return what a value source may know of the robot as it stands now."""
    now = world.observe()
    place = place_at(world.scene, now.base_pose, simulated_robot())
    sensors = cache(partial(image_and_state, world))
    return RobotView(place.name if place else NO_PLACE, now.gripper_holding, sensors, perceive)


def image_and_state(world: MujocoWorld) -> tuple[Pixels, Array]:
    """Return a learned model's only inputs: the head camera's image and the state vector."""
    now = world.observe(cameras=True)
    state = state_vector(now.end_effector, now.gripper_opening, now.gripper_holding)
    return now.cameras[HEAD_CAMERA].rgb, state


def run_goal(
    world: MujocoWorld, dispatcher: Dispatcher, goal: SkillGoal, timeout: float = _TIMEOUT_S
) -> SkillResult:
    """Carry a goal out as a skill server would."""
    try:
        controller = dispatcher.controller_for(goal)
    except SkillError as error:
        return error.result
    return run_controller(world, controller, timeout)


def run_controller(
    world: MujocoWorld, controller: Controller, timeout: float = _TIMEOUT_S, guarded: bool = True
) -> SkillResult:
    """Step both until the skill ends, and leave the robot halted. The timeout is in sim time.

    Unless `guarded`, collisions are not avoided: for recording or measuring a policy by itself.
    """
    deadline = world.time + timeout
    try:
        while world.time < deadline:
            now = world.observe(cameras=controller.wants_cameras)
            output = controller.step(now if guarded else replace(now, description=""))
            if isinstance(output, SkillResult):
                return output
            world.apply(output)
            world.step()
        return SkillResult(Code.TIMEOUT, f"still {controller.phase} after {timeout:g} s")
    finally:
        world.halt()
