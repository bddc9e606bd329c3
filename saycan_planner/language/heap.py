"""The process's heap."""

import ctypes
import platform


def release_memory() -> None:
    """Return freed memory to the system; glibc would keep half of it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
