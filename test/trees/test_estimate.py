from random import Random

import pytest
from py_trees.behaviour import Behaviour
from py_trees.common import Status

from saycan_planner.core.domain import GroundedSkill
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code, SkillResult
from saycan_planner.core.scene import load_scene
from saycan_planner.report.log_writer import RunLog
from saycan_planner.trees import model
from saycan_planner.trees.builtin_nodes import built_in
from saycan_planner.trees.estimate import estimate
from saycan_planner.trees.model import STAFF, Node
from saycan_planner.trees.rates import Rates, measure_outcomes, stated_rates
from saycan_planner.trees.reading import document_from
from saycan_planner.trees.registry import registry_of

KITCHEN = registry_of(load_scene())
RUNS = 2000


def estimated(xml, *stated, tally=None, escalation=STAFF):
    tree = document_from(xml).tree()
    return estimate(
        tree,
        Rates(stated_rates(stated, tree), tally or {}, KITCHEN),
        registry_of(load_scene(), escalation).calls_staff,
    )


def guarded(body, cycles=1, attempts=3):
    retry = f'<RetryUntilSuccessful num_attempts="{attempts}">{body}</RetryUntilSuccessful>'
    return f'<Repeat num_cycles="{cycles}"><Selector>{retry}<{STAFF}/></Selector></Repeat>'


def test_the_papers_two_strawberries():
    found = estimated(guarded("<Sequence><Put/><IsIn/></Sequence>", 2), "Put=0.30")
    assert found.success == pytest.approx(0.4316, abs=1e-4)
    assert (found.weakest, found.unrated) == ("Put", ["IsIn"])


def test_the_weakest_is_the_one_that_costs_most_and_not_the_lowest_rate():
    xml = f"<Sequence>{guarded('<Hard/>', attempts=20)}{guarded('<Easy/>', 9, 1)}</Sequence>"
    assert estimated(xml, "Hard=0.3", "easy = 0.9").weakest == "Easy"


def test_only_the_named_action_counts_as_calling_staff():
    xml = "<Fallback><Try/><Ring/></Fallback>"
    assert estimated(xml, "Try=0.25").success == 1
    assert estimated(xml, "Try=0.25", escalation="Ring").success == 0.25


def test_huge_and_endless_loops_have_closed_forms():
    assert estimated(guarded("<A/>", attempts=-1), "A=0.001").success == pytest.approx(1)
    assert estimated(guarded("<A/>", attempts=-1), "A=0").success == 0
    assert estimated(guarded("<A/>", cycles=-1), "A=1").success == 0
    assert estimated(guarded("<A/>", cycles=2_000_000_000), "A=0.5").success == 0


@pytest.mark.parametrize(
    ("stated", "problem"),
    [("A=1.5", "from 0 to 1"), ("A=nan", "from 0 to 1"), ("A", "ID=P"), ("B=1", "no node 'B'")],
)
def test_bad_rates_are_refused(stated, problem):
    with pytest.raises(InputError, match=problem):
        estimated("<A/>", stated)


def test_unknown_logic_is_refused_unless_it_has_a_rate():
    xml = "<RecoveryNode><A/><B/></RecoveryNode>"
    with pytest.raises(InputError, match="logic of RecoveryNode"):
        estimated(xml, "A=0.5")
    assert estimated(xml, "RecoveryNode=0.7").success == 0.7


def test_rates_come_from_logs_by_call_or_else_by_skill(tmp_path):
    log = RunLog(tmp_path)
    for settings, attempts in (
        ({}, [("tea", 1)] * 4 + [("tea", 0), ("coke", 0), ("coke", Code.STOPPED)]),
        ({"dry run": "nothing moved"}, [("tea", 0)] * 9),
    ):
        log.started("", **settings)
        for name, code in attempts:
            log.on_result(GroundedSkill("pick", (name,), ""), SkillResult(Code(code)))
    xml = '<Sequence><Pick object="tea"/><Pick object="coke"/><Go place="user"/></Sequence>'
    found = estimated(xml, tally=measure_outcomes([tmp_path]))
    assert found.rates == pytest.approx({"Pick(tea)": 1 / 5, "Pick(coke)": 2 / 6})
    assert found.unrated == ["Go"]


class StaffCalledError(Exception):
    pass


class Chancy(Behaviour):
    def __init__(self, rate, random):
        super().__init__("")
        self.rate, self.random = rate, random

    def update(self):
        if self.rate is None:
            raise StaffCalledError
        return Status.SUCCESS if self.random.random() < self.rate else Status.FAILURE


def random_tree(random, depth, looped=False):
    if not depth:
        return Node(f"A{random.randrange(4)}")
    kind = random.choice(
        [model.SEQUENCE, model.FALLBACK, model.RETRY, model.REPEAT] * 3
        + [STAFF] * 3
        + [model.INVERTER, model.FORCE_SUCCESS, model.FORCE_FAILURE, model.MEMORY_SEQUENCE]
    )
    looping = looped or kind in (model.RETRY, model.REPEAT, model.MEMORY_SEQUENCE)
    one, other = (random_tree(random, depth - 1, looping) for _ in "ab")
    if kind == STAFF:
        return Node(model.FALLBACK, {}, (one, Node(STAFF)))
    if kind == model.MEMORY_SEQUENCE:
        body = Node(model.SEQUENCE if looped else kind, {}, (one, other))
        return Node(model.RETRY, {"num_attempts": "3"}, (body,))
    if kind in model.NUMBER_PORTS:
        return Node(kind, {model.NUMBER_PORTS[kind]: f"{random.randint(1, 3)}"}, (one,))
    return Node(kind, {}, (one, other) if model.SUPPORTED[kind] == model.CONTROL else (one,))


def simulated(tree, rates, random):
    def build(node):
        if node.id in model.SUPPORTED:
            return built_in(node, [build(child) for child in node.children])
        return Chancy(rates.get(node.id), random)

    root = build(tree)
    try:
        while root.status in (Status.INVALID, Status.RUNNING):
            root.tick_once()
    except StaffCalledError:
        return False
    return root.status == Status.SUCCESS


@pytest.mark.parametrize("seed", range(12))
def test_the_estimate_agrees_with_simulated_runs_of_random_trees(seed):
    random, chance = Random(seed), 0
    while not 0.05 < chance < 0.95:  # a certain outcome would prove little
        tree = random_tree(random, 4)
        rates = {f"A{n}": random.uniform(0.2, 0.95) for n in range(4)}
        chance = estimate(
            tree, lambda node, rates=rates: (node.id, rates.get(node.id)), KITCHEN.calls_staff
        ).success
    share = sum(simulated(tree, rates, random) for _ in range(RUNS)) / RUNS
    assert share == pytest.approx(chance, abs=0.03)


def test_a_sequence_with_memory_resumes_and_is_estimated_so():
    xml, random = (
        guarded("<SequenceWithMemory><A/><A/></SequenceWithMemory>", attempts=2),
        Random(0),
    )
    retry = document_from(xml).tree().children[0].children[0]
    assert (
        estimate(
            retry, lambda node: (node.id, {"A": 0.5}.get(node.id)), KITCHEN.calls_staff
        ).success
        == 0.5
    )
    share = sum(simulated(retry, {"A": 0.5}, random) for _ in range(RUNS)) / RUNS
    assert share == pytest.approx(0.5, abs=0.03)
    with pytest.raises(InputError, match="in a loop"):
        estimated(xml, "A=0.5")
