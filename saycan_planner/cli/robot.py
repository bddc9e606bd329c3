"""`saycan doctor` and `saycan stop`: commands for a robot that is running."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from saycan_planner.cli import options
from saycan_planner.robot.profile import load_robot
from saycan_planner.ros.clients.output import stdout_on_stderr


def doctor(
    robot: Annotated[
        str | None, typer.Option(help="A robot profile; else the one that the running nodes have.")
    ] = None,
    namespace: options.Namespace = "",
    wait: Annotated[float, typer.Option(min=1, max=120, help="Seconds to listen.")] = 5.0,
    as_json: options.AsJson = False,
) -> None:
    """Check a running robot's topics, types, QoS, frames, clock and servers."""
    from saycan_planner.ros.clients.doctor.checks import run_checks
    from saycan_planner.ros.clients.planner_client import spinning_node

    profile = load_robot(robot) if robot else None
    with stdout_on_stderr(), spinning_node(namespace) as node:
        findings = run_checks(node, profile, wait)
    problems = sum(not finding.ok for finding in findings)
    if as_json:
        typer.echo(json.dumps({"ok": not problems, "findings": [*map(asdict, findings)]}))
    else:
        for finding in findings:
            typer.echo(
                f"{'ok' if finding.ok else 'PROBLEM':8} {finding.subject}: {finding.message}"
            )
        typer.echo(f"Problems: {problems or 'none'}.")
    raise typer.Exit(int(problems > 0))


def stop(
    reset: Annotated[bool, typer.Option("--reset", help="Lift the stop.")] = False,
    namespace: options.Namespace = "",
) -> None:
    """Set the latched emergency stop. It takes a moment to start, and is not a hardware stop."""
    from saycan_planner.ros.clients.planner_client import spinning_node
    from saycan_planner.ros.safety.emergency_stop import switch_emergency_stop

    with spinning_node(namespace) as node:
        typer.echo(switch_emergency_stop(node, on=not reset))
