import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import shipped_path
from saycan_planner.core.scene import load_scene
from saycan_planner.dialogue.calibrating import read_meanings, score
from saycan_planner.dialogue.calibration import read_calibration
from saycan_planner.dialogue.conformal import highest_coverage, least_odds
from saycan_planner.dialogue.loading import settle
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.language.options import LanguageOptions

scores = st.lists(st.floats(0, 1), min_size=2, max_size=60)
coverages = st.integers(50, 99).map(lambda percent: percent / 100)


@given(scores, coverages)
def test_whichever_example_is_held_out_the_coverage_is_kept(scores, coverage):
    held_out = [
        s >= least_odds(scores[:i] + scores[i + 1 :], coverage) for i, s in enumerate(scores)
    ]
    assert sum(held_out) >= coverage * len(scores) - 1e-9


def test_the_bar_is_no_lower_than_needed():
    assert least_odds([n / 100 for n in range(99, 0, -1)], 0.9) == 0.1


@given(scores, coverages)
def test_the_highest_coverage_is_the_last_with_a_bar(scores, coverage):
    assert (least_odds(scores, coverage) > 0) == (coverage <= highest_coverage(scores))


def meanings(tmp_path, text):
    (tmp_path / "examples.yaml").write_bytes(text.encode())
    return list(read_meanings(tmp_path / "examples.yaml", load_scene()))


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("[Pepsi to  USER, tea to table]", 0.5),
        ("[[coke to user, pepsi to user], tea to table]", 1.0),
        ("[tea to table, coke to user]", 1.0),
        ("[coke to user, apple to table]", 0.25),
        ("[sponge to user, tea to table]", 0.0),
        ("coke to user", 0.0),
    ],
)
def test_the_score_is_the_odds_of_the_least_likely_clause(tmp_path, planner, goal, expected):
    (meaning,) = meanings(tmp_path, f"\ufeffRooms:\r\n- examples: [{{request: hi, goal: {goal}}}]")
    stated = (
        {"coke to user": 0.6, "pepsi to user": 0.3},
        {"tea to table": 0.8, "apple to table": 0.2},
    )
    assert score(planner(load_scene(), *stated).language, meaning) == pytest.approx(expected)


def test_a_goal_that_the_room_lacks_is_named(tmp_path):
    with pytest.raises(InputError, match=r"room 1: 'cok to user' .* did you mean 'coke to user'"):
        meanings(tmp_path, "rooms: [{examples: [{request: hi, goal: [cok to user]}]}]")


def test_the_shipped_calibrations_cover_the_shipped_examples():
    count = len([*read_meanings(shipped_path("training_data/calibration.yaml"), load_scene())])
    files = sorted(shipped_path("models/triage").glob("*.json"))
    assert len(files) == 2
    for file in files:
        calibration = read_calibration(file)
        assert (Path(calibration.model).name, len(calibration.scores)) == (file.stem, count)


def test_a_higher_coverage_lowers_the_bar():
    low, high = (
        settle(LanguageOptions(), TriageOptions(coverage=c)).bar
        for c in (0.7, TriageOptions.coverage)
    )
    assert low > high > 0


@pytest.mark.parametrize(
    ("model", "options", "cause"),
    [
        ("mine", {"triage": "learned"}, "no probe is shipped"),
        ("mine", {"triage": "conformal"}, "no calibration fits"),
        ("mine", {"coverage": 0.8}, "no calibration fits"),
        ("mine", {"calibration": "c.json"}, "at most 0.75"),
        ("mine", {"triage": "entropy"}, "needs a threshold"),
        ("other", {"calibration": "c.json"}, "was fitted for mine"),
        ("http://localhost/v1", {"triage": "entropy"}, "needs a local model"),
    ],
)
@pytest.mark.model
def test_a_promise_that_cannot_be_kept_is_refused(tmp_path, monkeypatch, model, options, cause):
    monkeypatch.chdir(tmp_path)
    Path("c.json").write_text(json.dumps({"model": "mine", "adapter": "none", "scores": [1, 1, 1]}))
    with pytest.raises(InputError, match=cause):
        settle(LanguageOptions(model), TriageOptions(**options))
