"""`saycan train`."""

from pathlib import Path
from typing import Annotated

import typer

from saycan_planner.cli import options
from saycan_planner.cli.figures import tracked
from saycan_planner.cli.train import grasping
from saycan_planner.cli.train.demonstrated import cliport, drawer
from saycan_planner.cli.train.rtx import rt1, rt2
from saycan_planner.cli.train.shared import (
    Batch,
    LearningRate,
    Out,
    Steps,
    check_model_out,
    progress,
)
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import read_yaml
from saycan_planner.core.text import one_of
from saycan_planner.language.options import DEFAULT_MODEL, LanguageOptions
from saycan_planner.meaning.examples import ExampleFile
from saycan_planner.policies.shipped import weights_path

app = typer.Typer(help="Train the planner's models.", no_args_is_help=True)
for command in (drawer, cliport, rt1, rt2, grasping.grasp, grasping.mt_opt, grasping.refit):
    app.command()(command)

Folders = Annotated[list[Path], typer.Argument(help="Folders of episodes.")]
LocalModel = Annotated[str, typer.Option(help="A Hugging Face name or a folder.")]
ProbeOut = Annotated[Path, typer.Option(help="The probe's file.")]
OwnExamples = Annotated[
    list[Path] | None, typer.Argument(help="Your own examples, beside the shipped ones.")
]


@app.command()
def adapter(
    out: Out,
    model: LocalModel = DEFAULT_MODEL,
    steps: Annotated[int, typer.Option(min=1, help="One generated room each.")] = 400,
    seed: options.Seed = 0,
) -> None:
    """Train a local model to state goals, on generated rooms. Run it again to resume."""
    check_model_out(out)
    from saycan_planner.training.language.adapter import AdapterTrainingConfig, train_adapter

    with progress(steps) as report:
        train_adapter(AdapterTrainingConfig(model, steps, seed), out, report)


@app.command()
def reader(
    out: Out,
    files: OwnExamples = None,
    model: LocalModel = DEFAULT_MODEL,
    steps: Steps = 241,
    start: Annotated[Path | None, typer.Option(help="A reader adapter to go on from.")] = None,
    seed: options.Seed = 0,
) -> None:
    """Train a local model to read utterances, on worked examples. Run it again to resume."""
    check_model_out(out, files or ())
    for file in files or ():
        read_yaml(file, ExampleFile)
    from saycan_planner.training.language.reader import (
        ReaderTrainingConfig,
        train_reader,
    )

    with progress(steps) as report:
        train_reader(ReaderTrainingConfig(model, steps, seed), files or (), out, report, start)


@app.command()
def triage(
    out: ProbeOut,
    files: OwnExamples = None,
    model: LocalModel = DEFAULT_MODEL,
    precision: options.Precision = "auto",
    device: options.Device = "auto",
    seed: options.Seed = 0,
) -> None:
    """Train a probe on a local model to classify requests as clear, ambiguous or infeasible."""
    from saycan_planner.training.language.triage_examples import read_rooms, shipped_files

    check_model_out(out, files or ())
    rooms = [room for file in (*(files or ()), *shipped_files()) for room in read_rooms(file)]
    language_options = LanguageOptions(model, precision=precision, device=device)
    from saycan_planner.training.language.triage import train_probe

    train_probe(language_options, tracked(rooms, "reading"), seed, out)


@app.command()
def experts(
    out: ProbeOut,
    files: OwnExamples = None,
    model: LocalModel = DEFAULT_MODEL,
    precision: options.Precision = "auto",
    device: options.Device = "auto",
    seed: options.Seed = 0,
) -> None:
    """Train a probe on a local model to tell which questions an expert can answer."""
    check_model_out(out, files or ())
    language_options = LanguageOptions(model, precision=precision, device=device)
    from saycan_planner.training.language.experts import read_settings, train_support

    train_support(language_options, tracked(read_settings(files or ()), "reading"), seed, out)


@app.command()
def bc(
    folders: Folders,
    out: Out,
    preset: Annotated[str, typer.Option(help="small or resnet18.")] = "small",
    start_from: Annotated[
        Path | None, typer.Option(help="A policy to train further: a file, or pick_policy.")
    ] = None,
    steps: Steps = 8000,
    batch: Batch = 16,
    learning_rate: LearningRate = 3e-3,
    device: options.Device = "auto",
    seed: options.Seed = 0,
) -> None:
    """Train a pick policy on episodes by behavior cloning. Run it again to resume."""
    check_model_out(out)
    from saycan_planner.data.episodes import read_episodes
    from saycan_planner.policies.pick.checkpoints import PRESETS

    preset = one_of(PRESETS, "preset", preset)
    episodes, device = read_episodes(folders), LanguageOptions(device=device).device
    from saycan_planner.language.devices import choose_device
    from saycan_planner.policies.pick.policy import load_policy
    from saycan_planner.training.fitting import Schedule, distributed_context
    from saycan_planner.training.pick.bc import train_policy

    start = load_policy(weights_path(start_from), robot=None) if start_from else PRESETS[preset]
    schedule = Schedule(steps, batch, learning_rate, seed)
    with distributed_context(choose_device(device)) as distributed, progress(steps) as report:
        train_policy(episodes, start, schedule, distributed, out, report)


@app.command()
def value(
    folders: Folders,
    policy: Annotated[Path, typer.Option(help="The policy that it rates: a file, or pick_policy.")],
    out: Out,
    steps: Steps = 6000,
    batch: Batch = 256,
    learning_rate: LearningRate = 2e-3,
    clamp: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="MIN MAX", help="The paper's clamp, in place of a calibration."),
    ] = None,
    device: options.Device = "auto",
    seed: options.Seed = 0,
) -> None:
    """Learn a value function by TD, and calibrate it on rollouts. Run it again to resume."""
    check_model_out(out)
    if clamp and not 0 <= clamp[0] < clamp[1] <= 1:
        raise InputError("--clamp needs two rising values from 0 to 1")
    policy = weights_path(policy)
    if policy.exists() and out.exists() and out.samefile(policy):
        raise InputError("--out must name a file other than the policy")
    from saycan_planner.data.episodes import read_episodes

    episodes, device = read_episodes(folders), LanguageOptions(device=device).device
    from saycan_planner.language.devices import choose_device
    from saycan_planner.policies.pick.policy import load_policy
    from saycan_planner.training.fitting import Schedule, distributed_context
    from saycan_planner.training.pick.value import train_value

    actor = load_policy(policy, robot=None)
    schedule = Schedule(steps, batch, learning_rate, seed)
    with distributed_context(choose_device(device)) as distributed, progress(steps) as report:
        train_value(episodes, actor, clamp, schedule, distributed, out, report)
