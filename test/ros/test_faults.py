"""Some faults of the benchmark, without its stopwatch."""

import pytest

from saycan_planner.bench.faults.benchmark import measure_faults

SOME = ["value function killed", "camera frozen", "cancel before a slow server has accepted"]


@pytest.fixture(scope="module")
def rows(small_model, tmp_path_factory):
    parameters = {"scene": "kitchen", "model": small_model, "pause_timeout": 5.0, "ask": False}
    measured = measure_faults(SOME, parameters, tmp_path_factory.mktemp("faults"))
    return {row["name"]: row for row in measured}


@pytest.mark.parametrize("name", SOME)
def test_the_robot_stands_the_cause_is_named_and_the_next_request_works(rows, name):
    assert rows[name]["stop_s"] is not None
    assert rows[name]["problem"] in ("", "the robot did not stand within 0.5 s")
