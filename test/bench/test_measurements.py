from dataclasses import replace

import pytest
import yaml

from saycan_planner.bench import memory, scoring
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import locate
from saycan_planner.language.options import LanguageOptions

TIMES = (
    *("floor_s", "first_motion_s", "first_motion_p95_s"),
    *("decision_s", "decision_551_s", "naive_s", "batched_s"),
)


@pytest.fixture
def options(small_model):
    return LanguageOptions(small_model, precision="float32", device="cpu")


@pytest.fixture(autouse=True)
def short_prompts(monkeypatch, tmp_path):
    """The shipped workload with one worked example, since reading them takes most of the time."""
    workload = scoring.load_workload()
    skills = yaml.safe_load(locate("mobile_manipulator", "skill").read_text())
    room = skills["rooms"][0]
    skills["rooms"] = [room | {"examples": room["examples"][:1]}]
    scene = yaml.safe_load(locate(workload.scene, "scene").read_text()) | {"skills": "skills.yaml"}
    for name, content in (("skills", skills), ("scene", scene)):
        (tmp_path / f"{name}.yaml").write_text(yaml.safe_dump(content, sort_keys=False))
    shorter = {"scene": str(tmp_path / "scene.yaml"), "requests": ("Bring me a coke",)}
    for module in (scoring, memory):
        monkeypatch.setattr(module, "load_workload", lambda: workload.model_copy(update=shorter))


def test_scoring_times_each_way_and_finds_the_same_winner(options):
    figures = scoring.measure_scoring(options, request_count=1)
    assert all(figures[name] > 0 for name in TIMES)
    assert (figures["requests"], figures["skills"], figures["same_winner"]) == (1, [51, 551], 1.0)


def test_scoring_refuses_a_server(options):
    with pytest.raises(InputError, match="needs a local model"):
        scoring.measure_scoring(replace(options, model="http://127.0.0.1:9/v1"), request_count=1)


def test_memory_counts_at_least_the_weights(options):
    figures = memory.measure_memory(options, request_count=10)
    weights_gb = 135e6 * 4 / 1e9
    assert all(figures[f"{when}_gb"] > weights_gb for when in ("early", "middle", "late", "peak"))
