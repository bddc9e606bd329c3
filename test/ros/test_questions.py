"""Questions over ROS, from a real model with its shipped probe."""

import json
import subprocess

import pytest

from installed import SAYCAN
from saycan_planner import msg
from saycan_planner.core.outcomes import Code
from saycan_planner.core.run_log import read_run_log
from saycan_planner.ros.calls import wait_for
from saycan_planner.ros.node import LATCHED
from waiting import TIMEOUT_S, connected, result_of

AMBIGUOUS = "Put the coke on the counter"


@pytest.fixture(scope="module")
def client(start_graph, node, larger_model):
    with start_graph("symbolic", model=larger_model, ask=True, reply_timeout=8) as graph:
        yield connected(node, graph)


@pytest.fixture
def asked(client, listen):
    """A running request, and its open question."""
    goal = client.send(AMBIGUOUS, lambda plan: None, dry_run=True)
    questions = listen(msg.Question, "question", LATCHED)
    wait_for("a question", lambda: goal.finished or (questions and questions[-1].open), TIMEOUT_S)
    assert not goal.finished, goal.response
    return goal, questions


def test_the_first_proper_reply_counts(client, asked):
    goal, questions = asked
    number = questions[-1].id
    assert set(questions[-1].options) == {"close counter", "far counter"}
    assert "is empty" in client.answer(" ", number).error_msg
    assert "has been asked" in client.answer("close", number + 1).error_msg
    assert client.answer(" Far\n").error_code == Code.NONE
    second = client.answer("close", number)
    assert (second.error_code, "already" in second.error_msg) == (Code.INVALID_REQUEST, True)
    result = result_of(goal)
    assert result.steps[-2].text == "go to the far counter"
    assert (result.plan.verdict, [q.answer for q in result.plan.questions]) == (
        "ambiguous",
        ["Far"],
    )
    wait_for("the question to close", lambda: not questions[-1].open, TIMEOUT_S)


def test_with_no_reply_nothing_moves_and_a_late_one_is_told_so(client, asked):
    goal, questions = asked
    result = result_of(goal)
    assert (result.error_code, result.plan.attempts) == (Code.UNANSWERED, [])
    assert client.answer("far", questions[-1].id).error_code == Code.TIMEOUT


def test_a_cancel_ends_the_wait(asked):
    goal, _ = asked
    goal.cancel()
    result = result_of(goal)
    assert (result.error_code, result.plan.questions[0].open) == (Code.CANCELED, False)


def test_an_infeasible_request_is_declined_unless_the_goal_turns_triage_off(client):
    result = client.carry_out("Sing me a song")
    assert (result.error_code, result.plan.verdict) == (Code.REFUSED, "infeasible")
    assert not result.plan.attempts
    result = client.carry_out("Sing me a song", ask=False, dry_run=True)
    assert (result.plan.verdict, bool(result.plan.decisions)) == ("", True)


def test_a_clear_request_is_logged_as_judged_and_carried_out_unasked(client, tmp_path):
    command = [SAYCAN, "run", "Bring me the apple", "--world", "robot", "--report", tmp_path]
    result = json.loads(subprocess.check_output([*command, "--json"], stdin=subprocess.DEVNULL))
    assert (result["verdict"], result["questions"]) == ("clear", [])
    assert {"name": "apple", "at": "user"} in client.ground_truth()["final"]
    events = ["started", "conversed", *["decided", "executed"] * 4, "decided", "finished"]
    assert [entry["event"] for entry in read_run_log(tmp_path)] == events
