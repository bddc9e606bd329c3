"""`saycan train`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from saycan_planner.cli import options
from saycan_planner.core.errors import InputError
from saycan_planner.language.options import DEFAULT_MODEL

app = typer.Typer(help="Train the planner's models.", no_args_is_help=True)


@app.command()
def adapter(
    out: Annotated[Path, typer.Option(help="The adapter's file. A checkpoint is kept beside it.")],
    model: Annotated[str, typer.Option(help="A Hugging Face name or a folder.")] = DEFAULT_MODEL,
    steps: Annotated[int, typer.Option(min=1, help="One generated room each.")] = 400,
    seed: options.Seed = 0,
) -> None:
    """Teach a local model to state goals, on generated rooms. Run it again to resume."""
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"--out must name a file in a folder that exists, not '{out}'")
    from saycan_planner.training.adapter import Recipe, train_adapter

    with Progress(console=Console(stderr=True)) as progress:
        task = progress.add_task("loading", total=steps)

        def report(step: int, loss: float) -> None:
            progress.update(task, completed=step, description=f"loss {loss:.2f}")
            if not progress.console.is_terminal:
                progress.console.print(f"step {step} of {steps}: loss {loss:.3f}")

        train_adapter(Recipe(model, steps, seed), out, report)
