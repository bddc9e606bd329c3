"""The `value_function` node: how likely each step is to succeed, by its skill's `affordance`."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from rclpy.callback_groups import ReentrantCallbackGroup

from saycan_planner import msg
from saycan_planner.affordance.rules import distance_affordance, stand_in_value
from saycan_planner.affordance.sources import seen_values
from saycan_planner.core.domain import Step
from saycan_planner.core.scene import Pose
from saycan_planner.core.skills import load_skills
from saycan_planner.ros import names
from saycan_planner.ros.conversions.plans import known_place, step_from, step_message
from saycan_planner.ros.conversions.robot import base_pose_from
from saycan_planner.ros.node import SayCanNode, use_one_thread
from saycan_planner.ros.planning.observer import image_and_state
from saycan_planner.ros.planning.remote_robot import query_affordances
from saycan_planner.ros.safety.heartbeat import Heartbeat
from saycan_planner.ros.serving import answer_from
from saycan_planner.skills.options import open_value
from saycan_planner.srv import QueryAffordances


class ValueFunctionNode(SayCanNode):
    def __init__(self) -> None:
        super().__init__("value_function")
        self._scene = self.believed_scene()
        self._skill_set = load_skills(self._scene.skills)
        service = self.setting(
            "value_service", "", "A QueryAffordances service for skills of `affordance: value`"
        )
        self._timeout_s = self.duration("wait_timeout", 10.0, "Wall seconds to wait for it")
        self._values = self.create_client(QueryAffordances, service) if service else None
        self._source = None if service else open_value(self.skill_options(self._scene))
        if self._source:
            use_one_thread()
        Heartbeat(self, always=True)
        self._worker = ThreadPoolExecutor(max_workers=1)
        self.create_service(
            QueryAffordances,
            names.QUERY_AFFORDANCES,
            self._on_query,
            callback_group=ReentrantCallbackGroup(),  # lets the value service's reply in
        )

    async def _on_query(
        self, request: QueryAffordances.Request, _: QueryAffordances.Response
    ) -> QueryAffordances.Response:
        return await answer_from(
            self._worker, self, QueryAffordances.Response, lambda: self._answer(request)
        )

    def _answer(self, request: QueryAffordances.Request) -> QueryAffordances.Response:
        steps = [step_from(step, self._scene, self._skill_set) for step in request.steps]
        valued = [step for step in steps if step.skill.affordance == "value"]
        values = iter(self._values_of(valued, request.observation))
        base = self._base_pose(request.observation)

        def probability(step: Step) -> float:
            if step.skill.affordance == "value":
                return next(values)
            if step.skill.affordance == "distance":
                target = self._pose_of(step.place)
                return distance_affordance(base.distance_to(target) if base and target else 0.0)
            return float(step.skill.affordance)

        return QueryAffordances.Response(probabilities=[probability(step) for step in steps])

    def _values_of(self, steps: list[Step], observation: msg.Observation) -> list[float]:
        if not (self._values and steps):
            source, sense = self._source, partial(image_and_state, observation)
            seen = seen_values(source, steps, sense, self.robot) if source else {}
            return [seen[s] if s in seen else self._stand_in_value(s, observation) for s in steps]
        messages = [step_message(step) for step in steps]
        request = QueryAffordances.Request(observation=observation, steps=messages)
        return query_affordances(self, self._values, request, self._timeout_s)

    def _stand_in_value(self, step: Step, observation: msg.Observation) -> float:
        holding = any(gripper.holding for gripper in observation.gripper)
        cannot_tell = self._pose_of(step.place) is None and not observation.robot_at
        return stand_in_value(holding, observation.robot_at == step.place or cannot_tell)

    def _base_pose(self, observation: msg.Observation) -> Pose | None:
        if observation.odometry:
            return base_pose_from(observation.odometry[0])
        return self._pose_of(observation.robot_at)

    def _pose_of(self, place: str | None) -> Pose | None:
        return self._scene.place(known_place(place, self._scene)).pose if place else None
