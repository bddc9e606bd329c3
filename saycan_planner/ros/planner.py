"""The `planner` node: the decision loop behind the action `execute_instruction`."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from rclpy.action.server import ServerGoalHandle

from saycan_planner.action import ExecuteInstruction
from saycan_planner.core.belief import Belief
from saycan_planner.core.errors import InputError
from saycan_planner.core.loop import Limits, Planner
from saycan_planner.core.outcomes import Code, Observation, Result
from saycan_planner.core.state import State
from saycan_planner.core.text import MAX_REQUEST_LENGTH
from saycan_planner.language.loading import load_language
from saycan_planner.language.options import DEVICES, METHODS, PRECISIONS, LanguageOptions
from saycan_planner.ros import names
from saycan_planner.ros.corrections import Corrections
from saycan_planner.ros.node import SayCanNode
from saycan_planner.ros.observer import Observer
from saycan_planner.ros.plan_messages import call_message
from saycan_planner.ros.plan_publisher import PlanPublisher
from saycan_planner.ros.remote_robot import RemoteRobot, query_affordances
from saycan_planner.ros.serving import OneGoalServer
from saycan_planner.ros.skill_client import SkillClient
from saycan_planner.srv import QueryAffordances

DESCRIPTIONS = {
    "model": "A Hugging Face name, a folder, or an OpenAI-compatible URL",
    "method": f"How the model scores skills: {', '.join(METHODS)}",
    "precision": f"Of the model's weights: {', '.join(PRECISIONS)}",
    "device": f"Where the model runs: {', '.join(DEVICES)}",
    "adapter": "An adapter file, none, or auto for the one shipped for the model",
    "max_steps": "Decisions for one request, retries included",
    "max_attempts": "Failures in a row after which a step is given up",
    "min_affordance": "A less promising skill is not tried",
}


class PlannerNode(SayCanNode):
    def __init__(self) -> None:
        super().__init__("planner")
        self._options: LanguageOptions = self.settings(LanguageOptions(), DESCRIPTIONS)
        self._limits = _checked(self.settings(Limits(), DESCRIPTIONS))
        timeout_s = self.positive(
            "wait_timeout", 20.0, "Wall seconds to wait for a sensor, service or skill server"
        )
        self._belief = Belief(self.believed_scene())
        self._observer = Observer(self, self._belief, timeout_s)
        self._corrections = Corrections(self, self._belief, self._prepare_when_idle)
        values = self.create_client(QueryAffordances, names.QUERY_AFFORDANCES)
        self._value_function = partial(query_affordances, self, values, timeout_s=timeout_s)
        servers = (skill.server for skill in self._belief.domain.skill_set.skills.values())
        self._skills = SkillClient(self, servers, timeout_s)
        self._plan = PlanPublisher(self)
        # The only thread that touches the belief and the model once the node spins.
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._preparation_queued = False
        self._warm_for: State | None = None
        self._server: OneGoalServer | None = None

    def start(self) -> None:
        """The action appears only when the model is ready, so clients can wait for it."""
        self.get_logger().info(f"loading {self._options.model}")
        self._language = load_language(self._options)
        self._prepare()
        self._server = OneGoalServer(
            self, ExecuteInstruction, names.EXECUTE_INSTRUCTION, self._worker, self._carry_out
        )

    def stop(self) -> None:
        if self._server:
            self._server.stop()

    def _carry_out(
        self, goal: ServerGoalHandle, canceled: Callable[[], bool]
    ) -> ExecuteInstruction.Result:
        instruction = goal.request.instruction
        self._plan.begin(
            instruction[:MAX_REQUEST_LENGTH],
            lambda plan: goal.publish_feedback(ExecuteInstruction.Feedback(plan=plan)),
        )
        robot = RemoteRobot(
            self._observer,
            self._corrections,
            self._value_function,
            self._skills,
            self._plan,
            canceled,
        )
        planner = Planner(self._language, self._belief, robot, self._limits)
        result = Result(Code.UNAVAILABLE, "the planner broke down")
        try:
            result = planner.carry_out(instruction, [self._plan], canceled)
        finally:
            plan = self._plan.finish(result.code, result.message)
            self._warm_for = None
            self._prepare_when_idle()
        return ExecuteInstruction.Result(
            error_code=int(result.code),
            error_msg=result.message,
            steps=[call_message(step.call) for step in result.steps],
            failed_attempts=result.failed_attempts,
            plan=plan,
        )

    def _prepare_when_idle(self) -> None:
        if not self._preparation_queued:
            self._preparation_queued = True
            self._worker.submit(self._prepare).add_done_callback(self._log_failure)

    def _prepare(self) -> None:
        """Take corrections in and read the scene's prompt, so that a request starts sooner."""
        self._preparation_queued = False
        self._belief.begin_request()  # or a place seen in the last request would count as certain
        self._belief.observe(Observation(sightings=self._corrections.take()))
        if self._belief.state != self._warm_for:
            self._language.warm(self._belief)
            self._warm_for = self._belief.state

    def _log_failure(self, preparation: Future[None]) -> None:
        if error := preparation.exception():
            self.get_logger().error(f"could not prepare for the next request: {error!r}")


def _checked(limits: Limits) -> Limits:
    if min(limits.max_steps, limits.max_attempts) < 1:
        raise InputError("the parameters 'max_steps' and 'max_attempts' must be at least 1")
    if not 0 <= limits.min_affordance <= 1:
        raise InputError("the parameter 'min_affordance' must lie between 0 and 1")
    return limits
