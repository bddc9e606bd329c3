"""Options and helpers that the training commands share."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from saycan_planner.cli.figures import check_out
from saycan_planner.core.errors import InputError

Out = Annotated[Path, typer.Option(help="The model's file. A checkpoint is kept beside it.")]
Steps = Annotated[int, typer.Option(min=1, help="Of the optimiser.")]
Batch = Annotated[int, typer.Option(min=2, help="For each step and process.")]
LearningRate = Annotated[float, typer.Option(min=0, help="At its peak.")]
_LOG_LINES_PER_RUN = 100


def check_model_out(out: Path, sources: Sequence[Path] = ()) -> None:
    """Raise InputError unless `out` is a file path in an existing folder, and not a source."""
    for source in sources:
        check_out(out, source)
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"--out must name a file in a folder that exists, not '{out}'")


@contextmanager
def progress(steps: int) -> Iterator[Callable[[int, float], None]]:
    """Yield a callback of step and loss, which draws a bar or, without a terminal, prints lines."""
    console = Console(stderr=True)
    with Progress(console=console, disable=os.environ.get("RANK", "0") != "0") as bar:
        task = bar.add_task("loading", total=steps)

        def report(step: int, loss: float) -> None:
            bar.update(task, completed=step, description=f"loss {loss:.2f}")
            if not console.is_terminal and step % max(1, steps // _LOG_LINES_PER_RUN) == 0:
                console.print(f"step {step} of {steps}: loss {loss:.3f}")

        yield report
