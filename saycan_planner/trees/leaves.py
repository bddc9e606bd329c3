"""The py_trees leaves: conditions, and asynchronous actions that run one at a time."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from threading import Event

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from saycan_planner.core.outcomes import Code, RequestEndedError, SkillResult
from saycan_planner.trees.leaf_executor import HaltCheck, ends_the_run

_JOB_WAIT_S = 0.002  # lets a job that needs no robot finish in the same tick


class ActionWorker:
    """The worker thread that all actions share, and the job that is running in it."""

    def __init__(self, pool: Executor) -> None:
        self.pool = pool
        self.job: Future[SkillResult] | None = None


class ConditionBehaviour(Behaviour):
    """Succeeds if `check` returns "". Any other text is the reason for the failure."""

    def __init__(self, check: Callable[[], str]) -> None:
        super().__init__("check")
        self._check = check

    def update(self) -> Status:
        self.feedback_message = self._check()
        return Status.FAILURE if self.feedback_message else Status.SUCCESS


class AsyncAction(Behaviour):
    """Runs `work` in the worker thread, and is RUNNING until it returns."""

    def __init__(self, worker: ActionWorker, work: Callable[[HaltCheck], SkillResult]) -> None:
        super().__init__("job")
        self._worker, self._work = worker, work
        self._job: Future[SkillResult] | None = None
        self._halt = Event()

    def update(self) -> Status:
        if not self._job:
            if self._worker.job:  # a reactive parent halts the other job later in this tick
                return Status.RUNNING
            self._halt.clear()
            self._job = self._worker.job = self._worker.pool.submit(self._work, self._halt.is_set)
        if not wait([self._job], _JOB_WAIT_S).done:
            return Status.RUNNING
        result = self._finish()
        if result.code is Code.CANCELED:  # from outside the tree, so the robot must stop
            raise RequestEndedError(result.code, result.message)
        return Status.SUCCESS if result.succeeded else Status.FAILURE

    def terminate(self, new_status: Status) -> None:
        """Cancel the running job, and block until it has ended."""
        if self._job:
            self._halt.set()
            self._finish()

    def _finish(self) -> SkillResult:
        job, self._job, self._worker.job = self._job, None, None
        assert job
        result = job.result()
        self.feedback_message = result.message
        if ends_the_run(result.code):
            raise RequestEndedError(result.code, result.message)
        return result
