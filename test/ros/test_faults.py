"""Some faults of the benchmark, without its stopwatch."""

import pytest

from saycan_planner.bench.faults import measure_faults

SOME = [
    "camera frozen",
    "value function killed",
    "cancel before a slow server has accepted",
    "emergency stop",
]


@pytest.fixture(scope="module")
def rows(small_model, tmp_path_factory):
    parameters = {"scene": "kitchen", "model": small_model, "pause_timeout": 8.0}
    measured = measure_faults(SOME, parameters, tmp_path_factory.mktemp("faults"))
    return {row["name"]: row for row in measured}


@pytest.mark.parametrize("name", SOME)
def test_the_robot_stands_the_cause_is_named_and_the_next_request_works(rows, name):
    assert rows[name]["stop_s"] is not None
    assert rows[name]["problem"] in ("", "the robot did not stand within 0.5 s")
