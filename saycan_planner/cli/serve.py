"""`saycan serve`: run a policy for skill servers in other processes."""

import json
from typing import Annotated

import typer

from saycan_planner.cli import options
from saycan_planner.policies.choice import DEFAULT_SERVICE, checked_service


def serve(
    policy: Annotated[
        str,
        typer.Argument(
            metavar="POLICY",
            help="An RT-X checkpoint as FILE or FILE#DATASET, rt1, or a LeRobot policy's folder.",
        ),
    ],
    name: Annotated[
        str, typer.Option(help="The ROS service, which a robot chooses as service:NAME.")
    ] = DEFAULT_SERVICE,
    alignment: Annotated[
        str, typer.Option(help="For a LeRobot policy: its data set, or that one's alignment.yaml.")
    ] = "",
    robot: Annotated[
        str, typer.Option(help="For RT-X: the profile of the robot in whose units it acts.")
    ] = "",
    device: options.Device = "auto",
) -> None:
    """Serve a policy over ROS 2 in the current domain, until Ctrl-C."""
    from saycan_planner.ros.main import run_node

    name = checked_service(name)
    arguments = ["--ros-args", "--disable-external-lib-logs"]
    arguments += ["--remap", f"__node:=policy_server_{name.strip('/').replace('/', '_')}"]
    given = {"policy": policy, "alignment": alignment, "robot": robot, "device": device}
    for key, text in (given | {"service": name}).items():
        if text:  # quoted, because ROS would parse it as YAML
            arguments += ["--param", f"{key}:={json.dumps(text, ensure_ascii=False)}"]
    run_node("policy_server", arguments)
