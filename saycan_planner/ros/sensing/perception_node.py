"""The `perception` node: says what lies on the surface at which the robot stands."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace

from rclpy.callback_groups import ReentrantCallbackGroup

from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.core.scene import Scene
from saycan_planner.perception.observer import PlaceObserver
from saycan_planner.perception.perceived import Perceived
from saycan_planner.robot.head import Gaze
from saycan_planner.ros import names
from saycan_planner.ros.conversions.perception import perceived_message, query_from
from saycan_planner.ros.conversions.robot import seconds, state_from
from saycan_planner.ros.node import SayCanNode, now_s
from saycan_planner.ros.sensing.camera_topics import CameraTopics
from saycan_planner.ros.sensing.head_turner import HeadTurner
from saycan_planner.ros.sensing.still_frames import StillFrames
from saycan_planner.ros.sensors import STATE_TOPICS, RobotDescription, Sensors
from saycan_planner.ros.serving import in_worker
from saycan_planner.srv import Perceive


class PerceptionNode(SayCanNode):
    def __init__(self) -> None:
        super().__init__("perception")
        if not self.robot.camera.depth:
            raise InputError("perception needs the camera's 'depth' in the robot profile")
        self._scene = self.believed_scene()
        timeout_s = self.duration("wait_timeout", 10.0, "Wall seconds to wait for a sensor")
        self._max_age_s = self.max_sensor_age()
        camera = self.setting("perception_camera", names.CAMERA, "The namespace of its images")
        topics = CameraTopics.of(self, camera)
        read = {"camera": asdict(topics.remapped_by(self))}
        odometry = {"odometry": self.resolve_topic_name(names.ODOMETRY)}
        self.announce(names.ACTIVE_TOPICS, json.dumps(read | odometry), "For `saycan look`")
        self._state = Sensors(self, STATE_TOPICS, timeout_s)
        self._frames = StillFrames(self, topics, timeout_s)
        self._state_time, self._urdf = 0.0, RobotDescription(self)
        self._head = HeadTurner(self, self._state) if self.robot.head else None
        self._worker = ThreadPoolExecutor(max_workers=1)

    def start(self) -> None:
        """Load the model before creating the service, so that clients can wait for it."""
        from saycan_planner.perception.perceiver import load_observer, load_perceiver

        senses = lambda: self._frames.take(self._state_time), lambda: now_s(self), self._turn_head
        self._observer = observer = load_observer(self._scene, self.robot, *senses)
        if isinstance(observer, PlaceObserver):
            items = self._scene.objects
            load_perceiver().warm([t for item in items for t in observer.descriptions(item.name)])
        self.follow_places(self._scene, self._on_scene)
        group = ReentrantCallbackGroup()  # lets other callbacks run while the worker looks
        self.create_service(Perceive, names.PERCEIVE, self._on_request, callback_group=group)

    def _turn_head(self, gaze: Gaze) -> None:
        assert self._head
        self._state_time = self._head.turn(gaze)

    def _on_scene(self, scene: Scene) -> None:
        self._observer.scene = scene

    async def _on_request(
        self, request: Perceive.Request, _: Perceive.Response
    ) -> Perceive.Response:
        job = await in_worker(self._worker, self, lambda: self._perceive(request))
        try:
            perceived = job.result()
        except SayCanError as error:
            perceived = Perceived(problem=str(error))
        return perceived_message(perceived, request.with_points)

    def _perceive(self, request: Perceive.Request) -> Perceived:
        with self._state.listening():
            messages = self._state.read(dict.fromkeys(STATE_TOPICS, now_s(self) - self._max_age_s))
        assert messages
        self._state_time = seconds(messages[names.ODOMETRY].header.stamp)
        state = replace(state_from(messages, self._state_time, {}), description=self._urdf.text)
        return self._observer.perceive(state, query_from(request))
