"""The episode format: one safetensors file each, with a versioned description in its metadata."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from pydantic import PositiveFloat
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import (
    VersionedFile,
    validate_json,
    write_atomically,
)
from saycan_planner.robot.embodiment import Embodiment
from saycan_planner.robot.signals import Pixels

SUFFIX = ".episode"
_METADATA_KEY = "saycan_episode"
EncodedImage = NDArray[np.uint8]  # a PNG or JPEG file's bytes
Table = NDArray[np.float32]  # a row for each step


@dataclass(frozen=True)
class GraspLabel:
    """Where the gripper should close for a skill: metres and radians, in an image's base frame."""

    skill: str
    x: float
    y: float
    z: float
    yaw: float


class EpisodeInfo(VersionedFile):
    """An episode's metadata. `period` is the time between steps, in seconds."""

    skill: str
    success: bool
    source: str  # the name of the policy that acted, or "demonstrator"
    robot: Embodiment | None = None
    period: PositiveFloat
    state_names: tuple[str, ...]
    action_names: tuple[str, ...]
    grasps: tuple[tuple[GraspLabel, ...], ...] | None = None  # those visible in each frame


@dataclass(frozen=True, eq=False)
class Episode:
    """One recorded attempt at a skill. The names in `info` label the columns of its tables."""

    info: EpisodeInfo
    images: dict[str, list[EncodedImage]]  # by camera; may include a frame after the last step
    frame: NDArray[np.int32]  # for each step, the index of its image
    state: Table
    action: Table  # what was executed
    label: Table | None = None  # what a demonstrator would have done instead


def encode_image(image: Pixels) -> EncodedImage:
    """Encode a (height, width, 3) RGB image as PNG."""
    return np.asarray(cv2.imencode(".png", cv2.cvtColor(image, cv2.COLOR_RGB2BGR))[1], np.uint8)


def decode_image(image: EncodedImage) -> Pixels:
    """Decode a PNG or JPEG into (height, width, 3) RGB. Raises InputError if it is damaged."""
    pixels = cv2.imdecode(image, cv2.IMREAD_COLOR_RGB) if image.size else None
    if pixels is None:
        raise InputError("an image is neither a whole PNG nor a whole JPEG")
    return np.asarray(pixels, np.uint8)


def write_episode(path: Path, episode: Episode) -> None:
    """Write the episode's file atomically."""
    arrays: dict[str, NDArray[Any]] = {
        "frame": episode.frame,
        "state": episode.state,
        "action": episode.action,
    }
    arrays |= {} if episode.label is None else {"label": episode.label}
    for camera, frames in episode.images.items():
        arrays |= {f"images/{camera}/{index:06}": image for index, image in enumerate(frames)}
    arrays = {key: np.ascontiguousarray(array) for key, array in arrays.items()}
    write_atomically(path, save(arrays, {_METADATA_KEY: episode.info.model_dump_json()}))


def read_episode(path: Path) -> Episode:
    """Read one episode. Raises InputError if the file is damaged or inconsistent."""
    try:
        with safe_open(path, "np") as file:
            info = validate_json(EpisodeInfo, file.metadata()[_METADATA_KEY], str(path))
            arrays = {key: file.get_tensor(key) for key in sorted(file.keys())}
        images: dict[str, list[EncodedImage]] = {}
        for key, image in arrays.items():
            if key.startswith("images/"):
                images.setdefault(key.removeprefix("images/").rpartition("/")[0], []).append(image)
        episode = Episode(
            info, images, arrays["frame"], arrays["state"], arrays["action"], arrays.get("label")
        )
    except (OSError, SafetensorError, KeyError, TypeError) as error:
        raise InputError(f"{path} is not a whole episode; delete it") from error
    if fault := _inconsistency_in(episode):
        raise InputError(f"{path}: {fault}")
    return episode


def read_episodes(folders: list[Path]) -> list[Episode]:
    """Read all episodes in the folders. Raises InputError for an empty folder or a bad file."""
    episodes = []
    for folder in folders:
        if not (paths := sorted(folder.glob(f"*{SUFFIX}"))):
            raise InputError(f"no episodes in '{folder}'; `saycan data collect` makes some")
        episodes += [read_episode(path) for path in paths]
    return episodes


def _inconsistency_in(episode: Episode) -> str | None:
    info, steps = episode.info, episode.frame.size
    tables = [(episode.state, info.state_names), (episode.action, info.action_names)]
    tables += [] if episode.label is None else [(episode.label, info.action_names)]
    if not steps or any(table.shape != (steps, len(names)) for table, names in tables):
        return "it has no steps, or its tables do not match their names"
    if not all(np.isfinite(table).all() for table, _ in tables):
        return "it holds a number that is not finite"
    if (np.diff(episode.frame) < 0).any():
        return "its steps go back to an earlier frame"
    counts = {len(frames) for frames in episode.images.values()}
    counts |= set() if info.grasps is None else {len(info.grasps)}
    if len(counts) != 1 or episode.frame[0] < 0 or episode.frame[-1] >= counts.pop():
        return "its steps, images and grasps do not match"
    return None
