"""Opening a data set of any format, and finding its alignment."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.core.files import locate, read_yaml, shipped_path, user_path
from saycan_planner.data.alignment import ALIGNMENT_FILE, Alignment
from saycan_planner.data.collected import CollectedDataset
from saycan_planner.data.dataset import Dataset
from saycan_planner.data.episodes import SUFFIX
from saycan_planner.data.rlds.reading import RldsDataset, rlds_folder
from saycan_planner.robot.profile import load_robot, simulated_robot

_EXTRA_PACKAGES = ("av", "pyarrow", "rosbags")


def open_dataset(path: Path, robot: str | None = None, instruction: str | None = None) -> Dataset:
    """Detect the format and open the data set. Raises InputError if the path holds none.

    `robot`, a profile's name or path, and `instruction` apply only to rosbag2 recordings.
    """
    path = user_path(path)
    if not path.exists():
        raise InputError(f"there is no data set at '{path}'")
    if folder := rlds_folder(path):
        return RldsDataset(folder)
    if (path / "meta/info.json").is_file():
        with require_data_extra("LeRobot data sets"):
            from saycan_planner.data.lerobot.reading import LeRobotDataset

            return LeRobotDataset(path)
    if any(path.glob(f"*{SUFFIX}")):
        return CollectedDataset(path)
    with require_data_extra(f"'{path}' is not RLDS, LeRobot or episodes, and rosbag2 recordings"):
        from saycan_planner.data.bags.reading import BagDataset, is_bags

        if is_bags(path):
            return BagDataset(path, load_robot(robot) if robot else simulated_robot(), instruction)
    raise InputError(
        f"'{path}' is not a data set: expected a folder with features.json (RLDS),"
        f" meta/info.json (LeRobot), rosbag2 recordings or {SUFFIX} files"
    )


def known_alignment(path: Path, dataset: Dataset, chosen: str | None = None) -> Alignment | None:
    """Return the `chosen` alignment, else the folder's, the format's, a shipped one or None."""
    if chosen:
        return read_yaml(locate(chosen, "alignment"), Alignment)
    path = user_path(path)
    folders = [path, dataset.folder] if isinstance(dataset, RldsDataset) else [path]
    for folder in folders:
        if (folder / ALIGNMENT_FILE).is_file():
            return read_yaml(folder / ALIGNMENT_FILE, Alignment)
    if dataset.alignment:
        return dataset.alignment
    shipped = {file.stem: file for file in shipped_path("config/alignments").glob("*.yaml")}
    return read_yaml(shipped[dataset.name], Alignment) if dataset.name in shipped else None


def alignment_of(path: Path, dataset: Dataset, chosen: str | None = None) -> Alignment:
    """Like `known_alignment`, but raise InputError if there is none."""
    if alignment := known_alignment(path, dataset, chosen):
        return alignment
    raise InputError(
        f"the schema of '{dataset.name}' is unknown: declare its camera and actions in"
        f" {path / ALIGNMENT_FILE}, or pass --alignment; see docs/data.md."
        " `saycan data info` lists its columns"
    )


@contextmanager
def require_data_extra(formats: str) -> Iterator[None]:
    """Turn a missing package of the `data` extra into a SayCanError with the install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (package := (error.name or "").partition(".")[0]) not in _EXTRA_PACKAGES:
            raise
        advice = "pip install 'saycan_planner[data]'"
        raise SayCanError(f"{formats} need the package {package}: {advice}") from error
