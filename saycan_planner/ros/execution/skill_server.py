"""The `skill_server` node: serves one controller as the action `skills/<controller>`."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from geometry_msgs.msg import PoseStamped
from rclpy.action.server import ServerGoalHandle
from sensor_msgs.msg import Image

from saycan_planner import msg
from saycan_planner.action import ExecuteSkill
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import user_path
from saycan_planner.core.scene import Scene
from saycan_planner.core.skills import (
    NAVIGATE_SERVER,
    NEXT_TO_SKILL,
    PICK_SERVER,
    PLACE_SERVER,
    load_skills,
)
from saycan_planner.core.text import one_of
from saycan_planner.policies.choice import PolicyChoice, RemotePolicy
from saycan_planner.policies.protocols import Policy
from saycan_planner.robot.servers import OUR_SERVERS
from saycan_planner.robot.signals import TrueObject
from saycan_planner.robot.surfaces import pose_of
from saycan_planner.robot.tabletop import PICK_PLACE_SERVER
from saycan_planner.ros import names
from saycan_planner.ros.conversions.plans import evidence_from
from saycan_planner.ros.conversions.robot import seconds, true_objects_from
from saycan_planner.ros.drivers.nav2 import Nav2
from saycan_planner.ros.execution.control_loop import ControlLoop
from saycan_planner.ros.execution.served_policy import ServedPolicy
from saycan_planner.ros.node import SayCanNode, use_one_thread
from saycan_planner.ros.safety.gate_monitor import GateMonitor
from saycan_planner.ros.safety.goal_runner import GoalRunner
from saycan_planner.ros.safety.heartbeat import Heartbeat
from saycan_planner.ros.sensing.perception_client import PerceptionClient
from saycan_planner.ros.sensors import camera_topics
from saycan_planner.ros.serving import OneGoalServer, failure
from saycan_planner.skills.dispatch import Dispatcher, Host, SkillGoal
from saycan_planner.skills.navigate import ArrivalController
from saycan_planner.skills.options import CLASSICAL, SkillOptions
from saycan_planner.skills.scripted import SkillError

_PICKING = (PICK_SERVER, PICK_PLACE_SERVER)


class SkillServerNode(SayCanNode):
    def __init__(self) -> None:
        super().__init__("skill_server")
        kind = self.setting("controller", NAVIGATE_SERVER, f"One of {', '.join(OUR_SERVERS)}")
        self._kind, self._scene = (
            one_of(OUR_SERVERS, "controller", kind),
            self.believed_scene(),
        )
        wait_s = self.duration("wait_timeout", 10.0, "Wall seconds to wait for a sensor or server")
        self._default_timeout_s = self.duration(
            "skill_timeout", 120.0, "Seconds on the ROS clock for a goal that names no timeout"
        )
        self._canceled: Callable[[], bool] = lambda: False  # of the goal that is running
        self._served_policy = cache(
            lambda name: ServedPolicy(self, name, wait_s, lambda: self._canceled())
        )
        options = self._options()
        perceives = self._finds_objects() and options.perception
        host = Host(
            true_objects=self._true_objects if self.has_ground_truth else None,
            perceive=PerceptionClient(self, wait_s) if perceives else None,
            load_policy=self._load_policy,
            has_walls=self.is_staged(),
            real_time=True,
            attempt_log=self._attempt_log() if self._kind == PICK_SERVER else None,
        )
        if self._kind == PICK_PLACE_SERVER:
            use_one_thread()
        self._dispatcher = Dispatcher(self._scene, self.robot, options, host, [self._kind])
        pick = options.policy if self._kind in _PICKING else None
        if pick:
            self.announce(names.ACTIVE_POLICY, self._dispatcher.policy_label, "What picks run")
        self.follow_places(self._scene, self._on_scene)
        self._heartbeat, self._nav2 = Heartbeat(self), None
        if self._kind == NAVIGATE_SERVER and (base := self.robot.base).nav2:
            gate = GateMonitor(
                self, self.timeout("pause", "Wall seconds that the gate may be silent")
            )
            self._nav2 = Nav2(
                GoalRunner(self, self._heartbeat, gate, wait_s), base.nav2, base.map_frame
            )
        topics = self._extra_topics(pick)
        # A trip needs the camera only to stow an arm that another skill has left out.
        always, rarely = ({}, topics) if self._kind == NAVIGATE_SERVER else (topics, {})
        self._loop = ControlLoop(self, always, rarely, wait_s)
        worker = ThreadPoolExecutor(max_workers=1)
        action = names.skill_action(self._kind)
        self._server = OneGoalServer(self, ExecuteSkill, action, worker, self._execute)

    def stop(self) -> None:
        self._server.stop()

    def _options(self) -> SkillOptions:
        if self._kind in _PICKING:
            return self.skill_options()
        return self.declare_skill_options() if self._kind != NAVIGATE_SERVER else SkillOptions()

    def _finds_objects(self) -> bool:
        if self._kind == PLACE_SERVER:
            return NEXT_TO_SKILL in load_skills(self._scene.skills).skills
        return self._kind != NAVIGATE_SERVER

    def _attempt_log(self) -> Path | None:
        folder = self.setting("attempt_log", "", "A folder that gets a record of each pick").strip()
        return user_path(folder) if folder else None

    def _extra_topics(self, pick: str | None) -> dict[str, Any]:
        """Return the topics that this server's controllers read besides the robot's state."""
        camera = camera_topics(names.CAMERA, self.compressed_images())
        if pick == CLASSICAL:
            camera |= {names.TRUE_POSES: msg.ObjectPoses}
        if self.robot.camera.depth:
            return camera | {
                names.depth(names.CAMERA): Image,
                names.camera_pose(names.CAMERA): PoseStamped,
            }
        if self._kind == NAVIGATE_SERVER:
            return {}
        if pick:
            return camera
        skills = load_skills(self._scene.skills).skills.values()
        policies = [skill.policy for skill in skills if skill.server == PLACE_SERVER]
        if self._kind == PLACE_SERVER and policies and all(policies):
            return camera  # only the scripted place needs depth
        raise InputError(
            f"our '{self._kind}' needs the camera's 'depth' in the robot profile; "
            "or name a server of your own under 'servers'"
        )

    def _execute(self, goal: ServerGoalHandle, canceled: Callable[[], bool]) -> ExecuteSkill.Result:
        step, policy = goal.request.step, goal.request.policy
        timeout_s = seconds(goal.request.timeout) or self._default_timeout_s

        def on_phase(phase: str) -> None:
            goal.publish_feedback(ExecuteSkill.Feedback(phase=phase))

        self._canceled = canceled
        try:
            controller = self._dispatcher.controller_for(
                SkillGoal(
                    self._kind,
                    step.call.text,
                    step.object,
                    step.place,
                    policy,
                    step.call.is_particular,
                    next(map(evidence_from, step.evidence), None),
                    step.call.skill,
                    tuple(step.call.arguments),
                )
            )
        except SkillError as refusal:
            return failure(ExecuteSkill.Result, refusal.result.code, refusal.result.message)
        with self._heartbeat.working():
            result = self._loop.run(controller, timeout_s, canceled, on_phase)
            if self._nav2 and result.succeeded:
                place = self._scene.place(self._scene.place_name(step.place))
                loaded = self._loop.messages[names.GRIPPER_STATE].holding
                result = self._nav2.go_to(pose_of(place), timeout_s, canceled, on_phase)
                if result.succeeded:
                    arrival = ArrivalController(self._scene, self.robot, place.name, loaded)
                    result = self._loop.run(arrival, timeout_s, canceled, on_phase)
        return ExecuteSkill.Result(error_code=int(result.code), error_msg=result.message)

    def _load_policy(self, choice: PolicyChoice) -> Policy:
        if isinstance(choice, RemotePolicy):
            return self._served_policy(choice.service)
        use_one_thread()
        return choice.load()

    def _on_scene(self, scene: Scene) -> None:
        self._scene = self._dispatcher.scene = scene

    def _true_objects(self) -> list[TrueObject]:
        return true_objects_from(self._loop.messages[names.TRUE_POSES])
