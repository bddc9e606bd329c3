"""`saycan train rt1`, `saycan train rt2` and `saycan data rt2`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from saycan_planner.affordance.options import VLM_MODEL
from saycan_planner.cli import options
from saycan_planner.cli.figures import console, show
from saycan_planner.cli.train.shared import (
    Batch,
    LearningRate,
    Out,
    Steps,
    check_model_out,
    progress,
)
from saycan_planner.core.text import one_of
from saycan_planner.language.options import LanguageOptions
from saycan_planner.policies.shipped import weights_path

if TYPE_CHECKING:
    from saycan_planner.training.rtx.job import TrainingJob

Data = Annotated[list[Path], typer.Argument(help="Data sets, or YAML files of mixtures.")]
Cache = Annotated[Path | None, typer.Option(help="A folder that keeps the frames for later runs.")]
SkipDamaged = Annotated[bool, typer.Option(help="Leave out episodes that cannot be used.")]
_SMALL_RATE = 1.5e-3
_ADAPTER_STEPS = 5  # for each step of the language model; they cost about half as much in all


def rt1(
    data: Data,
    out: Out,
    preset: Annotated[str, typer.Option(help="small or paper.")] = "small",
    start_from: Annotated[
        Path | None, typer.Option(help="An RT-1-X to train further: a file, rt1 or rt1_alone.")
    ] = None,
    steps: Steps = 10000,
    batch: Batch = 16,
    learning_rate: Annotated[
        float | None, typer.Option(min=0, help="At its peak; else 0.0015, or 0.0002 for paper.")
    ] = None,
    cache: Cache = None,
    skip_damaged: SkipDamaged = False,
    device: options.Device = "auto",
    seed: options.Seed = 0,
) -> None:
    """Train RT-1-X on the episodes of one robot or many. Run it again to resume."""
    from saycan_planner.policies.rtx.config import RT1_PRESETS, read_rt1_shape

    start_from = start_from and weights_path(start_from)
    check_model_out(out, [*data, *filter(None, [start_from])])
    shape = RT1_PRESETS[one_of(RT1_PRESETS, "preset", preset)]
    shape = read_rt1_shape(start_from) if start_from else shape
    default_rate = _SMALL_RATE if shape.frozen else 2e-4
    schedule = steps, batch, default_rate if learning_rate is None else learning_rate, seed
    with _job(data, out, schedule, cache, skip_damaged, device) as job:
        from saycan_planner.training.rtx.rt1 import train_rt1

        train_rt1(job, start_from or shape)


def rt2(
    data: Data,
    out: Out,
    model: Annotated[str, typer.Option(help="A SmolVLM: its name, or a folder.")] = VLM_MODEL,
    questions: Annotated[
        Path | None, typer.Option(help="A JSONL file of visual questions to learn as well.")
    ] = None,
    question_share: Annotated[
        float, typer.Option(min=0, max=0.9, help="Of each batch. With 0 they are only tested.")
    ] = 0.33,
    adapter_from: Annotated[
        Path | None, typer.Option(help="An RT-1-X to use as the vision adapter: a file, or rt1.")
    ] = None,
    steps: Steps = 2000,
    batch: Batch = 8,
    learning_rate: LearningRate = 1e-3,
    cache: Cache = None,
    skip_damaged: SkipDamaged = False,
    device: options.Device = "auto",
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Train a vision-language model to output actions. Run it again to resume."""
    from saycan_planner.data.questions import read_questions
    from saycan_planner.policies.rtx.config import RT1_PRESETS, Rt2Shape, read_rt1_shape

    adapter = adapter_from and weights_path(adapter_from)
    check_model_out(out, [*data, *filter(None, [adapter, questions])])
    if adapter:
        read_rt1_shape(adapter)
    rows = read_questions(questions) if questions else ()
    first = 0 if adapter else _ADAPTER_STEPS * steps
    schedule = steps, batch, learning_rate, seed
    with _job(data, out, schedule, cache, skip_damaged, device, first) as job:
        from saycan_planner.training.rtx.rt2 import Rt2Recipe, train_rt2

        before = replace(job.schedule, steps=first, batch=2 * batch, learning_rate=_SMALL_RATE)
        recipe = Rt2Recipe(
            adapter or RT1_PRESETS["small"], before if first else None, rows, question_share
        )
        figures = train_rt2(job, Rt2Shape(model=model), recipe)
    if figures:
        show(figures, as_json)


def rt2_data(
    out: Annotated[Path, typer.Option(help="A new folder, for picks/ and questions/.")],
    episodes: Annotated[int, typer.Option(min=2, help="Picks to demonstrate.")] = 200,
    scenes: Annotated[int, typer.Option(min=2, help="Whose objects are asked about.")] = 120,
) -> None:
    """Record picks and visual questions in MuJoCo, to try `saycan train rt2` on."""
    from saycan_planner.bench.transfer.experiment import load_experiment
    from saycan_planner.bench.transfer.rt2_data import write_picks, write_questions

    write_picks(load_experiment(), out / "picks", episodes)
    write_questions(load_experiment(), out / "questions" / "questions.jsonl", scenes)


@contextmanager
def _job(
    data: list[Path],
    out: Path,
    schedule: tuple[int, int, float, int],
    cache: Path | None,
    skip_damaged: bool,
    device: str,
    earlier_steps: int = 0,
) -> Iterator["TrainingJob"]:
    from saycan_planner.data.mixture import read_mixture
    from saycan_planner.data.trajectory import raise_damage

    mixture, device = read_mixture(data), LanguageOptions(device=device).device
    from saycan_planner.language.devices import choose_device
    from saycan_planner.training.fitting import Schedule, distributed_context
    from saycan_planner.training.rtx.job import TrainingJob

    on_damage = (lambda error: console.print(f"skipped: {error}")) if skip_damaged else raise_damage
    with (
        distributed_context(choose_device(device)) as distributed,
        progress(earlier_steps + schedule[0]) as report,
    ):
        yield TrainingJob(mixture, Schedule(*schedule), distributed, out, report, cache, on_damage)
