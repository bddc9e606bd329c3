"""The commands that collect grasps and train the grasp model: under `saycan data` and `train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from saycan_planner.cli import options
from saycan_planner.cli.figures import show, tracked
from saycan_planner.cli.train.shared import (
    Batch,
    LearningRate,
    Out,
    Steps,
    check_model_out,
    progress,
)
from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import load_scene
from saycan_planner.data.grasp_records import read_records
from saycan_planner.policies.choice import find_grasp_model
from saycan_planner.policies.shipped import GRASP
from saycan_planner.robot.profile import simulated_robot

if TYPE_CHECKING:
    from saycan_planner.sim.objects.bodies import RigidBody

Records = Annotated[list[Path], typer.Argument(help="Folders of .grasps files.")]
OutFolder = Annotated[Path, typer.Option(help="The folder that gets one file an object.")]
Count = Annotated[int, typer.Option(min=1, max=999_999, help="How many objects in all.")]
Scans = Annotated[
    Path | None, typer.Option(help="A service suite, whose meshes join the generated shapes.")
]
HoldOut = Annotated[list[str] | None, typer.Option(help="An object to leave out; may be repeated.")]
Model = Annotated[str, typer.Option(help="A grasp model: a file, or grasp.")]
Seed = Annotated[int, typer.Option(min=0, help="Of the random choices.")]


def grasps(
    out: OutFolder,
    count: Count = 4000,
    objects: Scans = None,
    hold_out: HoldOut = None,
    seed: Seed = 0,
) -> None:
    """Try grasps on random objects, with a hand alone. Run it again to resume."""
    from saycan_planner.training.grasp.collect import Collector, fill

    collector = Collector(simulated_robot(), _scans(objects, hold_out), seed)
    fill(out, collector, tracked(range(count), "grasping"))


def attempts(
    out: OutFolder,
    count: Count = 300,
    policy: Model = GRASP,
    objects: Scans = None,
    hold_out: HoldOut = None,
    seed: Seed = 0,
) -> None:
    """Record the whole robot's picks of random objects in MuJoCo. Run it again to resume."""
    choice, scans = find_grasp_model(policy), _scans(objects, hold_out)
    from saycan_planner.training.grasp.attempts import AttemptCollector
    from saycan_planner.training.grasp.collect import fill

    collector = AttemptCollector(load_scene(), scans, seed, choice.load())
    fill(out, collector, tracked(range(count), "picking"))


def grasp(
    folders: Records,
    out: Out,
    steps: Steps = 8000,
    batch: Batch = 128,
    learning_rate: LearningRate = 2e-3,
    seed: Seed = 0,
) -> None:
    """Train a grasp model: a cloned policy and its critic. Run it again to resume."""
    check_model_out(out)
    records = read_records(folders)
    from saycan_planner.training.fitting import Schedule
    from saycan_planner.training.grasp.train import train_offline

    with progress(steps) as report:
        train_offline(records, Schedule(steps, batch, learning_rate, seed), out, report)


def mt_opt(
    folders: Records,
    out: Out,
    start_from: Model = GRASP,
    rounds: Annotated[int, typer.Option(min=1, help="Of grasping and then training.")] = 3,
    count: Annotated[int, typer.Option(min=1, help="New objects in each round.")] = 600,
    steps: Annotated[int, typer.Option(min=1, help="Of the optimiser, in each round.")] = 2000,
    batch: Batch = 128,
    learning_rate: LearningRate = 8e-4,
    objects: Scans = None,
    hold_out: HoldOut = None,
    seed: Seed = 0,
) -> None:
    """Improve a grasp model's critic online, on its own grasps. Run it again to resume."""
    start = find_grasp_model(start_from).path
    check_model_out(out, [start])
    records, scans = read_records(folders), _scans(objects, hold_out)
    from saycan_planner.training.fitting import Schedule
    from saycan_planner.training.grasp.collect import Collector
    from saycan_planner.training.grasp.train import train_online

    collector = Collector(simulated_robot(), scans, seed)
    schedule = Schedule(steps, batch, learning_rate, seed)
    with progress(rounds * steps) as report:
        train_online(start, records, collector, rounds, count, schedule, out, report)


def refit(
    folders: Annotated[list[Path], typer.Argument(help="Folders of logged attempts.")],
    out: Annotated[Path, typer.Option(help="The model's file, for --value.")],
    start_from: Model = GRASP,
    as_json: options.AsJson = False,
) -> None:
    """Fit a grasp model's value function to a robot's own attempts."""
    start = find_grasp_model(start_from)
    check_model_out(out, [start.path])
    records = read_records(folders)
    from saycan_planner.bench.metrics import auroc, calibration_error
    from saycan_planner.training.grasp import refit as refitting

    fitted = refitting.refit(start.load(), records)
    fitted.model.save(out)
    won = fitted.successes
    figures: dict[str, float | None] = {"attempts": len(won), "successes": sum(won)}
    for when, values in (("before", fitted.before), ("after", fitted.after)):
        figures[f"auroc_{when}"] = auroc(values, won)
        figures[f"ece_{when}"] = calibration_error(values, won)
    show(figures, as_json)


def _scans(suite: Path | None, hold_out: list[str] | None) -> list["RigidBody"]:
    from saycan_planner.bench.picking.objects import room_with_meshes
    from saycan_planner.sim.objects.bodies import body_of

    if hold_out and not suite:
        raise InputError("--hold-out goes with --objects")
    items = room_with_meshes(load_scene(), suite, without=hold_out or ()).objects if suite else ()
    return [*map(body_of, items)]
