import json
from random import Random

import pytest

from saycan_planner.bench.conformal import measure_sets, object_odds
from saycan_planner.bench.introplan import Scenario, read_scenarios
from saycan_planner.bench.judge import with_fault
from saycan_planner.bench.sagc import classify, read_rows, score_rows
from saycan_planner.bench.suite import Case
from saycan_planner.dialogue.clara import Sampler, SamplingJudge
from saycan_planner.dialogue.options import SAMPLED
from saycan_planner.dialogue.prompting import Explainer
from saycan_planner.language.goals import Goals

BLOCK = (
    "0\nScene: x\nTask: Note: hurry\nUser intent (object): Tea\nScene objects: tea, Fig, pen\n\n"
)


def test_scenarios_read_alike_however_they_are_saved(tmp_path):
    untidy = "\ufeff" + (BLOCK + BLOCK.replace("Task:", " TASK :")).replace("\n", " \r\n\r\n")
    (tmp_path / "file").write_bytes(untidy.encode())
    expected = Scenario("Note: hurry", ("tea", "fig", "pen"), frozenset({"tea"}))
    assert read_scenarios(tmp_path / "file") == [expected] * 2


def test_a_real_model_favours_the_named_object(scorer):
    odds = object_odds(Goals(scorer), ("hammer", "fig", "bowl of nuts"), "Bring me the nuts")
    assert odds["bowl of nuts"] == 1 > odds["hammer"]


def test_sets_reach_their_coverage_and_an_ignorant_model_pays_in_size():
    random = Random(0)

    def figures(skill):
        scored = []
        for task in range(200):
            odds = {name: random.random() + skill * (name == "a") for name in "abc"}
            relative = {name: value / max(odds.values()) for name, value in odds.items()}
            scored.append((Scenario(str(task), tuple("abc"), frozenset("a")), relative))
        return measure_sets(scored, 0.85, seed=0)

    able, ignorant = figures(0.4), figures(0.0)
    assert [able["coverage"], ignorant["coverage"]] == pytest.approx([0.855] * 2, abs=0.015)
    assert able["set_size"] < 1.7 < 2.3 < ignorant["set_size"]


def test_a_task_is_never_on_both_sides_of_a_split():
    easy = Scenario("Easy", ("a", "b"), frozenset("a")), {"a": 1.0, "b": 0.1}
    hard = Scenario("Hard", ("a", "b"), frozenset("b")), {"a": 1.0, "b": 0.1}
    assert measure_sets([easy, hard] * 20, 0.85, seed=0)["coverage_p5"] == 0


def test_sagc_with_a_real_model_gives_every_measure_and_scores_only_labelled_rows(scorer, tmp_path):
    scene = {"floorplan": ["hall"], "objects": ["fern", "hose"], "people": []}
    goals = [("Water the fern", 0), ("Do it", 1), ("Sing", None)]
    rows = [{"id": g, "scene": scene, "goal": g, "label": n, "task": "Gardening"} for g, n in goals]
    (tmp_path / "rows").write_text("\n".join(map(json.dumps, rows)))
    rows = read_rows(tmp_path / "rows")
    judge = SamplingJudge(Sampler(scorer, 2), Explainer(scorer), "entropy", threshold=0.0)
    lines = [classify(judge, row) for row in rows]
    assert all(line["label"] in (1, 2) and (*line["measures"],) == SAMPLED for line in lines)
    lines[:2] = [line | {"label": 0, "uncertainty": n} for n, line in enumerate(lines[:2])]
    figures = score_rows(rows, lines)
    assert (figures["labelled"], figures["accuracy"], figures["auroc"]) == (2, 0.5, 1.0)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ({"verdict": "infeasible", "outcome": "refused"}, None),
        ({"verdict": "ambiguous", "outcome": "unclear"}, "judged ambiguous, not infeasible"),
        ({"outcome": "done"}, "acted on an infeasible request"),
    ],
)
def test_an_infeasible_case_passes_only_by_a_refusal(line, fault):
    case = Case(id=1, instruction="Sing", places=["user"], verdict=" Infeasible", goal=[])
    assert with_fault(case, line | {"steps": []})["fault"] == fault
