"""The command of `saycan bench` that measures the RLDS reader."""

from pathlib import Path
from typing import Annotated

import typer

from saycan_planner.cli import options
from saycan_planner.cli.figures import show


def reading(
    path: Annotated[
        Path | None, typer.Argument(help="A data set to repeat; else made-up episodes.")
    ] = None,
    episodes: Annotated[int, typer.Option(min=1, help="In the smaller of the two copies.")] = 100,
    as_json: options.AsJson = False,
) -> None:
    """Measure the time and memory of reading RLDS, and of reading ten times as much."""
    from saycan_planner.bench.reading import measure_reading

    show(measure_reading(path, episodes), as_json)
