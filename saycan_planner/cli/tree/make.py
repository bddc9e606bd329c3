"""`saycan tree make` and `saycan tree save`."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from saycan_planner.cli import options
from saycan_planner.cli.figures import check_out, console
from saycan_planner.cli.keyboard import StdinReplies
from saycan_planner.core.conversation import Question, proxy_ratio
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import locate, write_atomically
from saycan_planner.core.outcomes import RequestEndedError, outcome_word
from saycan_planner.core.scene import DEFAULT_SCENE, Scene, load_scene
from saycan_planner.core.text import clean_request, one_line
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.language.options import DEFAULT_MODEL, LanguageOptions
from saycan_planner.robot.profile import SIMULATED_ROBOT, load_robot
from saycan_planner.trees.model import Node

if TYPE_CHECKING:
    from saycan_planner.trees.generation.generator import GeneratedTree

Out = Annotated[Path | None, typer.Option(help="The tree's file; else standard output.")]
Attempts = Annotated[int, typer.Option(help="Of each action, before staff are called.")]
Judge = Annotated[str, typer.Option(help="Who checks an action: state, detector or vlm.")]


def make(
    text: options.Request,
    out: Out = None,
    scene: Annotated[
        str | None, typer.Option(help="A scene file or a shipped name; else the robot's room.")
    ] = None,
    robot: Annotated[
        str, typer.Option(help="The profile that the robot expert knows.")
    ] = SIMULATED_ROBOT,
    experts: options.Experts = "auto",
    confirm: Annotated[
        bool | None, typer.Option(help="Show the experts' answers first. Default: at a terminal.")
    ] = None,
    attempts: Attempts = 3,
    judge: Judge = "state",
    free: Annotated[
        bool, typer.Option("--free", help="Let a server's model write the tree, and validate it.")
    ] = False,
    model: options.Model = DEFAULT_MODEL,
    precision: options.Precision = "auto",
    device: options.Device = "auto",
    adapter: options.Adapter = "auto",
    reader: options.Reader = "auto",
    triage: options.Triage = "auto",
    expert_probe: options.ExpertProbe = "auto",
    reply_timeout: options.ReplyTimeout = TriageOptions.reply_timeout,
    as_json: options.AsJson = False,
) -> None:
    """Generate a tree for a request, asking the experts and then you for missing details."""
    from saycan_planner.report.terminal import TerminalView
    from saycan_planner.trees.generation.builder import TreeStyle
    from saycan_planner.trees.generation.generator import load_generator, tasks_of

    request, profile, style = clean_request(text), load_robot(robot), TreeStyle(attempts, judge)
    room = load_scene(scene) if scene else profile.room
    language_options = LanguageOptions(model, precision=precision, device=device, adapter=adapter)
    triage_options = TriageOptions(
        triage=triage,
        reply_timeout=reply_timeout,
        experts=experts,
        expert_probe=expert_probe,
        reader=reader,
    )
    if free and not language_options.is_server:
        raise InputError("--free needs a model on a server")
    if out:
        check_out(out, locate(scene or DEFAULT_SCENE, "scene"))
    tasks_of(room)
    confirms = os.isatty(0) if confirm is None else confirm
    generator = load_generator(language_options, triage_options, profile, style, confirms, free)
    keyboard, terminal = StdinReplies(reply_timeout), TerminalView()

    def person(question: Question) -> str:
        terminal.ask(question)
        return keyboard(question)

    try:
        generated = generator.generate(request, room, person, terminal.show_experts)
    except RequestEndedError as error:
        outcome = {"outcome": outcome_word(error.code), "message": str(error)}
        console.print(one_line(f"Not done: {error}"), style="bold red")
        if as_json:
            typer.echo(json.dumps(outcome))
        raise typer.Exit(error.code.exit_status) from error
    _write_tree(generated.tree, room, out, generated.as_json() if as_json else None)
    _summarise(generated)


def save(
    run: Annotated[Path, typer.Argument(help="The folder or log of a run that ended as done.")],
    out: Out = None,
    scene: Annotated[str | None, typer.Option(help="Else the scene that the log names.")] = None,
    attempts: Attempts = 3,
    judge: Judge = "state",
    as_json: options.AsJson = False,
) -> None:
    """Save a finished run as a tree, which replays without the language model."""
    from saycan_planner.core.run_log import log_file
    from saycan_planner.trees.generation.builder import TreeStyle
    from saycan_planner.trees.generation.from_run import read_record, tree_of
    from saycan_planner.trees.registry import registry_of

    record, style = read_record(run), TreeStyle(attempts, judge)
    if out:
        check_out(out, log_file(run))
    room = load_scene(scene or record.scene or DEFAULT_SCENE)
    _write_tree(tree_of(record, room, registry_of(room), style), room, out, {} if as_json else None)


def _write_tree(tree: Node, room: Scene, out: Path | None, line: dict[str, Any] | None) -> None:
    from saycan_planner.report.tree_view import TreeView
    from saycan_planner.trees.reading import document_from
    from saycan_planner.trees.registry import registry_of
    from saycan_planner.trees.status import idle_statuses
    from saycan_planner.trees.writing import xml_of

    xml = xml_of(tree, registry_of(room).models)
    document_from(xml)  # checks it against the limits for a tree file
    TreeView(console).draw(idle_statuses(tree))
    if out:
        write_atomically(out, xml.encode())
    if line is not None:
        typer.echo(json.dumps({"outcome": "done", **line, "file": out and str(out), "xml": xml}))
    elif not out:
        typer.echo(xml.encode(), nl=False)


def _summarise(generated: "GeneratedTree") -> None:
    if generated.task:
        values = ", ".join(f"{name}: {value}" for name, value in generated.values.items())
        console.print(one_line(f"The task is to {generated.task}{f' ({values})' * bool(values)}."))
    if exchanges := generated.conversation and generated.conversation.exchanges:
        ratio = proxy_ratio(exchanges)
        console.print(f"Questions: {len(exchanges)}, of which experts answered {ratio:.0%}.")
    for wish in generated.not_included:
        console.print(one_line(f"Not included: {wish}."), style="bold yellow")
