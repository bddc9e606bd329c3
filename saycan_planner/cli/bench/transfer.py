"""`saycan bench transfer`."""

import os
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated, Any

import typer

from saycan_planner.cli import options
from saycan_planner.cli.figures import console, show, tracked
from saycan_planner.cli.train.shared import progress
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import shipped_path
from saycan_planner.core.text import one_of
from saycan_planner.policies.shipped import weights_path

if TYPE_CHECKING:
    from saycan_planner.bench.transfer.experiment import Experiment


def transfer(
    train: Annotated[bool, typer.Option(help="Record and train first, in --out. Resumes.")] = False,
    out: Annotated[Path, typer.Option(help="The folder of --train.")] = Path("transfer"),
    training_seeds: Annotated[int, typer.Option(min=1, help="Runs of --train on each side.")] = 1,
    policy: Annotated[
        Path | None, typer.Option(help="An RT-X checkpoint to measure in place of the two.")
    ] = None,
    robot: Annotated[
        str | None, typer.Option(help="With --policy: another robot than the target.")
    ] = None,
    episodes: Annotated[int, typer.Option(min=1, help="For each policy.")] = 100,
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Compare RT-1-X trained on a robot's own demonstrations alone, and mixed with others'."""
    if (train and policy) or (robot and not policy) or (training_seeds > 1 and not train):
        raise InputError(
            "--policy goes without --train, --training-seeds with it, and --robot with --policy"
        )
    os.environ.setdefault("LP_NUM_THREADS", "0")
    from saycan_planner.bench.metrics import interval
    from saycan_planner.bench.transfer.experiment import load_experiment

    experiment = load_experiment()
    name = one_of([each.name for each in experiment.robots], "robot", robot or experiment.target)
    figures: dict[str, Any] = {"robot": name, "episodes": episodes, "seed": seed}
    if policy:
        show(figures | _measure(experiment, name, weights_path(policy), episodes, seed), as_json)
        return
    if train:
        _train(experiment, out, training_seeds)
    folder = out if train else shipped_path("models/policies")
    for variant in experiment.steps:
        paths = (_checkpoint(folder, variant, number) for number in range(training_seeds))
        runs = [_measure(experiment, name, path, episodes, seed) for path in paths]
        figures[variant] = fmean(run["success"] for run in runs)
        figures[f"{variant}_by_seed"] = [run["success"] for run in runs]
        # The runs share their trials, so more seeds are not more trials.
        figures[f"{variant}_interval"] = interval(round(figures[variant] * episodes), episodes)
        figures |= {f"{variant}_{k}": fmean(run[k] for run in runs) for k in ("wrong_object", "hz")}
    figures["ratio"] = figures["mixed"] / figures["alone"] if figures["alone"] else None
    show(figures, as_json)


def _checkpoint(folder: Path, variant: str, seed: int) -> Path:
    return folder / f"rt1_{variant}{f'_{seed}' if seed else ''}.safetensors"


def _train(experiment: "Experiment", folder: Path, seeds: int) -> None:
    from saycan_planner.bench.transfer import training
    from saycan_planner.language.devices import choose_device
    from saycan_planner.training.fitting import DistributedContext

    training.demonstrate(experiment, folder, console.print)
    context = DistributedContext(choose_device("auto"))
    for seed, (variant, steps) in product(range(seeds), experiment.steps.items()):
        if not (out := _checkpoint(folder, variant, seed)).exists():
            with progress(steps) as report:
                training.train(experiment, variant, seed, out, context, report)


def _measure(
    experiment: "Experiment", name: str, path: Path, episodes: int, seed: int
) -> dict[str, Any]:
    from saycan_planner.policies.rtx.config import read_rtx_config

    if not (config := read_rtx_config(path)):
        raise InputError(f"{path} is not a checkpoint of RT-1-X or RT-2-X")
    source = config.dataset_for(name, name)
    import torch

    from saycan_planner.bench.transfer.evaluation import evaluate
    from saycan_planner.policies.rtx.policy import load_rtx

    torch.set_num_threads(1)
    policy, trials = load_rtx(path, config, source), tracked(range(episodes), path.stem)
    return evaluate(experiment, experiment.robot(name), policy, trials, seed)
