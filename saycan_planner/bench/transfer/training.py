"""Making the experiment's data sets, and training its two policies."""

from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

from saycan_planner.bench.transfer.demonstrations import demonstrations
from saycan_planner.bench.transfer.experiment import Experiment, RobotSpec
from saycan_planner.data.mixture import weighted_dataset
from saycan_planner.data.rlds.writing import write_rlds
from saycan_planner.policies.rtx.config import RT1_PRESETS
from saycan_planner.training.fitting import DistributedContext, ProgressCallback, Schedule
from saycan_planner.training.rtx.job import TrainingJob
from saycan_planner.training.rtx.rt1 import train_rt1


def demonstrate(experiment: Experiment, folder: Path, say: Callable[[str], None]) -> None:
    """Writes the data sets that the folder still lacks."""
    for robot in experiment.robots:
        if not (folder / robot.name).exists():
            say(f"recording {robot.demonstrations} demonstrations of '{robot.name}'")
            episodes = demonstrations(experiment, robot, "demonstration")
            splits = {"train": islice(episodes, robot.demonstrations)}
            write_rlds(folder / robot.name, robot.name, splits, robot.alignment)


def train(
    experiment: Experiment,
    robots: Sequence[RobotSpec],
    out: Path,
    context: DistributedContext,
    report: ProgressCallback,
) -> None:
    """On the data sets beside `out`."""
    mixture = [weighted_dataset(out.parent / robot.name, robot.weight) for robot in robots]
    schedule = Schedule(experiment.steps, experiment.batch, experiment.learning_rate)
    train_rt1(
        TrainingJob(mixture, schedule, context, out, report, out.parent / "frames"),
        RT1_PRESETS["small"],
    )
