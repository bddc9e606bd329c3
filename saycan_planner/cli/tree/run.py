"""`saycan tree run`."""

import json
import signal
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from threading import Event
from typing import TYPE_CHECKING, Annotated, Any

import typer

from saycan_planner.affordance.options import VLM_MODEL
from saycan_planner.cli import options
from saycan_planner.cli.figures import console
from saycan_planner.cli.run import DryRunFlag, Gui, World, exit_status, what_moved
from saycan_planner.core.belief import Belief
from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import DEFAULT_SCENE, Scene, load_scene
from saycan_planner.core.text import suggestion
from saycan_planner.language.options import DEFAULT_MODEL, NO_MODEL, LanguageOptions
from saycan_planner.policies.choice import with_absolute_path
from saycan_planner.report.log_writer import RunLog, run_directory
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.servers import OUR_SERVERS
from saycan_planner.ros.bringup.graph import GAZEBO, MUJOCO, ROBOT, SYMBOLIC, checked_world
from saycan_planner.ros.clients.output import stdout_on_stderr
from saycan_planner.skills.options import SkillOptions
from saycan_planner.trees.model import STAFF, Node

if TYPE_CHECKING:
    from saycan_planner.report.tree_reporter import TreeReporter
    from saycan_planner.trees.registry import NodeRegistry
    from saycan_planner.trees.running import RunOptions


def run(
    file: options.TreeFile,
    world: World = MUJOCO,
    scene: options.SceneFile = DEFAULT_SCENE,
    replan: Annotated[
        bool, typer.Option(help="Let SayCan take a failed part over before staff are called.")
    ] = True,
    escalation: options.Escalation = STAFF,
    policy: options.Policy = "auto",
    value: options.Value = "auto",
    any_robot: options.AnyRobot = False,
    perception: options.Perception = True,
    vlm: Annotated[str, typer.Option(help="The model behind the judge vlm.")] = VLM_MODEL,
    model: Annotated[
        str, typer.Option(help="The language model that reads the scene's rules, if it has any.")
    ] = DEFAULT_MODEL,
    reader: options.Reader = "auto",
    skill_failure_rate: Annotated[
        float, typer.Option(min=0, max=1, help="Symbolic: the chance that a skill fails.")
    ] = 0.0,
    missed_grasps: Annotated[
        int, typer.Option(min=0, max=1000, help="MuJoCo: the gripper jams in so many first picks.")
    ] = 0,
    seed: options.Seed = 0,
    namespace: options.Namespace = "",
    dry_run: DryRunFlag = False,
    gui: Gui = False,
    report: options.ReportFolder = None,
    as_json: options.AsJson = False,
) -> None:
    """Run a tree, in a simulation or on a running robot. Only rules need a language model."""
    from saycan_planner.report.page import REPORT_NAME
    from saycan_planner.report.tree_reporter import TreeReporter
    from saycan_planner.trees.reading import read_document
    from saycan_planner.trees.registry import registry_of
    from saycan_planner.trees.rules import (
        UNREAD_RULES,
        has_unread_rules,
        load_rule_reading,
        read_rules,
    )
    from saycan_planner.trees.running import RunOptions, skills_of

    world, skills = checked_world(world), SkillOptions(policy, value, any_robot, perception)
    simulated = (SYMBOLIC, MUJOCO, GAZEBO)
    for flag, given, worlds in (
        ("--gui", gui, [GAZEBO]),
        ("--namespace", namespace, [ROBOT]),
        ("--skill-failure-rate", skill_failure_rate, [SYMBOLIC]),
        ("--missed-grasps", missed_grasps, [MUJOCO]),
        ("--dry-run", dry_run, [MUJOCO, GAZEBO, ROBOT]),
        ("--scene", scene != DEFAULT_SCENE, simulated),
        ("--model or --reader", (model, reader) != (DEFAULT_MODEL, "auto"), simulated),
        (
            "--policy, --value, --no-perception or --vlm",
            (skills, vlm) != (SkillOptions(), VLM_MODEL),
            simulated[1:],
        ),
    ):
        if given and world not in worlds:
            raise InputError(f"{flag} goes with --world {' or '.join(worlds)}")
    tree, room = _with_full_paths(read_document(file).tree(), file.parent), load_scene(scene)
    registry, parameters = registry_of(room, escalation), {}
    _check_tree(tree, registry, world)
    belief, language = Belief(room), LanguageOptions(model)
    has_rules = has_unread_rules(belief)
    if has_rules and language.model.lower() == NO_MODEL:
        raise InputError(UNREAD_RULES)
    if has_rules and world == SYMBOLIC:
        read_rules(belief, *load_rule_reading(language, reader))
    if world in (MUJOCO, GAZEBO):
        from saycan_planner.ros.simulation.parameters import RELAXED_TIMEOUTS, world_parameters

        parameters = world_parameters(world, scene, skills, skills_of(tree, registry))
        parameters |= RELAXED_TIMEOUTS
        parameters |= {"model": NO_MODEL, "vlm": vlm, "gui": gui, "seed": seed}
        parameters |= {"missed_grasps": missed_grasps}
        parameters |= _reading_parameters(language, reader) if has_rules else {}
    directory = run_directory(report)
    log, animation, whereabouts = RunLog(directory), [], []
    dry_run_note = {"dry run": "nothing moved"} if dry_run else {}
    log.started(tree.name or file.name, world=world, tree=file.name, **dry_run_note)
    if log.is_written:
        console.print(f"Report: {directory / REPORT_NAME}")
    reporter = TreeReporter(log)
    with closing(reporter.view):
        if world == SYMBOLIC:
            failure_settings = skill_failure_rate, Random(seed)
            result = _run_symbolic(
                tree, room, belief, registry, RunOptions(replan), failure_settings, reporter
            )
        else:
            from saycan_planner.action import ExecuteTree
            from saycan_planner.ros.clients.session import run_request
            from saycan_planner.trees.writing import xml_of

            xml = xml_of(tree, registry.models)
            goal = ExecuteTree.Goal(xml=xml, escalation=escalation, no_replan=not replan)
            with stdout_on_stderr():
                output = run_request(
                    goal, world, reporter, parameters, directory / "nodes", namespace, dry_run
                )
            result, animation, whereabouts = output.result, output.animation, output.whereabouts
    if world in (MUJOCO, GAZEBO):  # the pick server does not know the policies of the tree's nodes
        chosen = SkillOptions(parameters["policy"], parameters["value"], any_robot)
        result["policy"] = chosen.policy_label(skills_of(tree, registry), simulated_robot())
    reporter.finished(result, whereabouts)
    if world in (MUJOCO, GAZEBO) and "final" in result:
        console.print(f"The simulator says: {what_moved(output.truth_at_start, result)}.")
    reporter.write_page(animation)
    if as_json:
        typer.echo(json.dumps(result))
    raise typer.Exit(exit_status(result))


def _with_full_paths(node: Node, folder: Path) -> Node:
    ports = dict(node.ports)
    if ports.get("policy"):
        ports["policy"] = with_absolute_path(ports["policy"], folder)
    children = [_with_full_paths(child, folder) for child in node.children]
    return replace(node, ports=ports, children=tuple(children))


def _reading_parameters(language: LanguageOptions, reader: str) -> dict[str, Any]:
    """Return those with which the planner reads the rules, and download its model if needed."""
    from saycan_planner.dialogue.loading import reader_adapter
    from saycan_planner.language.loading import fetch_model

    reader_adapter(language, reader)
    fetch_model(language)
    return {"model": language.model, "reader": reader, "ask": False}


def _check_tree(tree: Node, registry: "NodeRegistry", world: str) -> None:
    """Raise InputError for a tree that the planner would refuse, before any ROS node starts."""
    from saycan_planner.trees.checking import require_runnable
    from saycan_planner.trees.running import leaves_of, servers_of
    from saycan_planner.trees.visual_conditions import judges_of, load_visual_checker

    require_runnable(tree, registry, bound=world != ROBOT)
    if world == ROBOT:  # the running planner binds the tree to its own scene
        return
    if world == SYMBOLIC:
        load_visual_checker(judges_of(leaves_of(tree, registry)), None, lambda: None, "")
        return
    for server in sorted(servers_of(tree, registry) - {*OUR_SERVERS}):
        raise InputError(
            f"the simulated robot has no server '{server}'{suggestion(server, OUR_SERVERS)}"
            " (--world symbolic has them all)"
        )


def _run_symbolic(
    tree: Node,
    room: Scene,
    belief: Belief,
    registry: "NodeRegistry",
    run_options: "RunOptions",
    failure_settings: tuple[float, Random],
    reporter: "TreeReporter",
) -> dict[str, Any]:
    from saycan_planner.sim.symbolic import SymbolicWorld
    from saycan_planner.sim.unreliable import UnreliableRobot
    from saycan_planner.skills.symbolic import SYMBOLIC_MODELS
    from saycan_planner.trees.leaf_executor import LeafExecutor
    from saycan_planner.trees.running import TreeRun

    world, interrupted = SymbolicWorld(room), Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: interrupted.set())
    robot = UnreliableRobot(world, *failure_settings)
    executor = LeafExecutor(belief, lambda _: robot, [reporter])
    outcome = TreeRun(tree, registry, executor, run_options).run([reporter], interrupted.is_set)
    return outcome.as_json() | SYMBOLIC_MODELS | world.truth()
