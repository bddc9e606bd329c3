"""`saycan data`."""

import os
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from saycan_planner.cli import options
from saycan_planner.core.scene import DEFAULT_SCENE, load_scene

app = typer.Typer(help="Make episodes to train on.", no_args_is_help=True)


@app.command()
def collect(
    out: Annotated[Path, typer.Option(help="The folder that gets one file an episode.")],
    episodes: Annotated[int, typer.Option(min=1, max=999_999, help="How many in all.")] = 1000,
    policy: Annotated[
        Path | None, typer.Option(help="A policy to roll out; else the demonstrator acts.")
    ] = None,
    scene: options.SceneFile = DEFAULT_SCENE,
    workers: Annotated[int, typer.Option(min=1, help="Processes.")] = os.cpu_count() or 1,
    seed: options.Seed = 0,
) -> None:
    """Record pick attempts in MuJoCo, successes and failures. Run it again to resume."""
    os.environ.update(LP_NUM_THREADS="0", OMP_NUM_THREADS="1")  # one core for each worker
    from saycan_planner.data import collect as collecting
    from saycan_planner.policies.choice import require_picks
    from saycan_planner.sim.layout import staged

    room, actor = staged(load_scene(scene)), None
    if policy:
        from saycan_planner.policies.learned import load_policy

        actor = load_policy(policy).name
    collection = collecting.Collection(
        room=room, skills=require_picks(room), seed=seed, policy=actor
    )
    numbers = collecting.missing_episodes(out, collection, episodes)
    outcomes = collecting.collect(out, collection, policy, numbers, workers)
    console = Console(stderr=True)
    successes = sum(track(outcomes, "collecting", total=len(numbers), console=console))
    typer.echo(f"{len(numbers)} new episodes in {out}, of which {successes} succeeded", err=True)
