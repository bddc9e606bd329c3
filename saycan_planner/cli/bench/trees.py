"""The commands of `saycan bench` that measure the experts and tree generation."""

import time
from pathlib import Path
from typing import Annotated

import typer

from saycan_planner.cli import options
from saycan_planner.cli.figures import check_out, console, result_lines, show, tracked
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.language.options import DEFAULT_MODEL, LanguageOptions
from saycan_planner.robot.profile import simulated_robot

Out = Annotated[Path, typer.Option(help="Gets one result a line.")]


def cascade(
    file: Annotated[Path, typer.Argument(help="A question suite: one question a line.")],
    out: Out,
    model: options.Model = DEFAULT_MODEL,
    precision: options.Precision = "auto",
    device: options.Device = "auto",
    expert_probe: options.ExpertProbe = "auto",
    as_json: options.AsJson = False,
) -> None:
    """Ask the experts each question, and check that the right one answers."""
    from saycan_planner.bench.cascade import answer_rows, read_dialogues, score_lines
    from saycan_planner.dialogue import loading
    from saycan_planner.language.loading import load_goals

    dialogues = read_dialogues(file)
    check_out(out, file)
    language_options = LanguageOptions(model, precision=precision, device=device, adapter="none")
    probe = loading.expert_probe(language_options, expert_probe)
    experts = loading.load_cascade(load_goals(language_options).scorer, probe)
    started, lines = time.monotonic(), []
    with result_lines(out) as write:
        for rows in tracked(dialogues, "asking"):
            for line in answer_rows(experts, rows):
                write(line)
                lines.append(line)
    figures = score_lines([row for rows in dialogues for row in rows], lines)
    show(figures | {"seconds_a_question": (time.monotonic() - started) / len(lines)}, as_json)


def trees(
    suite: Annotated[Path, typer.Argument(help="A tree suite: one request a line.")],
    out: Out,
    compare: Annotated[bool, typer.Option(help="Make each task without experts too.")] = True,
    model: options.Model = DEFAULT_MODEL,
    precision: options.Precision = "auto",
    device: options.Device = "auto",
    reader: options.Reader = "auto",
    as_json: options.AsJson = False,
) -> None:
    """Generate a tree for each request, run it in the symbolic world, and check the result."""
    from saycan_planner.bench.trees import read_cases, run_case, summary
    from saycan_planner.trees.generation.builder import TreeStyle
    from saycan_planner.trees.generation.generator import load_generator

    cases = read_cases(suite)
    check_out(out, suite)
    language_options = LanguageOptions(model, precision=precision, device=device)
    asking, lines = TriageOptions(reader=reader), []
    generator = load_generator(language_options, asking, simulated_robot(), TreeStyle())
    with result_lines(out) as write:
        for case, scene in tracked(cases, "making"):
            write(line := run_case(generator, case, scene, compare))
            lines.append(line)
            if line["fault"]:
                console.print(f"{case.id} {case.instruction!r}: {line['fault']}")
    show(summary(lines), as_json)
