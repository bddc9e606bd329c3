"""`saycan bench`."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from saycan_planner.cli import options
from saycan_planner.cli.bench.checks import checks, look
from saycan_planner.cli.bench.dialogue import conformal, sagc, triage
from saycan_planner.cli.bench.picking import choices, grasps, skills
from saycan_planner.cli.bench.reading import reading
from saycan_planner.cli.bench.service import service
from saycan_planner.cli.bench.soak import soak
from saycan_planner.cli.bench.speed import memory, scene, scoring, stop
from saycan_planner.cli.bench.transfer import transfer
from saycan_planner.cli.bench.trees import cascade, trees
from saycan_planner.cli.bench.voice import voice
from saycan_planner.cli.early_checks import check_reader
from saycan_planner.cli.figures import check_out, console, result_lines, show, tracked
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code, outcome_word
from saycan_planner.core.scene import DEFAULT_SCENE, load_scene
from saycan_planner.core.text import one_of
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.language.options import DEFAULT_METHOD, DEFAULT_MODEL, LanguageOptions
from saycan_planner.policies.choice import RemotePolicy
from saycan_planner.robot.layout import stage_scene
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.ros.clients.output import stdout_on_stderr
from saycan_planner.skills.options import SkillOptions

app = typer.Typer(help="Measure quality and speed.", no_args_is_help=True)
for command in (
    service,
    skills,
    choices,
    grasps,
    soak,
    voice,
    scoring,
    scene,
    memory,
    stop,
    triage,
    sagc,
    conformal,
    cascade,
    trees,
    checks,
    look,
    reading,
    transfer,
):
    app.command()(command)


@app.command()
def plans(
    suite: Annotated[Path, typer.Argument(help="A plan suite: one case a line.")],
    out: Annotated[Path, typer.Option(help="Gets one result a line.")],
    world: Annotated[str, typer.Option(help="symbolic, mujoco or gazebo.")] = "symbolic",
    model: options.Model = DEFAULT_MODEL,
    method: options.Method = DEFAULT_METHOD,
    precision: options.Precision = "auto",
    device: options.Device = "auto",
    adapter: options.Adapter = "auto",
    ask: options.Ask = False,
    triage: options.Triage = "auto",
    probe: options.Probe = "auto",
    calibration: options.CalibrationFile = "auto",
    coverage: options.Coverage = TriageOptions.coverage,
    samples: options.Samples = TriageOptions.samples,
    reader: options.Reader = "auto",
    policy: options.Policy = "auto",
    value: options.Value = "auto",
    any_robot: options.AnyRobot = False,
    perception: options.Perception = True,
    baseline: Annotated[
        str | None, typer.Option(help="bc-nl or bc-use: no language model, in MuJoCo.")
    ] = None,
    skill_failure_rate: Annotated[
        float, typer.Option(min=0, max=1, help="The chance that a skill fails without effect.")
    ] = 0.0,
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Run a plan suite, and judge the cases that have goals."""
    from saycan_planner.bench.plans import run_case, world_builder
    from saycan_planner.bench.suite import read_suite
    from saycan_planner.dialogue.loading import load_planning

    skill_options = SkillOptions(policy, value, any_robot, perception)
    cases, world = read_suite(suite), one_of(("symbolic", "mujoco", "gazebo"), "world", world)
    language_options = LanguageOptions(model, method, precision, device, adapter)
    triage_options = TriageOptions(
        ask, triage, probe, calibration, coverage, samples, reader=reader
    )
    check_out(out, suite)
    check_reader(language_options, reader)
    if baseline and ask:
        raise InputError("--ask does not go with --baseline, which has no language model")
    if world == "gazebo":
        if baseline or skill_failure_rate:
            raise InputError("--baseline and --skill-failure-rate do not go with --world gazebo")
    elif skill_options != SkillOptions() or baseline:
        if world != "mujoco":
            raise InputError(
                "--policy, --value, --no-perception and --baseline go with --world mujoco"
            )
        # Before the language model loads, which takes long.
        scene, robot = stage_scene(cases[0].scene), simulated_robot()
        for chosen in skill_options.resolved(scene, robot).check(scene, robot, True):
            if isinstance(chosen, RemotePolicy):
                chosen.load()
    if baseline:
        run = _baseline(baseline, skill_options, seed)
    elif world == "gazebo":
        from saycan_planner.bench.over_ros import GazeboRunner

        run = GazeboRunner(language_options, skill_options, triage_options, seed).run_plan_case
    else:
        language, clarifier = load_planning(language_options, triage_options)
        run = partial(
            run_case,
            language=language,
            clarifier=clarifier,
            build_world=world_builder(world, skill_options),
            failure_rate=skill_failure_rate,
            seed=seed,
        )
    judged: Counter[str] = Counter()
    passed: Counter[str] = Counter()
    dialogue_counts = {"questions": 0, "refusals": 0}
    with result_lines(out) as write:
        for case in tracked(cases, "planning"):
            write(line := run(case))
            dialogue_counts["questions"] += len(line.get("questions", ()))
            dialogue_counts["refusals"] += line["outcome"] == outcome_word(Code.REFUSED)
            if "fault" in line:
                judged[case.family] += 1
                passed[case.family] += line["fault"] is None
                if line["fault"]:
                    console.print(f"{case.id} {case.instruction!r}: {line['fault']}")
    families = {name: {"passed": passed[name], "judged": judged[name]} for name in judged}
    totals = {"cases": len(cases), "judged": judged.total(), "passed": passed.total()}
    totals |= dialogue_counts if ask else {}
    rows = {name: f"{passed[name]}/{judged[name]}" for name in judged}
    show(totals | {"families": families} if as_json else rows | totals, as_json)


@app.command()
def collisions(
    episodes: Annotated[int, typer.Option(min=1, help="Each is a pick and a place.")] = 200,
    policy: options.Policy = "auto",
    avoid: Annotated[bool, typer.Option(help="--no-avoid gives the baseline.")] = True,
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Pick and place among tall obstacles and beside a wall in MuJoCo, and count collisions."""
    from saycan_planner.bench.collisions import measure_collisions

    show(measure_collisions(SkillOptions(policy), episodes, seed, avoid), as_json)


@app.command()
def robot(
    profile: Annotated[
        str, typer.Argument(metavar="NAME_OR_PROFILE", help="A shipped robot's name, or a profile.")
    ],
    episodes: Annotated[int, typer.Option(min=1, help="Each is one errand.")] = 30,
    scene: Annotated[str, typer.Option(help="A scene in place of the profile's room.")] = "",
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Fetch and place objects with a profile's robot in MuJoCo, and count collisions."""
    from saycan_planner.bench.robot import measure_robot
    from saycan_planner.robot.rehearsal import load_rehearsed_robot

    rehearsed = load_rehearsed_robot(profile)
    room = load_scene(scene) if scene else rehearsed.room
    show(measure_robot(rehearsed, room, episodes, seed), as_json)


@app.command()
def values(
    out: Annotated[Path, typer.Option(help="A PNG file.")],
    scene: options.SceneFile = DEFAULT_SCENE,
    value: options.Value = "auto",
    any_robot: options.AnyRobot = False,
    seed: options.Seed = 0,
) -> None:
    """Draw camera frames beside the value of each pick."""
    from saycan_planner.bench.value_picture import draw_values

    draw_values(load_scene(scene), SkillOptions(value=value, any_robot=any_robot), seed, out)


@app.command()
def faults(
    only: Annotated[
        list[str] | None, typer.Option(help="The name of one fault to run; may be repeated.")
    ] = None,
    model: options.Model = DEFAULT_MODEL,
    reader: options.Reader = "auto",
    report: options.ReportFolder = None,
    as_json: options.AsJson = False,
) -> None:
    """Inject faults into a running robot in MuJoCo, and time how soon it stops."""
    from saycan_planner.bench.faults.benchmark import chosen_faults, measure_faults
    from saycan_planner.report.log_writer import run_directory
    from saycan_planner.ros.simulation.parameters import simulation_parameters

    chosen = chosen_faults(only or [])
    parameters = simulation_parameters(
        "mujoco",
        DEFAULT_SCENE,
        LanguageOptions(model),
        SkillOptions(),
        TriageOptions(ask=False, reader=reader),
    )
    rows = []
    with stdout_on_stderr():
        for row in measure_faults(chosen, parameters, run_directory(report)):
            verdict = "survived" if row["survived"] else f"FAILED ({row['problem']})"
            typer.echo(f"{row['name']}: {verdict}, {row['stop_s']} s, {row['error']}", err=True)
            rows.append(row)
    survived = sum(row["survived"] for row in rows)
    show({"faults": rows} if as_json else {"survived": f"{survived}/{len(rows)}"}, as_json)
    raise typer.Exit(int(survived < len(rows)))


def _baseline(name: str, skill_options: SkillOptions, seed: int) -> Callable[..., dict[str, Any]]:
    is_projected = {"bc-nl": False, "bc-use": True}
    projected = is_projected[one_of(is_projected, "baseline", name)]
    from saycan_planner.bench.baselines import run_baseline

    return partial(run_baseline, projected=projected, options=skill_options, seed=seed)
