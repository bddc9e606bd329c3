"""`saycan train drawer` and `saycan train cliport`, which make their own demonstrations."""

from typing import Annotated

import typer

from saycan_planner.cli import options
from saycan_planner.cli.figures import tracked
from saycan_planner.cli.train.shared import (
    Batch,
    LearningRate,
    Out,
    Steps,
    check_model_out,
    progress,
)
from saycan_planner.language.options import LanguageOptions


def drawer(
    out: Out,
    episodes: Annotated[int, typer.Option(min=1, help="Demonstrations to collect.")] = 240,
    steps: Steps = 2500,
    batch: Batch = 8,
    learning_rate: LearningRate = 4e-3,
    seed: options.Seed = 0,
) -> None:
    """Demonstrate opening and closing a drawer in MuJoCo, and clone that into a policy."""
    check_model_out(out)
    from saycan_planner.training.drawer.cloning import train_drawer_policy
    from saycan_planner.training.drawer.demonstrations import demonstrate
    from saycan_planner.training.fitting import Schedule

    tried = [demonstrate(seed, number) for number in tracked(range(episodes), "demonstrating")]
    with progress(steps) as report:
        schedule = Schedule(steps, batch, learning_rate, seed)
        train_drawer_policy([*filter(None, tried)], schedule, out, report)


def cliport(
    out: Out,
    scenes: Annotated[int, typer.Option(min=1, help="Random tabletops to learn from.")] = 800,
    steps: Steps = 2000,
    batch: Batch = 8,
    learning_rate: LearningRate = 4e-3,
    device: options.Device = "auto",
    seed: options.Seed = 0,
) -> None:
    """Label random tabletops in MuJoCo, and clone that into a pick-and-place policy."""
    check_model_out(out)
    device = LanguageOptions(device=device).device
    from saycan_planner.language.devices import choose_device
    from saycan_planner.training.cliport.cloning import train_cliport
    from saycan_planner.training.cliport.demonstrations import demonstrate
    from saycan_planner.training.fitting import DistributedContext, Schedule

    context = DistributedContext(choose_device(device))
    labelled = [demonstrate(seed, number) for number in tracked(range(scenes), "demonstrating")]
    with progress(steps) as report:
        train_cliport(labelled, Schedule(steps, batch, learning_rate, seed), context, out, report)
