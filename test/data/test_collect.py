import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from saycan_planner.core.scene import load_scene
from saycan_planner.policies.pick import spaces
from saycan_planner.skills.options import pick_skills
from saycan_planner.training.collection.collect import Collection, record

COLLECT = [Path(sys.executable).with_name("saycan"), "data", "collect"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.episode")}


def test_a_killed_collection_leaves_no_worker_and_resumes_to_the_same_files(tmp_path):
    broken, whole = ([*COLLECT, "--episodes", "16", "--out", tmp_path / name] for name in "ab")
    with subprocess.Popen([*broken, "--workers", "2"]) as process:
        while not contents(tmp_path / "a") and process.poll() is None:
            time.sleep(0.02)
        workers = psutil.Process(process.pid).children()
        process.kill()
    _, alive = psutil.wait_procs(workers, timeout=5)
    assert workers
    assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []
    assert 0 < len(contents(tmp_path / "a")) < 16
    subprocess.run(broken, check=True)
    subprocess.run([*whole, "--workers", "1"], check=True)
    assert len(contents(tmp_path / "a")) == 16
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_a_folder_is_not_filled_up_from_another_source(rollouts):
    before = contents(rollouts)
    done = subprocess.run([*COLLECT, "--out", rollouts], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "another scene, seed or policy" in done.stderr
    assert contents(rollouts) == before


def test_demonstrations_hold_successes_failures_noise_and_moves_of_the_base():
    collection = Collection(room=load_scene(), skills=pick_skills(load_scene()), seed=99)
    episodes = [record(collection, number, None) for number in range(16)]
    assert {episode.info.success for episode in episodes} == {True, False}
    assert any(e.info.success and e.action[0, spaces.DRIVE] for e in episodes)
    assert any((episode.action != episode.label).any() for episode in episodes)
    for episode in (episode for episode in episodes if episode.info.success):
        # The label of the image is where the hand then closed, give or take the noise.
        grasps = episode.info.grasps[episode.frame[-1]]
        grasp = next(grasp for grasp in grasps if grasp.skill == episode.info.skill)
        closed = episode.state[episode.state[:, spaces.HOLDING].argmax()]
        assert closed[spaces.POSITION] == pytest.approx((grasp.x, grasp.y, grasp.z), abs=0.04)
