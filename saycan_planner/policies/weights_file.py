"""A network's weights in a safetensors file, with a configuration that names its robot."""

from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pydantic import ConfigDict
from safetensors import SafetensorError, safe_open

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import VersionedFile, validate_json, write_atomically
from saycan_planner.policies.shipped import shipped_hint
from saycan_planner.robot.embodiment import Embodiment
from saycan_planner.robot.profile import RobotProfile

if TYPE_CHECKING:
    from torch import nn

CONFIG_KEY = "saycan_model"


class WeightsConfig(VersionedFile):
    kind: str
    robot: Embodiment


class _Kind(VersionedFile):
    model_config = ConfigDict(extra="ignore")

    kind: str


_Config = TypeVar("_Config", bound=WeightsConfig)
_Network = TypeVar("_Network", bound="nn.Module")


def kind_of(path: Path) -> str:
    """Return the kind that a file states, or "" if it is not of this format. Raises InputError."""
    text = _config_text(path)
    return text and validate_json(_Kind, text, str(path)).kind


def read_weights_config(
    path: Path, model: type[_Config], kind: str, robot: RobotProfile | None
) -> _Config:
    """Read a file's configuration, without torch. With None for `robot`, any robot's is accepted.

    Raises InputError if the file is missing, damaged, of another kind or for another robot.
    """
    if not path.is_file():
        raise InputError(f"no {kind} file '{path}'{shipped_hint(path)}")
    if not (stated := kind_of(path)):
        raise InputError(f"{path} is not a whole {kind} checkpoint")
    if stated != kind:
        raise InputError(f"{path} is a {stated} checkpoint, not a {kind} checkpoint")
    config = validate_json(model, _config_text(path), str(path))
    if robot and (differing := config.robot.differences(robot)):
        raise InputError(
            f"{path} was trained for the robot '{config.robot.name}', from which this one differs "
            f"in {', '.join(differing)}; --any-robot, or the parameter any_robot, allows that"
        )
    return config


def save_weights(path: Path, network: "nn.Module", config: WeightsConfig) -> None:
    """Write the weights and the configuration atomically. Raises InputError."""
    from safetensors.torch import save

    tensors = {name: value.cpu().contiguous() for name, value in network.state_dict().items()}
    write_atomically(path, save(tensors, {CONFIG_KEY: config.model_dump_json()}))


def load_weights(path: Path, network: _Network) -> _Network:
    """Load weights, and set eval mode. Raises InputError if they are not finite or do not fit."""
    from safetensors.torch import load_file

    tensors = load_file(path)
    if not all(tensor.isfinite().all() for tensor in tensors.values()):
        raise InputError(f"{path} holds weights that are not finite")
    try:
        network.load_state_dict(tensors)
    except RuntimeError as error:
        raise InputError(f"the weights in {path} do not fit its configuration") from error
    return network.eval()


def _config_text(path: Path) -> str:
    try:
        with safe_open(path, "np") as file:
            return str((file.metadata() or {}).get(CONFIG_KEY, ""))
    except (OSError, SafetensorError):
        return ""
