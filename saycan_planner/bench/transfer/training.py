"""Records the experiment's data sets, and trains its two policies."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path

from saycan_planner.bench.transfer.demonstrations import demonstrations
from saycan_planner.bench.transfer.experiment import Experiment, Variant
from saycan_planner.data.mixture import weighted_dataset
from saycan_planner.data.rlds.writing import write_rlds
from saycan_planner.policies.rtx.config import RT1_PRESETS
from saycan_planner.training.fitting import DistributedContext, ProgressCallback, Schedule
from saycan_planner.training.rtx.job import TrainingJob
from saycan_planner.training.rtx.rt1 import train_rt1


def demonstrate(experiment: Experiment, folder: Path, log: Callable[[str], None]) -> None:
    """Record the data sets that are missing from the folder."""
    for robot in experiment.robots:
        if not (folder / robot.name).exists():
            log(f"recording {robot.demonstrations} demonstrations of '{robot.name}'")
            episodes = demonstrations(experiment, robot, "demonstration")
            splits = {"train": islice(episodes, robot.demonstrations)}
            write_rlds(folder / robot.name, robot.name, splits, robot.alignment)


def train(
    experiment: Experiment,
    variant: Variant,
    seed: int,
    out: Path,
    distributed: DistributedContext,
    report: ProgressCallback,
) -> None:
    """Train RT-1-X on the robots' data sets, which are in the same folder as `out`."""
    robots = experiment.robots if variant == "mixed" else [experiment.robot(experiment.target)]
    mixture = [weighted_dataset(out.parent / robot.name, robot.weight) for robot in robots]
    schedule = Schedule(experiment.steps[variant], experiment.batch, experiment.learning_rate, seed)
    train_rt1(
        TrainingJob(mixture, schedule, distributed, out, report, out.parent / "frames"),
        RT1_PRESETS["small"],
    )
