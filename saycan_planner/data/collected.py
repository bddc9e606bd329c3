"""Reads a folder from `saycan data collect` as a data set."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from saycan_planner.core.errors import InputError
from saycan_planner.core.text import suggestion
from saycan_planner.data.alignment import (
    Alignment,
    FlagColumn,
    GripperColumn,
    RotationColumns,
    VectorColumns,
)
from saycan_planner.data.episodes import SUFFIX, Episode, read_episode
from saycan_planner.data.trajectory import (
    INSTRUCTION,
    Column,
    ImageSequence,
    OnDamage,
    Trajectory,
    raise_damage,
)

_PICK_ACTIONS = ("dx", "dy", "dz", "dyaw", "close", "terminate")


class CollectedDataset:
    """A `Dataset` with failures in their own split, so that imitating `train` excludes them."""

    def __init__(self, folder: Path) -> None:
        self.name = folder.resolve().name
        self.alignment: Alignment | None = None
        self._files: dict[str, list[Path]] = {"train": [], "failed": []}
        for path in sorted(folder.glob(f"*{SUFFIX}")):
            split = "train"
            with suppress(InputError):  # damage is reported when the split is read
                episode = read_episode(path)
                split = "train" if episode.info.success else "failed"
                self.alignment = self.alignment or _alignment(self.name, episode)
            self._files[split].append(path)
        self.splits = [split for split, files in self._files.items() if files]

    def episodes(self, split: str, on_damage: OnDamage = raise_damage) -> Iterator[Trajectory]:
        if split not in self.splits:
            raise InputError(f"{self.name}: no split '{split}'{suggestion(split, self.splits)}")
        for path in self._files[split]:
            try:
                episode = read_episode(path)
            except InputError as error:
                on_damage(error)
            else:
                yield _trajectory(episode, path)


def _trajectory(episode: Episode, path: Path) -> Trajectory:
    info = episode.info
    steps: dict[str, Column] = {
        "action": episode.action,
        "label": episode.action if episode.label is None else episode.label,
        "observation/state": episode.state,
        INSTRUCTION: [info.skill] * len(episode.action),
    }
    for camera, images in episode.images.items():
        files = [image.tobytes() for image in images]
        steps[f"observation/{camera}"] = ImageSequence([files[index] for index in episode.frame])
    metadata = {"episode_metadata/success": info.success, "episode_metadata/source": info.source}
    return Trajectory(steps, str(path), metadata)


def _alignment(name: str, episode: Episode) -> Alignment | None:
    info = episode.info
    if not set(_PICK_ACTIONS) <= set(info.action_names):
        return None
    x, y, z, yaw, close, terminate = map(info.action_names.index, _PICK_ACTIONS)
    return Alignment(
        name=name,
        robot=info.robot.name if info.robot else None,
        rate=1 / info.period,
        camera=f"observation/{next(iter(episode.images))}",
        position=VectorColumns(key="action", columns=(x, y, z), mode="relative", unit=1),
        rotation=RotationColumns(
            key="action", columns=("zero", "zero", yaw), mode="relative", unit=1
        ),
        gripper=GripperColumn(key="action", column=close, mode="absolute", open=0, closed=1),
        terminate=FlagColumn(key="action", column=terminate),
    )
