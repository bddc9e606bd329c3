import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from saycan_planner.bench.baselines import run_baseline
from saycan_planner.bench.metrics import auroc, calibration_error
from saycan_planner.bench.skills import measure_skills
from saycan_planner.bench.suite import read_suite
from saycan_planner.bench.value_picture import draw_values
from saycan_planner.core.scene import load_scene


@given(st.lists(st.tuples(st.integers(0, 5), st.booleans()), min_size=1))
def test_auroc_is_the_share_of_pairs_in_the_right_order(rows):
    pairs = [(a > b) + (a == b) / 2 for a, won in rows if won for b, also in rows if not also]
    expected = pytest.approx(sum(pairs) / len(pairs)) if pairs else None
    assert auroc(*zip(*rows, strict=True)) == expected


def test_errors_in_different_bins_do_not_cancel():
    assert calibration_error([0.25] * 4, [1, 0, 0, 0]) == 0
    assert calibration_error([0.25, 0.75], [1, 0]) == 0.75
    assert calibration_error([1.0, 0.0], [1, 0]) == 0


@pytest.mark.simulator
def test_the_benchmark_measures_the_learned_models(shipped):
    figures = json.loads(json.dumps(measure_skills(load_scene(), shipped, episodes=4, seed=0)))
    assert figures["pick_success"] == 1 - len(figures["failures"]) / 4 > figures["blind_success"]
    assert figures["value_auroc"] > 0.5 > figures["value_ece"]
    assert all(figures[key] > 0 for key in ("policy_ms", "value_ms", "value_one_ms"))


@pytest.mark.simulator
def test_the_picture_has_bars_for_what_is_in_view(shipped, tmp_path):
    draw_values(load_scene(), shipped, 0, tmp_path / "values.png")
    picture = Image.open(tmp_path / "values.png")
    colours = {colour: count for count, colour in picture.getcolors(2**24)}
    assert colours[0xD9, 0x57, 0x4A] > 1000


@pytest.mark.parametrize("projected", [False, True])
@pytest.mark.simulator
def test_a_baseline_manages_one_skill_and_no_more(shipped, tmp_path, projected):
    scene = {"places": ["user", "table"], "robot": {"at": "table"}}
    scene["objects"] = [{"name": name, "at": "table"} for name in ("apple", "coke")]
    cases = [
        {"id": "a", "instruction": "Pick up the apple", "goal": [{"hold": ["apple"]}]},
        {"id": "b", "instruction": "Bring me a coke", "goal": [{"move": ["coke"], "to": "user"}]},
    ]
    (tmp_path / "suite").write_text("\n".join(json.dumps(scene | case) for case in cases))
    single, request = (
        run_baseline(c, projected, shipped, 0) for c in read_suite(tmp_path / "suite")
    )
    assert (single["fault"], single["holding"]) == (None, "apple")
    assert request["fault"]
