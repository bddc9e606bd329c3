import time
from dataclasses import dataclass, field

import pytest

from saycan_planner.core.belief import Belief
from saycan_planner.core.outcomes import Code, SkillResult
from saycan_planner.sim.symbolic import SymbolicWorld
from saycan_planner.trees.checking import require_runnable
from saycan_planner.trees.leaf_executor import LeafExecutor
from saycan_planner.trees.reading import document_from
from saycan_planner.trees.registry import registry_of
from saycan_planner.trees.running import RunOptions, TreeRun


@dataclass
class Stage:
    """`script` says by a step's text how its next attempts end: a code, `hang`, or a function."""

    world: SymbolicWorld
    script: dict
    sent: list = field(default_factory=list)
    canceled: list = field(default_factory=list)
    rows: list = field(default_factory=list)

    def robot(self, halted):
        stage = self

        class Robot:
            observe, affordances = stage.world.observe, stage.world.affordances

            def execute(self, step):
                return stage.execute(step, halted)

        return Robot()

    def execute(self, step, halted):
        self.sent.append(step)
        fate = (self.script.get(step.call.text) or [None]).pop(0)
        if callable(fate):
            fate = fate(self.world)
        if isinstance(fate, Code):
            return SkillResult(fate, "as scripted")
        if fate != "hang":
            return self.world.execute(step)
        deadline = time.monotonic() + 60
        while not halted():
            assert time.monotonic() < deadline
            time.sleep(0.001)
        self.canceled.append(step.call.text)
        return SkillResult(Code.CANCELED, "canceled")

    def on_tick(self, rows):
        self.rows = rows

    def at(self, place):
        return sorted(item["name"] for item in self.world.truth()["final"] if item["at"] == place)


@pytest.fixture(scope="session")
def play():
    """Runs a tree or its XML in the symbolic world. Gives the result line and the stage."""

    def run(
        tree,
        scene,
        script=None,
        replan=True,
        checker=None,
        canceled=lambda stage: False,
        belief=None,
    ):
        tree = document_from(tree).tree() if isinstance(tree, str) else tree
        registry, stage = registry_of(scene), Stage(SymbolicWorld(scene), script or {})
        require_runnable(tree, registry)
        executor = LeafExecutor(belief or Belief(scene), stage.robot, checker=checker)
        running = TreeRun(tree, registry, executor, RunOptions(replan, waits=False))
        return running.run([stage], lambda: canceled(stage)).as_json(), stage

    return run
