"""Files that the release of this commit wrote. They must stay readable, so never rewrite them."""

import json
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

from saycan_planner.core.run_log import read_run_log
from saycan_planner.data.episodes import decode_image, read_episodes
from saycan_planner.report.page import write_report

FILES = Path(__file__).with_name("77280e9")
STEPS = [
    *("find the apple", "pick up the apple", "go to the trash can", "put down the apple"),
    *("find the coke", "pick up the coke", "go to the user", "put down the coke"),
]


@pytest.fixture
def run(tmp_path):
    """The run's folder. Its camera frames were not kept, so blank ones stand in."""
    shutil.copy(FILES / "run.jsonl", tmp_path)
    for frame in re.findall(r"frame-[\d-]+\.jpg", (FILES / "run.jsonl").read_text("utf-8")):
        Image.new("RGB", (4, 4)).save(tmp_path / frame)
    return tmp_path


def steps_of_tree(saycan, file):
    assert json.loads(saycan("tree", "check", file, "--json").stdout)["runnable"]
    result = json.loads(saycan("tree", "run", file, "--world", "symbolic", "--json").stdout)
    assert result["outcome"] == "done"
    return [step["text"] for step in result["steps"]]


def test_every_line_of_the_run_log_is_read(run):
    entries = read_run_log(run)
    assert len(entries) == len((run / "run.jsonl").read_text("utf-8").splitlines())
    assert [entry["text"] for entry in entries if entry["event"] == "executed"] == STEPS
    assert entries[-1]["result"]["outcome"] == "done"


def test_the_run_log_gives_a_report(run):
    page = write_report(run).read_text("utf-8")
    assert all(text in page for text in ("Throw away the apple and bring me a coke", *STEPS))
    assert "cut short" not in page


def test_the_run_log_is_saved_as_a_tree_that_repeats_it(saycan, run):
    assert saycan("tree", "save", run, "--out", "saved.xml").returncode == 0
    assert steps_of_tree(saycan, "saved.xml") == STEPS


def test_the_tree_is_checked_and_run(saycan):
    assert steps_of_tree(saycan, FILES / "tree.xml") == STEPS


def test_the_episodes_are_read_and_summarised(saycan):
    episodes = read_episodes([FILES / "episodes"])
    assert len(episodes) == 3
    for episode in episodes:
        assert {decode_image(image).shape for image in episode.images["head"]} == {(240, 320, 3)}
        assert len(episode.state) == len(episode.action) == len(episode.frame) > 0
    summary = json.loads(saycan("data", "info", FILES / "episodes", "--json").stdout)
    assert (summary["episodes"], summary["steps"]) == (3, sum(len(e.frame) for e in episodes))
