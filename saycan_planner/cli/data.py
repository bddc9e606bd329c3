"""`saycan data`."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.progress import track

from saycan_planner.cli import options
from saycan_planner.cli.figures import console
from saycan_planner.cli.train import grasping, rtx
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import user_path
from saycan_planner.core.scene import DEFAULT_SCENE, load_scene
from saycan_planner.core.text import clean_request, one_of
from saycan_planner.policies.shipped import weights_path
from saycan_planner.robot.profile import simulated_robot

if TYPE_CHECKING:
    from saycan_planner.data.reader import DatasetReader

app = typer.Typer(help="Make, inspect and convert episodes to train on.", no_args_is_help=True)
app.command()(grasping.grasps)
app.command()(grasping.attempts)
app.command("rt2")(rtx.rt2_data)

FORMATS = ("rlds", "lerobot")
DataPath = Annotated[
    Path, typer.Argument(help="RLDS, LeRobot, rosbag2 recordings or collected episodes.")
]
Split = Annotated[str | None, typer.Option(help="One split; else all of them.")]
SkipDamaged = Annotated[
    bool, typer.Option("--skip-damaged", help="Warn of damaged records and missing shards; go on.")
]
AlignmentFile = Annotated[
    str | None, typer.Option("--alignment", help="An alignment's file, or a shipped one's name.")
]
RobotFile = Annotated[
    str | None, typer.Option(help="The profile of the robot in a rosbag2 recording.")
]
Instruction = Annotated[str | None, typer.Option(help="For episodes that have none.")]


@app.command()
def collect(
    out: Annotated[Path, typer.Option(help="The folder that gets one file an episode.")],
    episodes: Annotated[int, typer.Option(min=1, max=999_999, help="How many in all.")] = 1000,
    policy: Annotated[
        Path | None,
        typer.Option(help="A policy's file, or pick_policy; else the demonstrator acts."),
    ] = None,
    scene: options.SceneFile = DEFAULT_SCENE,
    workers: Annotated[int, typer.Option(min=1, help="Processes.")] = os.cpu_count() or 1,
    seed: options.Seed = 0,
) -> None:
    """Record pick attempts in MuJoCo, successes and failures. Run it again to resume."""
    os.environ.update(LP_NUM_THREADS="0", OMP_NUM_THREADS="1")  # one core for each worker
    from saycan_planner.robot.layout import stage_scene
    from saycan_planner.skills.options import require_picks
    from saycan_planner.training.collection import collect as collecting

    room, policy_name = stage_scene(load_scene(scene)), None
    if policy:
        from saycan_planner.policies.pick.policy import load_policy

        policy = weights_path(policy)
        policy_name = load_policy(policy, simulated_robot()).name
    collection = collecting.Collection(
        room=room, skills=require_picks(room), seed=seed, policy=policy_name
    )
    numbers = collecting.missing_episodes(out, collection, episodes)
    outcomes = collecting.collect(out, collection, policy, numbers, workers)
    successes = sum(track(outcomes, "collecting", total=len(numbers), console=console))
    typer.echo(f"{len(numbers)} new episodes in {out}, of which {successes} succeeded", err=True)


@app.command()
def info(
    path: DataPath,
    split: Split = None,
    report: Annotated[
        Path | None, typer.Option(help="A folder for a page of frames and histograms.")
    ] = None,
    skip_damaged: SkipDamaged = False,
    alignment: AlignmentFile = None,
    robot: RobotFile = None,
    instruction: Instruction = None,
    as_json: options.AsJson = False,
) -> None:
    """Count a data set's episodes, and give its instructions and action statistics."""
    from saycan_planner.data.summary import Summary
    from saycan_planner.report.data_page import Gallery, write_data_page
    from saycan_planner.report.data_text import summary_lines

    source = _source(path, split, skip_damaged, alignment, robot, instruction)
    if not source.alignment:
        console.print(f"the schema of '{source.dataset.name}' is unknown: it has no alignment")
    summary, gallery = Summary(source), Gallery(source)
    with console.status("reading"):
        for name in source.splits:
            for episode in source.episodes(name):
                summary.add(name, episode)
                if report:
                    gallery.add(episode)
    if alignment and summary.unaligned and not summary.aligned.count:
        raise InputError(f"no episode fits the alignment '{alignment}'")
    if report:
        console.print(f"report: {write_data_page(user_path(report), summary, gallery)}")
    figures = summary.as_json()
    typer.echo(json.dumps(figures) if as_json else "\n".join(summary_lines(figures)))


@app.command()
def convert(
    path: DataPath,
    out: Annotated[Path, typer.Option(help="A new or empty folder.")],
    to: Annotated[str, typer.Option(help=f"One of {', '.join(FORMATS)}.")] = "rlds",
    split: Split = None,
    rate: Annotated[
        float | None, typer.Option(help="Steps a second, for LeRobot, if no alignment says.")
    ] = None,
    skip_damaged: SkipDamaged = False,
    alignment: AlignmentFile = None,
    robot: RobotFile = None,
    instruction: Instruction = None,
) -> None:
    """Write a data set as RLDS or LeRobot, with its alignment. It appears only once complete."""
    from saycan_planner.data import converting

    to = one_of(FORMATS, "format", to)
    if rate is not None and not 0.1 <= rate <= 1000:
        raise InputError(f"--rate must be from 0.1 to 1000, not {rate:g}")
    source = _source(path, split, skip_damaged, alignment, robot, instruction)
    with console.status("converting"):
        written = converting.convert(source, user_path(out), to, rate)
    skipped = f"; damaged places skipped: {source.skipped}" * bool(source.skipped)
    console.print(f"{written} episodes in {out}{skipped}")


def _source(
    path: Path,
    split: str | None,
    skip_damaged: bool,
    alignment: str | None,
    robot: str | None,
    instruction: str | None,
) -> "DatasetReader":
    from saycan_planner.data.opening import known_alignment, open_dataset
    from saycan_planner.data.reader import DatasetReader

    default_instruction = None if instruction is None else clean_request(instruction, "instruction")
    dataset = open_dataset(path, robot, default_instruction)
    return DatasetReader(
        dataset, known_alignment(path, dataset, alignment), split, skip_damaged, default_instruction
    )
