"""Injects faults into a running graph, and checks the stop time, the error and the recovery."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from saycan_planner.bench.faults.rig import CAMERA, DISCOVERY_S, NEVER, Instant, Rig, running_rig
from saycan_planner.bench.faults.unresponsive_server import unresponsive_server
from saycan_planner.core.errors import SayCanError
from saycan_planner.core.files import write_atomically
from saycan_planner.core.outcomes import Code, SkillResult
from saycan_planner.core.scene import Place, Scene, load_scene
from saycan_planner.core.text import one_of
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.surfaces import place_at, pose_of
from saycan_planner.ros import names
from saycan_planner.ros.calls import timed_out, wait_for, wait_until
from saycan_planner.ros.conversions.plans import result_from
from saycan_planner.ros.safety.emergency_stop import switch_emergency_stop

STOP_WITHIN_S = 0.5
SKILL_TIMEOUT_S = 30.0
_TIMEOUT_S, _SETTLE_S = 120.0, 1.5
_CRUISING_SPEED, _REACHING_SPEED = 0.45, 0.2  # metres a second


class FaultTrial:
    """One trial. A fault's function starts a request, and then calls `inject`."""

    def __init__(self, rig: Rig, scene: Scene, stack: ExitStack) -> None:
        self.rig, self._scene, self._stack = rig, scene, stack
        self.injected_at = NEVER
        self.await_result: Callable[[], SkillResult] = self._result

    def farthest_place(self) -> Place:
        return max(self._scene.places, key=lambda p: pose_of(p).distance_to(self.rig.position))

    def trip_request(self) -> str:
        return f"Go to the {self.farthest_place().name}"

    def send_request(self, request: str = "") -> None:
        self.plans: list[Any] = []
        self.goal = self.rig.client.send(request or self.trip_request(), self.plans.append)

    def await_cruising(self) -> None:
        wait_for("the base to cruise", lambda: self.rig.motion.speed > _CRUISING_SPEED, _TIMEOUT_S)

    def drive(self) -> None:
        self.send_request()
        self.await_cruising()

    def reach(self) -> None:
        self.send_request(f"Pick up the {self._scene.objects[0].name}")
        wait_for(
            "the arm to reach", lambda: self.rig.motion.hand_speed > _REACHING_SPEED, _TIMEOUT_S
        )

    def inject(self, cause: Callable[..., object] = lambda: None, *arguments: Any) -> None:
        """Record the time of the fault, and call `cause` with the arguments."""
        self.injected_at = self.rig.motion.now()
        cause(*arguments)

    def with_unresponsive_server(self, accept_after_s: float) -> None:
        self.rig.end("navigate_server")
        events = self._stack.enter_context(unresponsive_server("navigate", accept_after_s))
        self._stack.callback(events.ended.wait, _TIMEOUT_S)
        time.sleep(DISCOVERY_S)
        self.send_request()
        if not events.goal_received.wait(_TIMEOUT_S):
            raise timed_out("the goal", _TIMEOUT_S)

    def _result(self) -> SkillResult:
        wait_for("the request to end", lambda: self.goal.finished, _TIMEOUT_S)
        return result_from(self.goal.response.result)


def _server_missing(trial: FaultTrial) -> None:
    trial.inject(trial.rig.end, "navigate_server")
    time.sleep(DISCOVERY_S)
    trial.send_request()


def _killed(
    node: str, motion: Callable[[FaultTrial], None] = FaultTrial.drive
) -> Callable[[FaultTrial], None]:
    def fault(trial: FaultTrial) -> None:
        motion(trial)
        trial.inject(trial.rig.kill, node)

    return fault


def _planner_killed(trial: FaultTrial) -> None:
    """With the planner dead, only the client can report the cause."""

    def follow(request: str) -> SkillResult:
        try:
            return result_from(trial.rig.client.carry_out(request))
        except SayCanError as error:
            return SkillResult(Code.UNAVAILABLE, str(error))

    trial.await_result = ThreadPoolExecutor(1).submit(follow, trial.trip_request()).result
    trial.await_cruising()
    trial.inject(trial.rig.kill, "planner")


def _frozen(topic: str) -> Callable[[FaultTrial], None]:
    def fault(trial: FaultTrial) -> None:
        trial.drive()
        trial.inject(trial.rig.frozen.add, topic)

    return fault


def _cancel_during_skill(trial: FaultTrial) -> None:
    trial.drive()
    trial.inject(trial.goal.cancel)


def _cancel_during_scoring(trial: FaultTrial) -> None:
    trial.send_request()
    wait_for("the request to begin", lambda: trial.plans, _TIMEOUT_S)
    if trial.plans[-1].decisions:
        raise SayCanError("scoring was over before it could be canceled")
    trial.inject(trial.goal.cancel)


def _cancel_before_accepted(trial: FaultTrial) -> None:
    trial.with_unresponsive_server(accept_after_s=3.0)
    trial.inject(trial.goal.cancel)


def _overrun(trial: FaultTrial) -> None:
    trial.with_unresponsive_server(accept_after_s=0.0)
    asked_at = trial.rig.motion.now()
    wait_for("the base to spin", lambda: trial.rig.motion.still_since == NEVER, _TIMEOUT_S)
    trial.injected_at = Instant(*(time_s + SKILL_TIMEOUT_S for time_s in asked_at))


def _second_request(trial: FaultTrial) -> None:
    """The first request must continue, so the timed stop is the one after its cancel."""
    trial.drive()
    first = trial.goal
    trial.send_request()
    if not wait_until(lambda: trial.goal.finished, STOP_WITHIN_S) or first.finished:
        raise SayCanError("the second request was not refused at once, or ended the first")
    trial.await_cruising()
    trial.inject(first.cancel)
    wait_for("the first request to end", lambda: first.finished, _TIMEOUT_S)


def _emergency_stop(trial: FaultTrial) -> None:
    trial.drive()
    trial.inject(trial.rig.press_emergency_stop, True)
    result = trial.await_result()
    trial.rig.press_emergency_stop(False)
    trial.send_request()
    if trial.await_result().code is not Code.STOPPED:
        raise SayCanError("the stop did not latch")
    switch_emergency_stop(trial.rig.node, on=False)
    trial.await_result = lambda: result


@dataclass(frozen=True)
class Fault:
    cause: str  # what the request's error must mention
    run: Callable[[FaultTrial], None]


FAULTS = {
    "skill server missing": Fault("/skills/navigate", _server_missing),
    "skill server killed mid-motion": Fault("navigate_server", _killed("navigate_server")),
    "planner killed mid-motion": Fault(names.EXECUTE_INSTRUCTION, _planner_killed),
    "value function killed": Fault("value_function", _killed("value_function")),
    "camera frozen": Fault(CAMERA, _frozen(CAMERA)),
    "clock paused": Fault("clock", _frozen(names.CLOCK)),
    "cancel during a skill": Fault("canceled", _cancel_during_skill),
    "cancel during scoring": Fault("canceled", _cancel_during_scoring),
    "cancel before a slow server has accepted": Fault("canceled", _cancel_before_accepted),
    "skill overruns its timeout": Fault("overran", _overrun),
    "second request while busy": Fault("busy", _second_request),
    "emergency stop": Fault("emergency stop", _emergency_stop),
    "odometry frozen": Fault(f"/{names.ODOMETRY}", _frozen(names.ODOMETRY)),
    "command gate killed mid-motion": Fault("command gate", _killed("command_gate")),
    "pick server killed mid-reach": Fault("pick_server", _killed("pick_server", FaultTrial.reach)),
}


def chosen_faults(wanted: Sequence[str]) -> list[str]:
    """Return the named faults, or all if none is named. Raises InputError for an unknown name."""
    return [one_of(FAULTS, "fault", name) for name in wanted] or [*FAULTS]


def measure_faults(
    chosen: Sequence[str], parameters: Mapping[str, Any], folder: Path
) -> Iterator[dict[str, Any]]:
    """Yield a result for each fault. All run in turn in one graph, with the default timeouts."""
    scene = load_scene(parameters["scene"])
    with running_rig(
        {**parameters, "scene": _with_short_timeouts(scene, folder)}, folder / "nodes"
    ) as rig:
        for name in chosen:
            yield {"name": name, **_measure(FAULTS[name], rig, scene)}


def _measure(fault: Fault, rig: Rig, scene: Scene) -> dict[str, Any]:
    problems, result, stop_s, stop_simulated_s = [], SkillResult(), None, None
    with ExitStack() as stack:
        trial = FaultTrial(rig, scene, stack)
        try:
            fault.run(trial)
            result = trial.await_result()
        except SayCanError as error:
            problems.append(str(error))
    time.sleep(_SETTLE_S)
    rig.restore()  # the robot must stay still when the cause has gone, too
    if max(rig.motion.still_since, trial.injected_at) < NEVER:
        spans = zip(trial.injected_at, rig.motion.still_since, strict=True)
        stop_s, stop_simulated_s = (round(max(0.0, end - start), 3) for start, end in spans)
    if stop_s is None or stop_s > STOP_WITHIN_S:
        problems.append(f"the robot did not stand within {STOP_WITHIN_S} s")
    if result.succeeded or fault.cause not in result.message:
        problems.append(f"the request's error does not mention '{fault.cause}'")
    problems += _check_next_request(trial, scene)
    return {
        "survived": not problems,
        "stop_s": stop_s,
        "stop_simulated_s": stop_simulated_s,
        "error": result.message,
        "problem": "; ".join(problems),
    }


def _check_next_request(trial: FaultTrial, scene: Scene) -> list[str]:
    destination = trial.farthest_place()
    try:
        result = result_from(
            trial.rig.client.carry_out(trial.trip_request(), silence_timeout_s=_TIMEOUT_S)
        )
    except SayCanError as error:
        return [f"the next request failed: {error}"]
    time.sleep(_SETTLE_S)
    arrived = (
        result.succeeded and place_at(scene, trial.rig.position, simulated_robot()) == destination
    )
    return [] if arrived else [f"the next request did not arrive: {result.message}"]


def _with_short_timeouts(scene: Scene, folder: Path) -> str:
    """Write a copy of the scene with shorter skill timeouts, and return its path."""
    skills = yaml.safe_load(Path(scene.skills).read_text("utf-8"))
    for skill in skills["skills"].values():
        skill["timeout"] = SKILL_TIMEOUT_S
    room = scene.model_dump(mode="json") | {"skills": "skills.yaml"}
    for name, content in (("skills", skills), ("scene", room)):
        write_atomically(folder / f"{name}.yaml", yaml.safe_dump(content, sort_keys=False).encode())
    return str((folder / "scene.yaml").resolve())
