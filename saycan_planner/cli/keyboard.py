"""Reads replies from standard input, with a timeout."""

import os
import select
import time
from contextlib import suppress

from saycan_planner.core.conversation import Question
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.text import MAX_REQUEST_LENGTH, clean_request, one_line

PIPE_TIMEOUT_S = 5.0  # a program that pipes a reply in does so at once
_POLL_S = 0.05
_MAX_LINE_BYTES = 4 * (MAX_REQUEST_LENGTH + 1)


class StdinReplies:
    """A `Person` and a `ReplySource`. It reads single bytes, to take only the reply from a pipe."""

    def __init__(self, timeout_s: float, descriptor: int = 0) -> None:
        self._descriptor = descriptor
        self._is_terminal = os.isatty(descriptor)
        self._timeout_s = timeout_s if self._is_terminal else min(timeout_s, PIPE_TIMEOUT_S)
        self._question: Question | None = None
        self._line = bytearray()
        self._deadline = 0.0

    def __call__(self, question: Question) -> str:
        self.listen(question)
        while not (reply := self.poll()):
            time.sleep(_POLL_S)
        return reply

    def listen(self, question: Question) -> None:
        self._question, self._deadline = question, time.monotonic() + self._timeout_s

    def poll(self) -> str | None:
        """Return a complete reply, or None. Raises RequestEndedError if no valid one will come."""
        while (byte := self._next_byte()) is not None:
            self._line += byte
            if byte in (b"\n", b"") or len(self._line) > _MAX_LINE_BYTES:
                line, self._line = self._line.decode("utf-8", "replace"), bytearray()
                if one_line(line):
                    return _checked(line)
            if not byte:
                raise self._unanswered("standard input has ended")
            if time.monotonic() > self._deadline:
                break
        if time.monotonic() > self._deadline:
            raise self._unanswered(f"none came in {self._timeout_s:g} s")
        return None

    def _next_byte(self) -> bytes | None:
        try:
            ready = not self._in_background() and select.select([self._descriptor], [], [], 0)[0]
            return os.read(self._descriptor, 1) if ready else None
        except OSError:  # closed, as by nohup
            return b""

    def _in_background(self) -> bool:
        """Whether this is a background job, which would be stopped if it read the terminal."""
        with suppress(OSError):
            return os.tcgetpgrp(self._descriptor) not in (0, os.getpgrp())
        return False

    def _unanswered(self, why: str) -> RequestEndedError:
        assert self._question
        advice = (
            "" if self._is_terminal else "; say it in the request, pipe a reply in, or add --no-ask"
        )
        return RequestEndedError(
            Code.UNANSWERED, f"no reply to '{self._question.text}': {why}{advice}"
        )


def _checked(line: str) -> str:
    try:
        return clean_request(line.rstrip("\r\n"), "reply")
    except InputError as error:
        raise RequestEndedError(Code.INVALID_REQUEST, str(error)) from error
