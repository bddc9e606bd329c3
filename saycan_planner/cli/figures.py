"""Helpers for commands that measure: progress bars, result files and printed figures."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import typer
from rich.console import Console
from rich.progress import track

from saycan_planner.core.errors import InputError

_Item = TypeVar("_Item")

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def tracked(items: Sequence[_Item], label: str) -> Iterable[_Item]:
    """Iterate with a progress bar on standard error."""
    return track(items, label, console=console, transient=True)


def check_out(out: Path, source: Path) -> None:
    """Raise InputError unless `out` is a file path in an existing folder, other than `source`."""
    if (
        out.is_dir()
        or not out.parent.is_dir()
        or (out.exists() and source.exists() and out.samefile(source))
    ):
        raise InputError(f"--out must name a file other than {source.name}, in a folder: '{out}'")


@contextmanager
def result_lines(out: Path) -> Iterator[Callable[[Mapping[str, Any]], None]]:
    """Yield a function that writes one JSON line to `out` and flushes it."""
    try:
        file = out.open("w", encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write {out}: {error.strerror}") from error
    with file:
        yield lambda line: print(json.dumps(line), file=file, flush=True)


def show(figures: Mapping[str, Any], as_json: bool) -> None:
    """Print the figures on standard output, as one JSON object or one per line."""
    if as_json:
        typer.echo(json.dumps(figures))
        return
    for name, value in figures.items():
        typer.echo(f"{name:24} {round(value, 3) if isinstance(value, float) else value}")
