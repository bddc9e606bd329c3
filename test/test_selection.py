"""The guards of `make test-fast` and `.ci/run`, each on a small suite of its own."""

import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from installed import NO_DATA, NO_ROS2, ROOT
from saycan_planner.ros.bringup.processes import private_domain
from selection import LONGEST_FIRST

SKIPS = f"""
import pytest
def test_data(): pytest.skip({NO_DATA!r})
@pytest.mark.skipif(True, reason={NO_ROS2!r})
def test_launch(): pass
def test_other(): pytest.skip("Gazebo is missing")
"""
SKIPPED_WHOLE = "import pytest; pytest.importorskip('no_such_library')"
SLOW = """
import pytest
@pytest.fixture
def domain(): pass
@pytest.fixture
def node(domain): pass
def test_by_fixture(node): pass
@pytest.mark.simulator
def test_by_marker(): pass
def test_quick(): pass
def test_graph():
    import rclpy
    rclpy.init()
def test_simulator():
    import mujoco
    model = mujoco.MjModel.from_xml_string("<mujoco/>")
    mujoco.mj_step(model, mujoco.MjData(model))
def test_model():
    from saycan_planner.language.download import model_folder
    model_folder("HuggingFaceTB/SmolLM2-135M-Instruct")
"""


def outcomes(folder, sources, *options, **variables):
    """By test, or by file where a whole one is skipped."""
    for number, source in enumerate(sources):
        (folder / f"test_{number}.py").write_text(source)
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTEST", "HF_"))}
    paths = os.pathsep.join([str(ROOT / "test/support"), *sys.path])
    own = {"PYTHONPATH": paths, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-p", "selection", "--junitxml", "results.xml"]
    command += ["--continue-on-collection-errors", *options]
    ended = subprocess.run(command, cwd=folder, env=inherited | own | variables)
    cases = ElementTree.parse(folder / "results.xml").iter("testcase")
    found = {case.get("name"): case[0].tag if len(case) else "passed" for case in cases}
    assert ended.returncode == bool({"failure", "error"} & {*found.values()})
    return {name: outcome.replace("error", "failure") for name, outcome in found.items()}


def test_only_a_lack_of_ros2_or_of_the_data_excuses_a_skip(tmp_path):
    lacking = {"SAYCAN_DATA": "", "PATH": str(tmp_path)}
    assert outcomes(tmp_path, [SKIPS, SKIPPED_WHOLE], "--strict-skips", **lacking) == {
        "test_data": "skipped",
        "test_launch": "skipped",
        "test_other": "failure",
        "test_1": "failure",
    }


def test_where_both_are_there_no_skip_is_excused(tmp_path):
    (tmp_path / "ros2").touch(0o755)
    present = {"SAYCAN_DATA": str(tmp_path), "PATH": str(tmp_path)}
    assert {*outcomes(tmp_path, [SKIPS], "--strict-skips", **present).values()} == {"failure"}


def test_a_slow_test_is_left_out_of_the_fast_run_or_fails_there(tmp_path):
    with private_domain():  # in case that the guard lets ROS start
        found = outcomes(tmp_path, [SLOW], "--fast")
    unmarked = dict.fromkeys(["test_graph", "test_simulator", "test_model"], "failure")
    assert found == {"test_quick": "passed"} | unmarked


def test_the_longest_files_exist():
    assert [file for file in LONGEST_FIRST if not (ROOT / "test" / file).is_file()] == []


@pytest.mark.parametrize("has_data", [True, False])
def test_ci_is_strict_about_skips_and_names_the_data_where_it_exists(tmp_path, has_data):
    shutil.copytree(ROOT / ".ci", tmp_path / "checkout/.ci")
    data, tools = tmp_path / "shared/data", tmp_path / "bin"
    if has_data:
        data.mkdir(parents=True)
    tools.mkdir()
    for name, script in {
        "make": 'echo "$* $PYTEST_ADDOPTS $SAYCAN_DATA"',
        "dpkg-query": "echo ok installed",
        "python3": "",
    }.items():
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
    variables = {"PATH": f"{tools}:/usr/bin:/bin", "HOME": str(tmp_path)}
    calls = subprocess.check_output([tmp_path / "checkout/.ci/run"], env=variables, text=True)
    assert f"test --strict-skips {data if has_data else ''}" in calls.splitlines()
    assert "lint" in calls.split()
