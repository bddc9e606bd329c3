"""Faults in a running graph: how soon the robot stands, what the request says, and what follows."""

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
_TIMEOUT_S, _AFTERMATH_S = 120.0, 1.5
_CRUISING, _REACHING = 0.45, 0.2  # metres a second


class FaultTrial:
    """A fault's function sets things going, and then calls `strike`."""

    def __init__(self, rig: Rig, scene: Scene, stack: ExitStack) -> None:
        self.rig, self._scene, self._stack = rig, scene, stack
        self.struck_at = NEVER
        self.ending: Callable[[], SkillResult] = self._result

    def farthest_place(self) -> Place:
        return max(self._scene.places, key=lambda p: pose_of(p).distance_to(self.rig.position))

    def trip(self) -> str:
        return f"Go to the {self.farthest_place().name}"

    def ask(self, request: str = "") -> None:
        self.plans: list[Any] = []
        self.goal = self.rig.client.send(request or self.trip(), self.plans.append)

    def await_cruising(self) -> None:
        wait_for("the base to cruise", lambda: self.rig.motion.speed > _CRUISING, _TIMEOUT_S)

    def drive(self) -> None:
        self.ask()
        self.await_cruising()

    def reach(self) -> None:
        self.ask(f"Pick up the {self._scene.objects[0].name}")
        wait_for("the arm to reach", lambda: self.rig.motion.hand_speed > _REACHING, _TIMEOUT_S)

    def strike(self, blow: Callable[..., object] = lambda: None, *arguments: Any) -> None:
        self.struck_at = self.rig.motion.now()
        blow(*arguments)

    def with_unresponsive_server(self, accept_after_s: float) -> None:
        self.rig.end("navigate_server")
        events = self._stack.enter_context(unresponsive_server("navigate", accept_after_s))
        self._stack.callback(events.ended.wait, _TIMEOUT_S)
        time.sleep(DISCOVERY_S)
        self.ask()
        if not events.asked.wait(_TIMEOUT_S):
            raise timed_out("the goal", _TIMEOUT_S)

    def _result(self) -> SkillResult:
        wait_for("the request to end", lambda: self.goal.finished, _TIMEOUT_S)
        return result_from(self.goal.response.result)


def _server_missing(trial: FaultTrial) -> None:
    trial.strike(trial.rig.end, "navigate_server")
    time.sleep(DISCOVERY_S)
    trial.ask()


def _killed(
    node: str, motion: Callable[[FaultTrial], None] = FaultTrial.drive
) -> Callable[[FaultTrial], None]:
    def fault(trial: FaultTrial) -> None:
        motion(trial)
        trial.strike(trial.rig.kill, node)

    return fault


def _planner_killed(trial: FaultTrial) -> None:
    """Here only the client is left to name the cause."""

    def follow(request: str) -> SkillResult:
        try:
            return result_from(trial.rig.client.carry_out(request))
        except SayCanError as error:
            return SkillResult(Code.UNAVAILABLE, str(error))

    trial.ending = ThreadPoolExecutor(1).submit(follow, trial.trip()).result
    trial.await_cruising()
    trial.strike(trial.rig.kill, "planner")


def _frozen(topic: str) -> Callable[[FaultTrial], None]:
    def fault(trial: FaultTrial) -> None:
        trial.drive()
        trial.strike(trial.rig.frozen.add, topic)

    return fault


def _cancel_during_skill(trial: FaultTrial) -> None:
    trial.drive()
    trial.strike(trial.goal.cancel)


def _cancel_during_scoring(trial: FaultTrial) -> None:
    trial.ask()
    wait_for("the request to begin", lambda: trial.plans, _TIMEOUT_S)
    if trial.plans[-1].decisions:
        raise SayCanError("scoring was over before it could be canceled")
    trial.strike(trial.goal.cancel)


def _cancel_before_accepted(trial: FaultTrial) -> None:
    trial.with_unresponsive_server(accept_after_s=3.0)
    trial.strike(trial.goal.cancel)


def _overrun(trial: FaultTrial) -> None:
    trial.with_unresponsive_server(accept_after_s=0.0)
    asked_at = trial.rig.motion.now()
    wait_for("the base to spin", lambda: trial.rig.motion.still_since == NEVER, _TIMEOUT_S)
    trial.struck_at = Instant(*(time_s + SKILL_TIMEOUT_S for time_s in asked_at))


def _second_request(trial: FaultTrial) -> None:
    """The first must go on undisturbed, so the stop that is timed is that of its cancel."""
    trial.drive()
    first = trial.goal
    trial.ask()
    if not wait_until(lambda: trial.goal.finished, STOP_WITHIN_S) or first.finished:
        raise SayCanError("the second request was not refused at once, or ended the first")
    trial.await_cruising()
    trial.strike(first.cancel)
    wait_for("the first request to end", lambda: first.finished, _TIMEOUT_S)


def _emergency_stop(trial: FaultTrial) -> None:
    trial.drive()
    trial.strike(trial.rig.press_emergency_stop, True)
    ending = trial.ending()
    trial.rig.press_emergency_stop(False)
    trial.ask()
    if trial.ending().code is not Code.STOPPED:
        raise SayCanError("the stop did not latch")
    switch_emergency_stop(trial.rig.node, on=False)
    trial.ending = lambda: ending


@dataclass(frozen=True)
class Fault:
    cause: str  # what the request's error must mention
    inject: Callable[[FaultTrial], None]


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
    return [one_of(FAULTS, "fault", name) for name in wanted] or [*FAULTS]


def measure_faults(
    chosen: Sequence[str], parameters: Mapping[str, Any], folder: Path
) -> Iterator[dict[str, Any]]:
    """One after another in one graph, which has the default timeouts."""
    scene = load_scene(parameters["scene"])
    with running_rig(
        {**parameters, "scene": _with_short_timeouts(scene, folder)}, folder / "nodes"
    ) as rig:
        for name in chosen:
            yield {"name": name, **_measure(FAULTS[name], rig, scene)}


def _measure(fault: Fault, rig: Rig, scene: Scene) -> dict[str, Any]:
    problems, ending, stop_s, stop_simulated_s = [], SkillResult(), None, None
    with ExitStack() as stack:
        trial = FaultTrial(rig, scene, stack)
        try:
            fault.inject(trial)
            ending = trial.ending()
        except SayCanError as error:
            problems.append(str(error))
    time.sleep(_AFTERMATH_S)
    rig.restore()  # the robot must stay still when the cause has gone, too
    if max(rig.motion.still_since, trial.struck_at) < NEVER:
        spans = zip(trial.struck_at, rig.motion.still_since, strict=True)
        stop_s, stop_simulated_s = (round(max(0.0, end - start), 3) for start, end in spans)
    if stop_s is None or stop_s > STOP_WITHIN_S:
        problems.append(f"the robot did not stand within {STOP_WITHIN_S} s")
    if ending.succeeded or fault.cause not in ending.message:
        problems.append(f"the request's error does not mention '{fault.cause}'")
    problems += _trouble_with_next_request(trial, scene)
    return {
        "survived": not problems,
        "stop_s": stop_s,
        "stop_simulated_s": stop_simulated_s,
        "error": ending.message,
        "problem": "; ".join(problems),
    }


def _trouble_with_next_request(trial: FaultTrial, scene: Scene) -> list[str]:
    destination = trial.farthest_place()
    try:
        result = result_from(trial.rig.client.carry_out(trial.trip(), silence_timeout_s=_TIMEOUT_S))
    except SayCanError as error:
        return [f"the next request failed: {error}"]
    time.sleep(_AFTERMATH_S)
    arrived = (
        result.succeeded and place_at(scene, trial.rig.position, simulated_robot()) == destination
    )
    return [] if arrived else [f"the next request did not arrive: {result.message}"]


def _with_short_timeouts(scene: Scene, folder: Path) -> str:
    """A copy of the scene file, with skills that overrun sooner."""
    skills = yaml.safe_load(Path(scene.skills).read_text("utf-8"))
    for skill in skills["skills"].values():
        skill["timeout"] = SKILL_TIMEOUT_S
    room = scene.model_dump(mode="json") | {"skills": "skills.yaml"}
    for name, content in (("skills", skills), ("scene", room)):
        write_atomically(folder / f"{name}.yaml", yaml.safe_dump(content, sort_keys=False).encode())
    return str((folder / "scene.yaml").resolve())
