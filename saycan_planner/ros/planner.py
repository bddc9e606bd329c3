"""The `planner` node: the decision loop behind the action `execute_instruction`."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from copy import deepcopy
from dataclasses import replace
from functools import partial

from rclpy.action.server import ServerGoalHandle

from saycan_planner.action import ExecuteInstruction
from saycan_planner.core.belief import Belief
from saycan_planner.core.loop import Limits, Planner
from saycan_planner.core.outcomes import Code, Observation, Result
from saycan_planner.core.state import State
from saycan_planner.core.text import MAX_REQUEST_LENGTH
from saycan_planner.dialogue.loading import load_planning
from saycan_planner.dialogue.options import RANGES, TRIAGES, TriageOptions
from saycan_planner.language.options import DEVICES, METHODS, PRECISIONS, LanguageOptions
from saycan_planner.ros import names
from saycan_planner.ros.corrections import Corrections
from saycan_planner.ros.dry_run import DryRun
from saycan_planner.ros.gate_watch import GateWatch
from saycan_planner.ros.goal_runner import GoalRunner
from saycan_planner.ros.heartbeat import Heartbeat
from saycan_planner.ros.node import SayCanNode
from saycan_planner.ros.observer import Observer
from saycan_planner.ros.plan_messages import call_message
from saycan_planner.ros.plan_publisher import PlanPublisher
from saycan_planner.ros.questions import Questions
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
    "ask": "Ask about an ambiguous request, and decline an infeasible one",
    "triage": f"How requests are judged: {', '.join(TRIAGES)}",
    "probe": "A triage probe's file, or auto for the one shipped for the model",
    "calibration": "A calibration's file, or auto for the one shipped for the model",
    "coverage": "How often a prediction set holds what was meant",
    "samples": "Answers that CLARA and its baselines compare",
    "max_questions": "For one request",
    "reply_timeout": "Wall seconds to wait for a reply",
}


class PlannerNode(SayCanNode):
    def __init__(self) -> None:
        super().__init__("planner")
        self._options: LanguageOptions = self.settings(LanguageOptions(), DESCRIPTIONS)
        self._asking: TriageOptions = self.settings(TriageOptions(), DESCRIPTIONS, RANGES)
        self._limits = self._declare_limits()
        self._dry_run = self.setting("dry_run", False, "Plan every request without moving")
        timeout_s = self.duration(
            "wait_timeout", 20.0, "Wall seconds to wait for a sensor, service or skill server"
        )
        self._gate = None
        if self.setting("use_command_gate", True, "Send goals only while the gate is ready"):
            self._gate = GateWatch(self, self.timeout("pause", "Wall seconds it may be silent"))
        self._belief = Belief(self.believed_scene())
        self._observer = Observer(self, self._belief, timeout_s)
        self._corrections = Corrections(self, self._belief, self._prepare_when_idle)
        values = self.create_client(QueryAffordances, names.QUERY_AFFORDANCES)
        self._value_function = partial(query_affordances, self, values, timeout_s=timeout_s)
        servers = (skill.server for skill in self._belief.domain.skill_set.skills.values())
        self._skills = SkillClient(
            GoalRunner(self, Heartbeat(self), self._gate, timeout_s), servers, self.robot
        )
        self._plan = PlanPublisher(self, self._belief)
        self._questions = Questions(self, self._asking.reply_timeout, self._plan.asked)
        # The only thread that touches the belief and the model once the node spins.
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._preparation_queued = False
        self._warm_for: State | None = None
        self._server: OneGoalServer | None = None

    def _declare_limits(self) -> Limits:
        usual = Limits()
        return Limits(
            self.number("max_steps", usual.max_steps, "Decisions for one request", 1, 10_000),
            self.number("max_attempts", usual.max_attempts, "Failures before giving up", 1, 100),
            self.number("min_affordance", usual.min_affordance, "Less is not tried", 0, 1),
        )

    def start(self) -> None:
        """The action appears only when the model is ready, so clients can wait for it."""
        self.get_logger().info(f"loading {self._options.model}")
        self._language, self._clarifier = load_planning(self._options, self._asking)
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
        instruction, dry_run = goal.request.instruction, self._dry_run or goal.request.dry_run
        if self._gate:
            self._gate.begin_request()
        self._plan.begin(
            instruction[:MAX_REQUEST_LENGTH],
            dry_run,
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
        clarifier = None if goal.request.no_ask else self._clarifier
        planner = Planner(self._language, self._belief, robot, self._limits, clarifier)
        if dry_run:
            planner = replace(planner, belief=deepcopy(self._belief), robot=DryRun(robot))
        person = partial(self._questions.ask, canceled)
        result = Result(Code.UNAVAILABLE, "the planner broke down")
        try:
            result = planner.carry_out(instruction, [self._plan], canceled, person)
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
        self._plan.show_belief()
        if self._belief.state != self._warm_for:
            self._language.warm(self._belief)
            if self._clarifier:
                self._clarifier.warm(self._belief)
            self._warm_for = self._belief.state

    def _log_failure(self, preparation: Future[None]) -> None:
        if error := preparation.exception():
            self.get_logger().error(f"could not prepare for the next request: {error!r}")
