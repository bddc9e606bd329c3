"""Writing a folder so that it appears whole or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from saycan_planner.core.errors import InputError


@contextmanager
def atomic_folder(out: Path) -> Iterator[Path]:
    """An empty folder that becomes `out` if the block ends well.

    A killed process leaves it behind, hidden, so write the file that marks a data set last.
    """
    target = out.resolve()
    unfinished = target.parent / f".{target.name}.{uuid4().hex[:8]}.part"
    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise InputError(f"'{out}' exists and is not an empty folder; choose another")
        unfinished.mkdir(parents=True)
        yield unfinished
        unfinished.replace(target)  # fails if something has filled it meanwhile
    except OSError as error:
        raise InputError(f"cannot write {out}: {error.strerror or error}") from error
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
