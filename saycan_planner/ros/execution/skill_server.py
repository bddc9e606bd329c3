"""A skill server: one controller behind the action `skills/<controller>`."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from geometry_msgs.msg import PoseStamped
from rclpy.action.server import ServerGoalHandle
from sensor_msgs.msg import Image

from saycan_planner import msg
from saycan_planner.action import ExecuteSkill
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import SkillResult
from saycan_planner.core.skills import load_skills
from saycan_planner.core.text import one_of
from saycan_planner.policies.choice import BoundPolicy, service_of, unlearnt
from saycan_planner.robot.signals import Controller, ObjectPoses
from saycan_planner.ros import names
from saycan_planner.ros.bringup.graph import CONTROLLERS
from saycan_planner.ros.conversions.plans import known_place
from saycan_planner.ros.conversions.robot import object_poses_from, seconds
from saycan_planner.ros.drivers.nav2 import Nav2
from saycan_planner.ros.execution.control_loop import ControlLoop
from saycan_planner.ros.execution.served_policy import ServedPolicy
from saycan_planner.ros.node import LATCHED, SayCanNode, use_one_thread
from saycan_planner.ros.safety.gate_monitor import GateWatch
from saycan_planner.ros.safety.goal_runner import GoalRunner
from saycan_planner.ros.safety.heartbeat import Heartbeat
from saycan_planner.ros.sensors import camera_topics
from saycan_planner.ros.serving import OneGoalServer
from saycan_planner.sim.layout import pose_of
from saycan_planner.skills.detected_pick import DetectedPickController
from saycan_planner.skills.navigate import NavigateController, StowController
from saycan_planner.skills.options import open_any_policy, open_finder, pick_skills, settled_policy
from saycan_planner.skills.place import PlaceController
from saycan_planner.skills.policy_pick import PolicyPickController
from saycan_planner.skills.true_pose_pick import TruePosePickController
from saycan_planner.skills.visual import VisualController

if TYPE_CHECKING:
    from saycan_planner.policies.pick.policy import LearnedPolicy

    Policy = LearnedPolicy | BoundPolicy

NAVIGATE, PICK, PLACE = CONTROLLERS
_POLICIES_KEPT = 8


class SkillServerNode(SayCanNode):
    def __init__(self) -> None:
        super().__init__("skill_server")
        kind = self.setting("controller", NAVIGATE, f"One of {', '.join(CONTROLLERS)}")
        self._kind, self._scene = one_of(CONTROLLERS, "controller", kind), self.believed_scene()
        wait_s = self.duration("wait_timeout", 10.0, "Wall seconds to wait for a sensor or server")
        self._default_timeout_s = self.duration(
            "skill_timeout", 120.0, "Seconds on the ROS clock for a goal that names no timeout"
        )
        self._canceled: Callable[[], bool] = lambda: False  # of the goal that is running
        self._served = cache(
            lambda name: BoundPolicy(ServedPolicy(self, name, wait_s, lambda: self._canceled()))
        )
        self._other_policy = lru_cache(maxsize=_POLICIES_KEPT)(self._open_other_policy)
        self._policy = self._finder = self._nav2 = None
        self._any_robot = self._kind != NAVIGATE and self.unsettled_skill_options().any_robot
        if self._kind == PICK:
            options = self.skill_options(self._scene)
            self._policy, self._finder = self._open(options.policy), open_finder(options)
            self._picks = pick_skills(self._scene)
        # A bad file fails now, and a good one is not loaded while a robot waits.
        skills = load_skills(self._scene.skills).skills.values()
        self._bound = [skill.policy for skill in skills if skill.server == self._kind]
        for policy in filter(None, self._bound):
            self._other_policy(policy)
        self._believed: dict[str, list[str]] = {}
        if self._finder:
            self.create_subscription(msg.Whereabouts, names.WHEREABOUTS, self._on_belief, LATCHED)
        self._heartbeat = Heartbeat(self)
        if self._kind == NAVIGATE and (base := self.robot.base).nav2:
            gate = GateWatch(
                self, self.timeout("pause", "Wall seconds that the gate may be silent")
            )
            self._nav2 = Nav2(
                GoalRunner(self, self._heartbeat, gate, wait_s), base.nav2, base.map_frame
            )
        self._loop = ControlLoop(self, self._other_inputs(), wait_s)
        worker = ThreadPoolExecutor(max_workers=1)
        action = names.skill_action(self._kind)
        self._server = OneGoalServer(self, ExecuteSkill, action, worker, self._execute)

    def _other_inputs(self) -> dict[str, Any]:
        camera = camera_topics(names.CAMERA, self.compressed_images())
        if self._kind == PLACE and self._bound and all(self._bound) and not self.robot.camera.depth:
            return camera  # only the classical place needs depth
        if self._kind == PLACE or self._finder:
            if not self.robot.camera.depth:
                raise InputError(
                    f"our '{self._kind}' needs the camera's 'depth' in the robot profile; "
                    "or name a server of your own under 'servers'"
                )
            return camera | {
                names.depth(names.CAMERA): Image,
                names.camera_pose(names.CAMERA): PoseStamped,
            }
        if self._kind == PICK:  # the classical pick is the only reader of ground truth
            return camera if self._policy else camera | {names.TRUE_POSES: msg.ObjectPoses}
        return {}

    def stop(self) -> None:
        self._server.stop()

    def _execute(self, goal: ServerGoalHandle, canceled: Callable[[], bool]) -> ExecuteSkill.Result:
        step, timeout_s = (
            goal.request.step,
            seconds(goal.request.timeout) or self._default_timeout_s,
        )

        def on_phase(phase: str) -> None:
            goal.publish_feedback(ExecuteSkill.Feedback(phase=phase))

        self._canceled = canceled
        policy = self._other_policy(goal.request.policy) if goal.request.policy else self._policy
        controller = self._controller_for(step, policy)
        if isinstance(controller, SkillResult):
            result = controller
        else:
            with self._heartbeat.working():
                result = self._loop.run(controller, timeout_s, canceled, on_phase)
                if self._nav2 and result.succeeded:
                    pose = pose_of(self._scene.place(known_place(step.place, self._scene)))
                    result = self._nav2.go_to(pose, timeout_s, canceled, on_phase)
        return ExecuteSkill.Result(error_code=int(result.code), error_msg=result.message)

    def _open_other_policy(self, policy: str) -> "Policy | None":
        profile = self.robot if self.has_profile else None
        return self._open(settled_policy(policy, self._kind, self._any_robot, profile))

    def _open(self, settled: str) -> "Policy | None":
        if service := service_of(settled):
            return self._served(service)
        if policy := open_any_policy(settled):
            use_one_thread()
        return policy

    def _controller_for(self, step: msg.Step, policy: "Policy | None") -> Controller | SkillResult:
        """Or else the refusal."""
        scene, robot = self._scene, self.robot
        # A made-up pose would send a real robot to a made-up spot.
        if unposed := [place.name for place in scene.places if place.pose is None]:
            raise InputError(f"the place '{unposed[0]}' has no pose in the scene")
        if self._kind == NAVIGATE:
            place = known_place(step.place, scene)
            if self._nav2:
                return StowController(scene, robot)
            return NavigateController(scene, place, robot, walled=self.is_staged())
        if isinstance(policy, BoundPolicy):
            if not (text := step.call.text):
                raise InputError("the step has no text for the policy")
            return policy.refusal(text) or VisualController(
                scene, text, policy, robot, picks=self._kind == PICK, live=True
            )
        if self._kind == PLACE:
            if not robot.camera.depth:
                raise InputError("without the camera's 'depth', our 'place' needs a policy")
            return PlaceController(scene, robot)
        if not step.object:
            raise InputError("the step names no object")
        if self._finder and not policy:
            return DetectedPickController(scene, step.object, self._finder, robot, self._believed)
        if not policy:
            return TruePosePickController(scene, step.object, self._true_poses)
        skill = self._picks.get(step.object) or step.call.text
        # A name that came with a sighting was not checked at start, and might fetch a lookalike.
        unchecked = step.object not in self._picks or policy is not self._policy
        if unchecked and not policy.network.config.knows(skill):
            return unlearnt(f"pick up the {step.object}")
        return PolicyPickController(scene, skill, policy, robot)

    def _on_belief(self, belief: msg.Whereabouts) -> None:
        self._believed = {each.place: [*each.objects] for each in belief.places}

    def _true_poses(self) -> ObjectPoses:
        return object_poses_from(self._loop.messages[names.TRUE_POSES])
