"""Writes a folder atomically."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from saycan_planner.core.errors import InputError


@contextmanager
def atomic_folder(out: Path) -> Iterator[Path]:
    """Yield an empty folder that is renamed to `out` if the block raises nothing.

    A killed process leaves it behind, hidden, so write the file that marks a data set last.
    """
    target = out.resolve()
    staging = target.parent / f".{target.name}.{uuid4().hex[:8]}.part"
    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise InputError(f"'{out}' exists and is not an empty folder; choose another")
        staging.mkdir(parents=True)
        yield staging
        staging.replace(target)  # fails if the target is no longer empty
    except OSError as error:
        raise InputError(f"cannot write {out}: {error.strerror or error}") from error
    finally:
        shutil.rmtree(staging, ignore_errors=True)
