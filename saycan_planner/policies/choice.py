"""The words that bind an RT-X or served policy to a skill. Torch waits until one is loaded."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import config_directory, user_path
from saycan_planner.core.outcomes import Code, SkillResult

if TYPE_CHECKING:
    import torch

    from saycan_planner.policies.rtx.config import RtxConfig, Source
    from saycan_planner.robot.actions import Rollout, VisualPolicy
    from saycan_planner.robot.profile import RobotProfile

RT1, SERVICE, DEFAULT_SERVICE = "rt1", "service:", "query_policy"
_SHIPPED_RT1 = "weights/rt1_mixed.safetensors"


@dataclass(frozen=True)
class BoundPolicy:
    """A policy that sees every step, and which instructions it takes."""

    policy: "VisualPolicy"
    knows: Callable[[str], bool] = lambda instruction: True

    def start(self, instruction: str) -> "Rollout":
        return self.policy.start(instruction)

    def refusal(self, instruction: str) -> SkillResult | None:
        return None if self.knows(instruction) else unlearnt(instruction)


@dataclass(frozen=True)
class RtxFile:
    path: Path
    config: "RtxConfig"
    source: "Source"

    def __str__(self) -> str:
        return f"{self.path}#{self.source.alignment.name}"

    def load(self, device: "torch.device | None" = None) -> BoundPolicy:
        from saycan_planner.policies.rtx.policy import load_rtx

        return BoundPolicy(load_rtx(self.path, self.config, self.source, device), self.source.knows)


def unlearnt(instruction: str) -> SkillResult:
    return SkillResult(Code.INFEASIBLE, f"the policy has not learnt to {instruction}")


def checked_service(name: str) -> str:
    if not re.fullmatch(r"/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", name := name.strip(), re.ASCII):
        raise InputError(f"'{name}' is not a ROS service's name: use letters, digits, '_' and '/'")
    return name


def service_of(policy: str) -> str | None:
    """The name in `service:NAME`."""
    prefix, colon, name = policy.partition(":")
    return checked_service(name) if (prefix.strip() + colon).lower() == SERVICE else None


def file_and_dataset(policy: str, folder: Path = Path()) -> tuple[Path, str]:
    """Of `FILE` or `FILE#DATASET`. A file's own name may have a # as well."""
    file, dataset = policy.strip(), ""
    if "#" in file and not (folder / user_path(file)).exists():
        file, _, dataset = map(str.strip, file.rpartition("#"))
    path = config_directory() / _SHIPPED_RT1 if file.lower() == RT1 else folder / user_path(file)
    return path, dataset


def anchored(policy: str, folder: Path) -> str:
    """The same choice, from whichever folder it is read."""
    if service_of(policy):
        return policy
    path, dataset = file_and_dataset(policy, folder)
    return f"{path.resolve()}#{dataset}" if dataset else str(path.resolve())


def rtx_file(policy: str, robot: "RobotProfile") -> RtxFile | None:
    """None for a checkpoint of another kind. Raises InputError."""
    from saycan_planner.policies.rtx.config import read_rtx_config

    path, dataset = file_and_dataset(policy)
    if path.is_dir():
        raise InputError(
            f"'{path}' is a folder, not a policy file. For a LeRobot policy, run `saycan serve` "
            f"in LeRobot's environment and choose {SERVICE}{DEFAULT_SERVICE}"
        )
    if config := read_rtx_config(path):
        return RtxFile(path, config, config.source_for(robot.name, dataset))
    if dataset:
        raise InputError(f"{path} is no RT-X checkpoint, so it has no data set '{dataset}'")
    return None
