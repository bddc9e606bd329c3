"""Lets slow work notice a cancel, without a callback passed through every layer above it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

from saycan_planner.core.outcomes import Code, RequestEndedError

_POLL_S = 0.02
_canceled: ContextVar[Callable[[], bool]] = ContextVar("canceled", default=lambda: False)


@contextmanager
def cancelable(canceled: Callable[[], bool]) -> Iterator[None]:
    """Applies to this thread, and to those that run in a `copy_context()` of it."""
    token = _canceled.set(canceled)
    try:
        yield
    finally:
        _canceled.reset(token)


def raise_if_canceled() -> None:
    if _canceled.get()():
        raise RequestEndedError(Code.CANCELED, "the request was canceled")


def wait_for(event: Event, timeout_s: float) -> bool:
    """Like `event.wait`, but raises RequestEndedError on a cancel."""
    deadline = time.monotonic() + timeout_s
    while True:
        raise_if_canceled()
        left_s = deadline - time.monotonic()
        if event.wait(min(left_s, _POLL_S)) or left_s <= 0:
            return event.is_set()
