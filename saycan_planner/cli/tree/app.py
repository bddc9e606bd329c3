"""`saycan tree`, and its commands `check`, `estimate` and `compare`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from saycan_planner.cli import options
from saycan_planner.cli.figures import console, show
from saycan_planner.cli.tree.make import make, save
from saycan_planner.cli.tree.run import run
from saycan_planner.core.scene import DEFAULT_SCENE, load_scene
from saycan_planner.core.text import one_line
from saycan_planner.trees.model import STAFF

app = typer.Typer(help="Keep long tasks as behavior trees.", no_args_is_help=True)
for command in (make, save, run):
    app.command()(command)


@app.command()
def check(
    file: options.TreeFile,
    scene: options.SceneFile = DEFAULT_SCENE,
    escalation: options.Escalation = STAFF,
    draw: Annotated[bool, typer.Option("--draw", help="Draw each tree too.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Read a tree, and list the nodes that this robot cannot run."""
    from saycan_planner.report.tree_view import TreeView
    from saycan_planner.trees.checking import NOT_SUPPORTED, UNBOUND, problems_in
    from saycan_planner.trees.reading import read_document
    from saycan_planner.trees.registry import registry_of
    from saycan_planner.trees.status import idle_statuses

    document, registry = read_document(file), registry_of(load_scene(scene), escalation)
    trees = document.trees.values()
    problems = list(dict.fromkeys(p for tree in trees for p in problems_in(tree, registry)))
    nodes = sum(1 for tree in trees for _ in tree.nodes())
    for tree in trees if draw else ():
        TreeView(console).draw(idle_statuses(tree))
    if as_json:
        figures = {"trees": [*document.trees], "main": document.main, "nodes": nodes}
        for kind in (UNBOUND, NOT_SUPPORTED):
            figures[kind] = sorted({problem.id for problem in problems if problem.kind == kind})
        runnable = bool(document.main) and not problems_in(document.tree(), registry)
        typer.echo(
            json.dumps(figures | {"runnable": runnable, "problems": [*map(asdict, problems)]})
        )
        return
    for problem in problems:
        typer.echo(one_line(str(problem)))
    verdict = f"{len(problems)} cannot run here" if problems else "all are bound"
    typer.echo(f"{nodes} nodes: {verdict}." if trees else "It holds no tree.")


@app.command()
def estimate(
    file: options.TreeFile,
    more: Annotated[list[str] | None, typer.Argument(metavar="[ID=P]...", hidden=True)] = None,
    success: Annotated[
        list[str] | None,
        typer.Option(metavar="ID=P", help="The chance of one try, by a node's ID or name."),
    ] = None,
    runs: Annotated[
        list[Path] | None, typer.Option(help="A run log or a folder of them, for measured rates.")
    ] = None,
    scene: options.SceneFile = DEFAULT_SCENE,
    escalation: options.Escalation = STAFF,
    as_json: options.AsJson = False,
) -> None:
    """Give the chance that a tree finishes without calling staff, and its weakest node."""
    from saycan_planner.trees.estimate import estimate as estimate_of
    from saycan_planner.trees.rates import Rates, measure_outcomes, stated_rates
    from saycan_planner.trees.reading import read_document
    from saycan_planner.trees.registry import registry_of

    tree, registry = read_document(file).tree(), registry_of(load_scene(scene), escalation)
    stated = stated_rates([*(success or ()), *(more or ())], tree)
    rates = Rates(stated, measure_outcomes(runs or ()), registry)
    found = estimate_of(tree, rates, registry.calls_staff)
    if escalation != STAFF and not any(map(registry.calls_staff, tree.nodes())):
        console.print(one_line(f"The tree has no node '{escalation}', so it never calls staff."))
    if as_json:
        show(asdict(found) | {"attempts": rates.attempts}, as_json)
        return
    unrated = ", ".join(found.unrated) or "none"
    figures = {"success": f"{found.success:.4f}", "weakest": found.weakest or "none"}
    show(figures | dict(found.rates) | {"counted as certain": unrated}, as_json)


@app.command()
def compare(
    one: options.TreeFile, other: options.TreeFile, as_json: options.AsJson = False
) -> None:
    """Give two trees' normalised edit distance, and the similarity of their nodes' embeddings."""
    from saycan_planner.trees.reading import read_document
    from saycan_planner.trees.similarity import similarities

    show(similarities(read_document(one).tree(), read_document(other).tree()), as_json)
