"""The leaves that py_trees ticks: quick checks, and jobs that take the robot one at a time."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from threading import Event

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from saycan_planner.core.outcomes import Code, RequestEndedError, SkillResult
from saycan_planner.trees.leaf_executor import HaltCheck, ends_the_run

_MOMENT_S = 0.002  # a job that needs no robot ends within it, and then within the same tick


class ActionWorker:
    """The robot's one job."""

    def __init__(self, worker: Executor) -> None:
        self.worker = worker
        self.job: Future[SkillResult] | None = None


class ConditionBehaviour(Behaviour):
    def __init__(self, judge: Callable[[], str]) -> None:
        super().__init__("check")
        self._judge = judge

    def update(self) -> Status:
        self.feedback_message = self._judge()
        return Status.FAILURE if self.feedback_message else Status.SUCCESS


class AsyncAction(Behaviour):
    def __init__(self, turn: ActionWorker, work: Callable[[HaltCheck], SkillResult]) -> None:
        super().__init__("job")
        self._turn, self._work = turn, work
        self._job: Future[SkillResult] | None = None
        self._halt = Event()

    def update(self) -> Status:
        if not self._job:
            if self._turn.job:  # a reactive parent halts the other job later in this tick
                return Status.RUNNING
            self._halt.clear()
            self._job = self._turn.job = self._turn.worker.submit(self._work, self._halt.is_set)
        if not wait([self._job], _MOMENT_S).done:
            return Status.RUNNING
        result = self._finish()
        if result.code is Code.CANCELED:  # by someone else, who wants the robot to stop
            raise RequestEndedError(result.code, result.message)
        return Status.SUCCESS if result.succeeded else Status.FAILURE

    def terminate(self, new_status: Status) -> None:
        """Cancels the goal, and returns when its server has let go."""
        if self._job:
            self._halt.set()
            self._finish()

    def _finish(self) -> SkillResult:
        job, self._job, self._turn.job = self._job, None, None
        assert job
        result = job.result()
        self.feedback_message = result.message
        if ends_the_run(result.code):
            raise RequestEndedError(result.code, result.message)
        return result
