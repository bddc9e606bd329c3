"""Runs a case of a plan suite on a full ROS graph in Gazebo, judged by Gazebo's true poses."""

import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from saycan_planner.bench.judge import with_fault
from saycan_planner.bench.suite import Case
from saycan_planner.core.conversation import Question
from saycan_planner.core.outcomes import Code, outcome_word
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.language.options import LanguageOptions
from saycan_planner.ros.bringup.graph import GAZEBO
from saycan_planner.ros.clients.output import stdout_on_stderr
from saycan_planner.ros.clients.session import run_request
from saycan_planner.ros.simulation.parameters import RELAXED_TIMEOUTS, simulation_parameters
from saycan_planner.skills.options import SkillOptions


class _NullListener:
    def on_conversation(self, *_: object) -> None: ...

    def on_decision(self, *_: object) -> None: ...

    def on_result(self, *_: object) -> None: ...

    def on_tick(self, *_: object) -> None: ...


@dataclass
class _CaseReplies:
    case: Case
    reply: str = ""

    def listen(self, question: Question) -> None:
        self.reply = self.case.reply_to(question)

    def poll(self) -> str:
        return self.reply


def run_in_gazebo(
    case: Case, language: LanguageOptions, skills: SkillOptions, triage: TriageOptions, seed: int
) -> dict[str, Any]:
    """Start a simulation for the case, and return its result line. Ctrl-C is raised again."""
    started = time.monotonic()
    with TemporaryDirectory() as folder, stdout_on_stderr():
        scene = Path(folder, "scene.yaml")
        scene.write_text(yaml.safe_dump(case.scene.model_dump(mode="json")), "utf-8")
        parameters = simulation_parameters(GAZEBO, str(scene), language, skills, triage)
        parameters |= RELAXED_TIMEOUTS | {"seed": seed}
        result = run_request(
            case.instruction,
            GAZEBO,
            _NullListener(),
            parameters,
            Path(folder),
            replies=_CaseReplies(case),
        ).result
    if result["outcome"] == outcome_word(Code.CANCELED):
        raise KeyboardInterrupt
    line = {"id": case.id, **result, "seconds": round(time.monotonic() - started, 3)}
    if case.goal is not None and "final" not in line:
        return line | {"fault": result["message"]}
    return with_fault(case, line)
