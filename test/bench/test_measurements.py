from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import yaml

from saycan_planner.bench.speed import llama_cpp_peer, memory, scoring
from saycan_planner.bench.speed.scene_cost import measure_scene
from saycan_planner.bench.speed.triage_time import measure_triage
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import locate
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.language.options import LanguageOptions
from scripted import Talk

TIMES = (
    *(
        "floor_s",
        "first_motion_s",
        "first_motion_p95_s",
        "float32_first_motion_s",
        "first_motion_ros_s",
    ),
    *("decision_s", "decision_551_s", "naive_s", "batched_s"),
)


@pytest.fixture
def options(small_model):
    return LanguageOptions(small_model, device="cpu")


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


@pytest.mark.graph
def test_scoring_times_each_way_and_finds_the_same_winner(options):
    figures = scoring.measure_scoring(options, TriageOptions(ask=False, reader="none"), 1, False)
    assert figures["precision"] == "int8"
    assert all(figures[name] > 0 for name in TIMES)
    assert (figures["requests"], figures["skills"], figures["same_winner"]) == (1, [51, 551], 1.0)


def test_scoring_refuses_a_server(options):
    with pytest.raises(InputError, match="needs a local model"):
        scoring.measure_scoring(
            replace(options, model="http://127.0.0.1:9/v1"), TriageOptions(), 1, False
        )


def test_memory_counts_at_least_the_weights(options):
    figures = memory.measure_memory(options, "none", request_count=10)
    weights_gb = 135e6 / 1e9
    assert all(figures[f"{when}_gb"] > weights_gb for when in ("early", "middle", "late", "peak"))


def test_the_scene_benchmark_moves_an_object_after_the_scene_was_read(planner, room):
    scene = room("pen@desk")
    goals, warmed, scored = planner(scene, "pen to user").language, [], []
    stated = goals.scorer.score
    goals.scorer.warm = warmed.append
    goals.scorer.score = lambda query: scored.append(query.prompt) or stated(query)
    clarifier = Talk(scene, scorer=goals.scorer, reads=False).planner.clarifier
    assert measure_scene(goals, clarifier, scene, count=1, seed=0)["not_clear"] == 0
    assert "desk: pen" in warmed[-1] and "desk: pen" in scored[0]
    assert "desk: nothing" in scored[-1]


def test_the_triage_benchmark_leaves_out_what_is_asked_about(planner, room):
    scene = room("red pen@desk", "blue pen@desk")
    talking = Talk(scene, scorer=planner(scene, "red pen to user").language.scorer).planner
    requests = [(scene, f"task: move the {name} | to me") for name in ("red pen", "pen")]
    figures = measure_triage(talking.language, talking.clarifier, requests)
    assert (figures["requests"], figures["not_clear"]) == (1, 1)


def test_the_peer_reads_the_prompt_in_one_pass_and_the_meaning_token_by_token(monkeypatch):
    passes = []
    llama = SimpleNamespace(
        tokenize=lambda text, add_bos=True: [*text],
        input_ids=np.array([*b"o"]),
        eval=lambda tokens: passes.append(bytes(tokens)),
    )
    monkeypatch.setattr(llama_cpp_peer, "_load", lambda *_: llama)
    llama_cpp_peer._reading_s((), "o", "said", "abc")
    assert passes == [b"said", b"a", b"b"]
