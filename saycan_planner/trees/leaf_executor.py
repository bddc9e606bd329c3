"""The leaves of a tree at work on a robot: actions, checks, and SayCan's turn after a failure."""

import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from threading import Lock
from typing import Any, Protocol

from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import GroundedSkill, Step, objects_of
from saycan_planner.core.loop import Limits, Planner
from saycan_planner.core.outcomes import Code, Observation, Result, SkillResult
from saycan_planner.core.protocols import Listener, Robot
from saycan_planner.core.state import MOVED, State, location
from saycan_planner.trees.goals import GoalTracker, StatedGoals
from saycan_planner.trees.leaf_types import (
    STATE,
    CameraShows,
    Condition,
    Goal,
    IsAvailable,
    SkillAction,
    SkillWorked,
)

_SECONDS_BETWEEN_LOOKS = 0.2  # while a reactive check watches a trip
_UNLIMITED = sys.maxsize  # the tree counts its own attempts

HaltCheck = Callable[[], bool]


class VisualChecker(Protocol):
    """Judges from the camera. Each verdict says why it fails, or is empty."""

    def frame(self) -> Any: ...

    def worked(self, check: SkillWorked, before: Any) -> str: ...

    def shows(self, question: str, before: Any | None) -> str: ...


@dataclass(frozen=True)
class _Attempt:
    step: Step
    before: State
    frame: Any
    succeeded: bool
    dropped: bool = False
    doubted: bool = False  # its server reported success, and a check did not agree


@dataclass(frozen=True)
class _Bound:
    """Sends each step as the tree's own node for it does."""

    robot: Robot
    acts: Mapping[GroundedSkill, SkillAction]

    def observe(self) -> Observation:
        return self.robot.observe()

    def affordances(self, steps: Sequence[Step]) -> Sequence[float]:
        return self.robot.affordances(steps)

    def execute(self, step: Step) -> SkillResult:
        act = self.acts.get(step.call)
        return self.robot.execute(replace(step, skill=act.bound(step.skill)) if act else step)


class LeafExecutor:
    """Actions and replanning run in one thread, and checks in another."""

    def __init__(
        self,
        belief: Belief,
        robot_for: Callable[[HaltCheck], Robot],
        listeners: Sequence[Listener] = (),
        checker: VisualChecker | None = None,
        limits: Limits = Limits(),  # noqa: B008
    ) -> None:
        self.belief, self.tracker, self.progress = belief, GoalTracker(belief), Result()
        self._robot_for, self._listeners = robot_for, listeners
        self._checker, self._limits = checker, limits
        self._lock = Lock()
        self._last: _Attempt | None = None
        self._may_look, self._looked_at = True, 0.0
        belief.begin_request()

    def look(self) -> None:
        self.belief.observe(self._robot_for(lambda: False).observe())
        self.tracker.forget_undone()
        self._looked_at = time.monotonic()

    def act(self, act: SkillAction, halted: HaltCheck) -> SkillResult:
        with self._lock:
            step, before = self._step_for(act.call), self.belief.state
            if not isinstance(step, Step):
                return step
            if step.after == before and step.skill.affordance == "distance":
                self._last = _Attempt(step, before, self._checker and self._checker.frame(), True)
                return SkillResult()
            step = replace(step, skill=act.bound(step.skill))
            frame = self._checker and self._checker.frame()
            self._may_look = step.skill.affordance == "distance"  # a gripper at work misleads
        result = self._robot_for(halted).execute(step)
        attempt = _Attempt(step, before, frame, result.succeeded, result.code is Code.DROPPED)
        with self._lock:
            self._last, self._may_look = attempt, True
            self.belief.record(step, result, _UNLIMITED)
            for listener in self._listeners:
                listener.executed(step.call, result)
            if result.succeeded:
                self.progress.steps.append(step)
            else:
                self.progress.failed_attempts += 1
            if not ends_the_run(result.code):
                self.look()
        return result

    def check(self, check: Condition) -> str:
        """Why it fails; empty where it passes."""
        with self._lock:
            if self._may_look and time.monotonic() - self._looked_at > _SECONDS_BETWEEN_LOOKS:
                self.look()
            if isinstance(check, SkillWorked):
                return self._worked(check)
            if isinstance(check, CameraShows):
                assert self._checker
                return self._checker.shows(check.question, self._last and self._last.frame)
            if isinstance(check, IsAvailable):
                return "" if self.unmoved(check.name) else f"no {check.name} is left"
            return "" if self.tracker.count(check) else f"not so: {check.text}"

    def replan(
        self, goals: Sequence[Goal], acts: Sequence[SkillAction], halted: HaltCheck
    ) -> SkillResult:
        with self._lock:
            self._may_look, self._last = False, None
            self.belief.forget_failures()
        robot = _Bound(self._robot_for(halted), {act.call: act for act in acts})
        planner = Planner(None, self.belief, robot, self._limits)
        part = Result(decisions=self.progress.decisions)
        ending = planner.pursue(StatedGoals(goals, self.tracker), part, self._listeners, halted)
        with self._lock:
            self._may_look, self.progress.decisions = True, ending.decisions
            self.progress.steps += ending.steps
            self.progress.failed_attempts += ending.failed_attempts
            if ending.code is Code.NONE and not any(map(self.tracker.count, goals)):
                return SkillResult(Code.INFEASIBLE, "no skill leads there")
        code = Code.INFEASIBLE if ending.code is Code.STEP_LIMIT else ending.code
        return SkillResult(code, ending.message)

    def unmoved(self, name: str) -> int:
        state = self.belief.state
        named = (item for item in self.belief.objects if item.name == name)
        return sum(bool(location(state, item)) and (item, MOVED) not in state for item in named)

    def _step_for(self, call: GroundedSkill) -> Step | SkillResult:
        """A result where there is nothing to send."""
        domain, state, last = self.belief.domain, self.belief.state, self._last
        if step := domain.step(call, state, even_idle=True):
            return step
        if last and last.step.call == call and (last.doubted or not last.succeeded):
            if self._took_effect(last) and (last.doubted or self._is_evident(last)):
                self._last = replace(last, succeeded=True, doubted=False)
                self.progress.steps.append(last.step)
                return SkillResult()
            self._last = replace(last, succeeded=False)
        else:
            self._last = None
        return SkillResult(Code.INFEASIBLE, f"the preconditions of '{call.text}' do not hold")

    def _worked(self, check: SkillWorked) -> str:
        last = self._last
        if not (last and last.succeeded and last.step.call == check.call):
            return f"'{check.call.text}' has not just succeeded"
        doubt = "" if self._took_effect(last) else "the robot's state does not show its effect"
        if check.judge != STATE and not doubt:
            assert self._checker
            if doubt := self._checker.worked(check, last.frame):
                self.belief.state = last.before
                self.belief.record(last.step, SkillResult(Code.FAILED, doubt), _UNLIMITED)
                self.look()
        if doubt and not last.doubted:
            self._last = replace(last, doubted=True)
            if self.progress.steps and self.progress.steps[-1] is last.step:
                self.progress.steps.pop()
                self.progress.failed_attempts += 1
        return doubt

    def _is_evident(self, attempt: _Attempt) -> bool:
        """Do the senses, and no guess, show that a failed attempt did its work after all?"""
        lost = any(map(self.belief.is_missing, objects_of(attempt.step.binding)))
        return attempt.step.after != attempt.before and not (attempt.dropped or lost)

    def _took_effect(self, attempt: _Attempt) -> bool:
        after, now = attempt.step.after, self.belief.state
        slots = (slot for slot, _ in after.items() ^ attempt.before.items() if slot[1] != MOVED)
        return all(now.get(slot) == after.get(slot) for slot in slots)


def ends_the_run(code: Code) -> bool:
    """An action that overruns its budget, or that the tree halts, has merely failed."""
    return code.ends_request and code not in (Code.TIMEOUT, Code.CANCELED)
