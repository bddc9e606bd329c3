"""Keeps standard output free for results."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def stdout_on_stderr() -> Iterator[None]:
    """Redirect stdout to stderr, because the middleware's warnings would corrupt --json output."""
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        os.dup2(stdout, 1)
        os.close(stdout)
