"""Tree suites: each request is made into a tree, which is checked, run and judged."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

from pydantic import Field

from saycan_planner.bench.suite import read_rows
from saycan_planner.core.belief import Belief, Constraint
from saycan_planner.core.conversation import HUMAN, Question
from saycan_planner.core.files import FileModel, locate
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.scene import Scene, load_scene
from saycan_planner.core.text import Line, Word
from saycan_planner.dialogue.options import NO_EXPERTS
from saycan_planner.sim.symbolic import SymbolicWorld
from saycan_planner.trees import model
from saycan_planner.trees.checking import problems_in
from saycan_planner.trees.generation.generator import GeneratedTree, TreeGenerator, tasks_of
from saycan_planner.trees.leaf_executor import LeafExecutor
from saycan_planner.trees.model import Node
from saycan_planner.trees.reading import document_from
from saycan_planner.trees.registry import registry_of
from saycan_planner.trees.running import RunOptions, TreeRun
from saycan_planner.trees.similarity import similarities
from saycan_planner.trees.writing import xml_of


class TreeCase(FileModel):
    id: str | int
    instruction: Line
    scene: str
    replies: dict[Word, Line] = Field(default_factory=dict)  # by the task's unknown
    reply: Line = "Any will do"  # to any other question
    # The expected end state. An object that is in neither `lies` nor `used` must not have moved.
    lies: dict[Word, dict[Word, int]] = Field(default_factory=dict)
    used: tuple[Word, ...] = ()
    steps: dict[Word, int] = Field(default_factory=dict)
    seconds: int | None = None


def read_cases(path: Path) -> list[tuple[TreeCase, Scene]]:
    """Read a suite, and load the scene of each case."""
    cases = read_rows(path, TreeCase, "case")
    return [(case, load_scene(locate(case.scene, "scene", path.parent))) for case in cases]


def run_case(
    generator: TreeGenerator, case: TreeCase, scene: Scene, compared: bool
) -> dict[str, Any]:
    """Generate and judge a tree. If `compared`, compare it with one made without experts."""
    started = time.monotonic()
    try:
        generated = _make(generator, case, scene)
    except RequestEndedError as error:
        return {"id": case.id, "fault": str(error)}
    line = {"id": case.id, **generated.as_json(), "seconds": round(time.monotonic() - started, 1)}
    line["fault"] = _fault(case, scene, generated.tree, generator.rules_of(scene))
    if compared and generated.task:
        without_experts = replace(generator, panel=replace(generator.panel, choice=NO_EXPERTS))
        try:
            line |= similarities(generated.tree, _make(without_experts, case, scene).tree)
        except RequestEndedError as error:
            line["fault_without_experts"] = str(error)
    return line


def summary(lines: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Return the totals and means over the result lines."""

    def mean(key: str) -> float | None:
        values = [line[key] for line in lines if key in line]
        return fmean(values) if values else None

    answerers = [name for line in lines for name in line.get("answered_by", ())]
    return {
        "cases": len(lines),
        "passed": sum(line["fault"] is None for line in lines),
        "questions": len(answerers),
        "proxy_ratio": fmean(name != HUMAN for name in answerers) if answerers else None,
        "answered_by": dict(Counter(answerers)),
        "compared": sum("edit_distance" in line for line in lines),
    } | {key: mean(key) for key in ("edit_distance", "embedding_similarity", "seconds")}


def _make(generator: TreeGenerator, case: TreeCase, scene: Scene) -> GeneratedTree:
    unknowns = [entry for task in tasks_of(scene).values() for entry in task.unknowns.items()]

    def person(question: Question) -> str:
        asked = (name for name, unknown in unknowns if unknown.ask in question.text)
        return case.replies.get(next(asked, ""), case.reply)

    return generator.generate(case.instruction, scene, person, lambda conversation: None)


def _fault(
    case: TreeCase, scene: Scene, generated: Node, rules: Sequence[Constraint]
) -> str | None:
    registry, world = registry_of(scene), SymbolicWorld(scene)
    tree, start = document_from(xml_of(generated, registry.models)).tree(), _contents(world)
    if problems := problems_in(tree, registry):
        return str(problems[0])
    belief = Belief(scene)
    belief.unread_rules, belief.constraints = [], [*rules]
    executor = LeafExecutor(belief, lambda _: world)
    result = TreeRun(tree, registry, executor, RunOptions(False, False)).run().result
    if result.code is not Code.NONE:
        return result.message
    end, done = _contents(world), Counter(step.call.text.lower() for step in result.steps)
    for place, objects in case.lies.items():
        for name, count in objects.items():
            if end[place, name] != count:
                return f"{end[place, name]} of {name} at {place}, not {count}"
    free = {*case.used, *(name for objects in case.lies.values() for name in objects)}
    if unexpected := {name for _, name in start - end} - free:
        return f"moved the {min(unexpected)}"
    for text, count in case.steps.items():
        if done[text] != count:
            return f"'{text}' {done[text]} times, not {count}"
    waits = {node.number / 1000 for node in tree.nodes() if node.id == model.SLEEP}
    return None if case.seconds is None or waits == {case.seconds} else f"waits {sorted(waits)} s"


def _contents(world: SymbolicWorld) -> Counter[tuple[str, str]]:
    return Counter((item["at"].lower(), item["name"].lower()) for item in world.truth()["final"])
