"""A case of a plan suite on a whole ROS graph in Gazebo, judged by Gazebo's own poses."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from saycan_planner.bench.judge import find_fault
from saycan_planner.bench.suite import Case
from saycan_planner.cli.output import stdout_on_stderr
from saycan_planner.core.outcomes import Code, outcome_word
from saycan_planner.language.options import LanguageOptions
from saycan_planner.policies.choice import SkillOptions
from saycan_planner.ros.graph import GAZEBO
from saycan_planner.ros.session import run_request
from saycan_planner.ros.simulation import UNHURRIED, simulation_parameters


class _Nobody:
    def decided(self, *_: object) -> None: ...

    def executed(self, *_: object) -> None: ...


def run_in_gazebo(
    case: Case, language: LanguageOptions, skills: SkillOptions, seed: int
) -> dict[str, Any]:
    started = time.monotonic()
    with TemporaryDirectory() as folder, stdout_on_stderr():
        scene = Path(folder, "scene.yaml")
        scene.write_text(yaml.safe_dump(case.scene.model_dump(mode="json")), "utf-8")
        parameters = simulation_parameters(GAZEBO, str(scene), language, skills)
        parameters |= UNHURRIED | {"seed": seed}
        result = run_request(case.instruction, GAZEBO, _Nobody(), parameters, Path(folder)).result
    if result["outcome"] == outcome_word(Code.CANCELED):
        raise KeyboardInterrupt
    line = {"id": case.id, **result, "seconds": round(time.monotonic() - started, 3)}
    if case.goal is None:
        return line
    return line | {"fault": find_fault(case, line) if "final" in line else result["message"]}
