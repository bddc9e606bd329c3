"""Keeping standard output for results."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def stdout_on_stderr() -> Iterator[None]:
    """The middleware writes its warnings to standard output, which --json reserves."""
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        os.dup2(stdout, 1)
        os.close(stdout)
