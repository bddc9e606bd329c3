"""The commands of `saycan bench` that measure triage."""

import time
from pathlib import Path
from typing import Annotated

import typer

from saycan_planner.cli import options
from saycan_planner.cli.figures import check_out, result_lines, show, tracked
from saycan_planner.core.conversation import CLEAR
from saycan_planner.core.errors import InputError
from saycan_planner.dialogue.options import CONFORMAL, TriageOptions
from saycan_planner.language.options import DEFAULT_MODEL, LanguageOptions


def triage(
    suite: Annotated[Path, typer.Argument(help="A plan suite; its clear cases are timed.")],
    model: options.Model = DEFAULT_MODEL,
    precision: options.Precision = "auto",
    device: options.Device = "auto",
    triage: options.Triage = "auto",
    reader: options.Reader = "auto",
    as_json: options.AsJson = False,
) -> None:
    """Time the first motion with asking on and off."""
    from saycan_planner.bench.speed.triage_time import measure_triage
    from saycan_planner.bench.suite import read_suite
    from saycan_planner.dialogue.loading import load_planning

    clear = [(c.scene, c.instruction) for c in read_suite(suite) if c.verdict in (None, CLEAR)]
    if not clear:
        raise InputError(f"{suite}: has no clear case")
    language_options = LanguageOptions(model, precision=precision, device=device)
    language, clarifier = load_planning(
        language_options, TriageOptions(triage=triage, reader=reader)
    )
    show(measure_triage(language, clarifier, tracked(clear, "timing")), as_json)


def sagc(
    file: Annotated[Path, typer.Argument(help="Rows of SaGC, one a line.")],
    out: Annotated[Path, typer.Option(help="Gets an id, a label and an uncertainty a line.")],
    model: options.Model = DEFAULT_MODEL,
    precision: options.Precision = "auto",
    device: options.Device = "auto",
    triage: options.Triage = "auto",
    probe: options.Probe = "auto",
    calibration: options.CalibrationFile = "auto",
    samples: options.Samples = TriageOptions.samples,
    as_json: options.AsJson = False,
) -> None:
    """Judge the requests of CLARA's data set, and score those that have labels."""
    from saycan_planner.bench.sagc import classify, read_rows, score_rows
    from saycan_planner.dialogue.loading import load_planning

    rows = read_rows(file)
    check_out(out, file)
    triage_options = TriageOptions(
        triage=triage, probe=probe, calibration=calibration, samples=samples
    )
    if triage_options.triage == CONFORMAL:
        raise InputError("the robots of SaGC declare no goals, so there are no prediction sets")
    _, clarifier = load_planning(
        LanguageOptions(model, precision=precision, device=device), triage_options
    )
    assert clarifier.triage
    started, lines = time.monotonic(), []
    with result_lines(out) as write:
        for row in tracked(rows, "judging"):
            lines.append(classify(clarifier.triage.judge, row))
            write(lines[-1])
    seconds = (time.monotonic() - started) / len(rows)
    show(score_rows(rows, lines) | {"seconds_a_row": seconds}, as_json)


def conformal(
    file: Annotated[Path, typer.Argument(help="Scenarios in IntroPlan's format.")],
    coverage: Annotated[float, typer.Option(min=0.5, max=0.99, help="The target.")] = 0.85,
    model: options.Model = DEFAULT_MODEL,
    precision: options.Precision = "auto",
    device: options.Device = "auto",
    adapter: options.Adapter = "auto",
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Measure prediction sets over the objects that a request may mean."""
    from saycan_planner.bench.conformal import measure_sets, object_odds, require_two_tasks
    from saycan_planner.bench.introplan import read_scenarios
    from saycan_planner.language.loading import load_goals

    scenarios = read_scenarios(file)
    require_two_tasks(scenarios)
    goals = load_goals(LanguageOptions(model, precision=precision, device=device, adapter=adapter))
    # Sorted, so that consecutive prompts share the longest cached prefix.
    distinct = sorted({(scenario.objects, scenario.task) for scenario in scenarios})
    odds = {entry: object_odds(goals, *entry) for entry in tracked(distinct, "scoring")}
    scored = [(scenario, odds[scenario.objects, scenario.task]) for scenario in scenarios]
    show(measure_sets(scored, coverage, seed), as_json)
