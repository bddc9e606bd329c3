"""Finding a model on disk, or downloading it."""

from pathlib import Path

from huggingface_hub import constants, snapshot_download
from huggingface_hub.errors import LocalEntryNotFoundError

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import user_path
from saycan_planner.core.text import one_line

# No pickled weights, and none of the exports that many repositories keep in folders.
_FILES = ["*.json", "*.safetensors", "merges.txt", "vocab.txt", "tokenizer.model"]


def model_folder(name: str) -> Path:
    """A folder as it is, or the Hugging Face model of that name. Offline once it is cached."""
    folder = user_path(name)
    if not name.strip():
        raise InputError("the model's name is empty")
    if not folder.is_dir():
        try:
            folder = _cached(name) or _snapshot(name, offline=False)
        except Exception as error:  # the hub's, the HTTP client's and the disk's
            where = "the cache" if constants.HF_HUB_OFFLINE else "Hugging Face"
            raise InputError(
                one_line(f"unknown model '{name}': not a folder, and not to be had from {where}")
                + f" ({type(error).__name__})"
            ) from error
    if not _is_whole(folder):
        raise InputError(f"'{name}' is not a model: it needs config.json and safetensors weights")
    return folder


def _snapshot(name: str, offline: bool) -> Path:
    folder = snapshot_download(
        name, allow_patterns=_FILES, ignore_patterns=["*/*"], local_files_only=offline
    )
    return Path(folder)


def _cached(name: str) -> Path | None:
    try:
        folder = _snapshot(name, offline=True)
    except LocalEntryNotFoundError:
        return None
    return folder if _is_whole(folder) else None


def _is_whole(folder: Path) -> bool:
    return (folder / "config.json").is_file() and any(folder.glob("*.safetensors"))
