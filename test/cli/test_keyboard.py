import os
import pty

import pytest

from saycan_planner.cli.keyboard import StdinReplies
from saycan_planner.core.conversation import Question
from saycan_planner.core.outcomes import Code, RequestEndedError

QUESTION = Question("Which pen: red or blue?")


@pytest.fixture(params=[os.pipe, lambda: pty.openpty()[::-1]], ids=["pipe", "terminal"])
def ends(request):
    reading, writing = request.param()
    yield reading, writing
    os.close(reading)
    os.close(writing)


def test_a_reply_is_one_tidy_line_and_empty_ones_are_skipped(ends):
    os.write(ends[1], "\ufeff\r\n  the  blé one \r\n".encode())
    assert StdinReplies(60, ends[0])(QUESTION) == "the blé one"


def test_silence_ends_the_wait(ends):
    os.write(ends[1], b"half a li")
    with pytest.raises(RequestEndedError, match=r"Which pen.*none came in 0\.1 s") as raised:
        StdinReplies(0.1, ends[0])(QUESTION)
    assert raised.value.code is Code.UNANSWERED


def test_a_second_line_is_left_for_the_next_question(ends):
    os.write(ends[1], b"red\nleft\n")
    assert [StdinReplies(60, ends[0])(QUESTION) for _ in range(2)] == ["red", "left"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "has ended.*--no-ask"), (b"a" * 10**6, "limit is 2,000")],
    ids=["empty", "endless"],
)
def test_a_file_without_a_reply(tmp_path, content, cause):
    (tmp_path / "input").write_bytes(content)
    with (tmp_path / "input").open() as file, pytest.raises(RequestEndedError, match=cause):
        StdinReplies(60, file.fileno())(QUESTION)
