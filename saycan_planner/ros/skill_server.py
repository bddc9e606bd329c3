"""A skill server: one controller behind the action `skills/<controller>`."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from geometry_msgs.msg import WrenchStamped
from rclpy.action.server import ServerGoalHandle
from sensor_msgs.msg import Image

from saycan_planner import msg
from saycan_planner.action import ExecuteSkill
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code, SkillResult
from saycan_planner.core.text import suggestion
from saycan_planner.policies.choice import open_policy, pick_skills
from saycan_planner.policies.navigate import NavigateController
from saycan_planner.policies.pick import TruePosePickController
from saycan_planner.policies.place import PlaceController
from saycan_planner.policies.policy_pick import PolicyPickController
from saycan_planner.policies.signals import (
    CONTROL_PERIOD_S,
    HEAD_CAMERA,
    Action,
    CameraFrame,
    Controller,
    ObjectPoses,
    RobotObservation,
)
from saycan_planner.ros import names
from saycan_planner.ros.calls import wait_for
from saycan_planner.ros.graph import CONTROLLERS
from saycan_planner.ros.image_messages import depth_from, intrinsics_from, rgb_from
from saycan_planner.ros.node import QUEUED, SayCanNode, now_s, use_one_thread
from saycan_planner.ros.plan_messages import known_place
from saycan_planner.ros.robot_messages import (
    command_message,
    header_at,
    object_poses_from,
    seconds,
    state_from,
)
from saycan_planner.ros.sensors import STATE_TOPICS, Sensors, camera_topics
from saycan_planner.ros.serving import OneGoalServer
from saycan_planner.sim.layout import staged

NAVIGATE, PICK, PLACE = CONTROLLERS
_STATE = STATE_TOPICS | {names.END_EFFECTOR_WRENCH: WrenchStamped}
STAMP_JITTER_S = 0.005


class SkillServerNode(SayCanNode):
    def __init__(self) -> None:
        super().__init__("skill_server")
        self._kind = self.setting("controller", NAVIGATE, f"One of {', '.join(CONTROLLERS)}")
        if self._kind not in CONTROLLERS:
            hint = suggestion(self._kind, CONTROLLERS)
            raise InputError(f"unknown controller '{self._kind}'{hint}")
        self._scene = self.believed_scene()
        self._wait_s = self.positive(
            "wait_timeout", 10.0, "Wall seconds to wait for a sensor or the command gate"
        )
        self._max_age_s = self.positive(
            "max_sensor_age", 2.0, "Seconds on the ROS clock after which a message is too old"
        )
        self._default_timeout_s = self.positive(
            "skill_timeout", 120.0, "Seconds on the ROS clock for a goal that names no timeout"
        )
        self._policy = open_policy(self.skill_options(self._scene)) if self._kind == PICK else None
        if self._policy:
            self._picks = pick_skills(self._scene)
            use_one_thread()
        self._compressed = self.takes_compressed_images()
        self._others = self._other_inputs()
        self._sensors = Sensors(self, _STATE | self._others, self._wait_s)
        self._messages: dict[str, Any] = {}
        self._commands = self.create_publisher(msg.RobotCommand, names.COMMAND, QUEUED)
        worker = ThreadPoolExecutor(max_workers=1)
        action = names.skill_action(self._kind)
        self._server = OneGoalServer(self, ExecuteSkill, action, worker, self._execute)

    def _other_inputs(self) -> dict[str, Any]:
        camera = camera_topics(names.CAMERA, self._compressed)
        if self._kind == PLACE:
            return camera | {names.depth(names.CAMERA): Image}
        if self._kind == PICK:  # the classical pick is the only reader of ground truth
            return camera if self._policy else {names.TRUE_POSES: msg.ObjectPoses}
        return {}

    def stop(self) -> None:
        self._server.stop()

    def _execute(self, goal: ServerGoalHandle, canceled: Callable[[], bool]) -> ExecuteSkill.Result:
        if not (controller := self._controller_for(goal.request.step)):
            message = f"the policy has not learnt to pick up the {goal.request.step.object}"
            return ExecuteSkill.Result(error_code=int(Code.INFEASIBLE), error_msg=message)
        gate = f"the command gate on {self._commands.topic_name}"
        wait_for(gate, lambda: canceled() or self._commands.get_subscription_count(), self._wait_s)
        try:
            with self._sensors.listening():
                result = self._drive(controller, goal, canceled)
        finally:
            self._commands.publish(msg.RobotCommand(header=header_at(now_s(self)), halt=True))
        return ExecuteSkill.Result(error_code=int(result.code), error_msg=result.message)

    def _controller_for(self, step: msg.Step) -> Controller | None:
        # A made-up pose would send a real robot to a made-up spot.
        if unposed := [place.name for place in self._scene.places if place.pose is None]:
            raise InputError(f"the place '{unposed[0]}' has no pose in the scene")
        scene = staged(self._scene.model_copy(update={"objects": ()}))  # they need only the room
        if self._kind == NAVIGATE:
            return NavigateController(scene, known_place(step.place, scene))
        if self._kind == PLACE:
            return PlaceController(scene)
        if not step.object:
            raise InputError("the step names no object")
        if not self._policy:
            return TruePosePickController(scene, step.object, self._true_poses)
        skill = self._picks.get(step.object) or step.call.text
        # A name that came with a sighting was not checked at start, and might fetch a lookalike.
        if step.object not in self._picks and not self._policy.network.config.knows(skill):
            return None
        return PolicyPickController(scene, skill, self._policy)

    def _true_poses(self) -> ObjectPoses:
        return object_poses_from(self._messages[names.TRUE_POSES])

    def _drive(
        self, controller: Controller, goal: ServerGoalHandle, canceled: Callable[[], bool]
    ) -> SkillResult:
        """Paced by the stamps of the robot's state, so it keeps step with a fast simulator."""
        timeout_s = seconds(goal.request.timeout) or self._default_timeout_s
        due, started = now_s(self) - self._max_age_s, None
        command, phase = Action(), None
        while state := self._next_state(due, controller.wants_cameras, canceled):
            started = state.time if started is None else started
            if state.time - started > timeout_s:
                return SkillResult(Code.TIMEOUT, f"not finished after {timeout_s:g} s")
            answer = controller.step(state)
            if isinstance(answer, SkillResult):
                return answer
            command = _carried_over(command, answer)
            self._commands.publish(command_message(command, state.time))
            if controller.phase != phase:
                phase = controller.phase
                goal.publish_feedback(ExecuteSkill.Feedback(phase=phase))
            due = state.time + CONTROL_PERIOD_S - STAMP_JITTER_S
        return SkillResult(Code.CANCELED, "the skill was canceled")

    def _next_state(
        self, due: float, with_camera: bool, canceled: Callable[[], bool]
    ) -> RobotObservation | None:
        others = dict.fromkeys(self._others, now_s(self) - self._max_age_s)
        messages = self._sensors.read(dict.fromkeys(_STATE, due) | others, canceled)
        if messages is None:
            return None
        self._messages = messages
        time_s = min(seconds(messages[topic].header.stamp) for topic in _STATE)
        return state_from(messages, time_s, {HEAD_CAMERA: self._frame()} if with_camera else {})

    def _frame(self) -> CameraFrame:
        image = self._messages[names.image(names.CAMERA, self._compressed)]
        depth = self._messages.get(names.depth(names.CAMERA))
        return CameraFrame(
            min(seconds(message.header.stamp) for message in (image, depth) if message),
            rgb_from(image),
            intrinsics_from(self._messages[names.camera_info(names.CAMERA)]),
            depth_from(depth) if depth else None,
        )


def _carried_over(last: Action, new: Action) -> Action:
    """Every command is whole, so that the robot carries on after the watchdog has stopped it."""
    arm = new if new.end_effector or new.joints else last
    gripper = last.gripper if new.gripper is None else new.gripper
    return Action(new.base or last.base, arm.end_effector, arm.joints, gripper)
