"""Finding a model on disk, or downloading it."""

import errno
import hashlib
import json
from pathlib import Path

from huggingface_hub import constants, errors, snapshot_download
from safetensors import SafetensorError, safe_open

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import user_path
from saycan_planner.core.text import one_line

# No pickled weights, and none of the exports that many repositories keep in folders.
_NEEDED = ["*.json", "*.safetensors", "merges.txt", "vocab.txt", "tokenizer.model"]
_WANTED = [*_NEEDED, "*.jinja"]
_INDEX = "model.safetensors.index.json"
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS)

FileStamps = dict[str, tuple[int, int]]  # the size and modification time of each file


def model_folder(name: str) -> Path:
    """A folder as it is, or the Hugging Face model of that name. Offline once it is cached."""
    if not name.strip():
        raise InputError("the model's name is empty")
    is_local = user_path(name).is_dir()
    folder = user_path(name) if is_local else _from_hub(name)
    if not _has_model(folder):
        raise InputError(f"'{name}' is not a model: it needs config.json and safetensors weights")
    if bad := _bad_file(folder):
        fault, cure = "missing", "copy or download it again"
        if bad.exists():
            fault = "cut short or damaged"
            cure = cure if is_local else f"delete {bad.resolve()} and try again"
        raise InputError(f"the model '{name}' is incomplete: {bad.name} is {fault}; {cure}")
    return folder


def folder_key(folder: Path) -> str:
    """Return a name for what is cached of the model in this folder."""
    return hashlib.sha256(bytes(folder.resolve())).hexdigest()[:16]


def file_stamps(folder: Path) -> FileStamps:
    """Return what changes when the model in this folder does."""
    files = [file for pattern in _WANTED for file in folder.glob(pattern) if file.is_file()]
    return {file.name: (file.stat().st_size, file.stat().st_mtime_ns) for file in files}


def _from_hub(name: str) -> Path:
    try:
        return _cached(name, _WANTED) or _snapshot(name, _WANTED, offline=False)
    except errors.HFValidationError as error:
        raise InputError(_explain(name, error)) from error
    except Exception as error:  # the hub's, the HTTP client's and the disk's
        if folder := _cached(name, _NEEDED):  # scoring works without the chat template
            return folder
        raise InputError(_explain(name, error)) from error


def _snapshot(name: str, files: list[str], offline: bool) -> Path:
    folder = snapshot_download(
        name, allow_patterns=files, ignore_patterns=["*/*"], local_files_only=offline
    )
    return Path(folder)


def _cached(name: str, files: list[str]) -> Path | None:
    """None where a download has files to add."""
    try:
        folder = _snapshot(name, files, offline=True)
    except OSError:
        return None
    bad = _bad_file(folder)
    return folder if _has_model(folder) and (not bad or bad.exists()) else None


def _explain(name: str, error: Exception) -> str:
    name = one_line(name)
    if isinstance(error, errors.GatedRepoError):
        return f"the model '{name}' is gated: accept its terms on Hugging Face, then set HF_TOKEN"
    if isinstance(error, errors.RepositoryNotFoundError | errors.HFValidationError):
        return f"unknown model '{name}': not a folder, and not a public model on Hugging Face"
    if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
        return (
            f"cannot save the model '{name}' in {constants.HF_HUB_CACHE} ({error.strerror}); "
            "make room there, or set HF_HUB_CACHE to another folder"
        )
    was_begun = any(Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}").glob("*/*"))
    state = "is only partly downloaded" if was_begun else "is not a folder and is not downloaded"
    if constants.HF_HUB_OFFLINE:
        return f"the model '{name}' {state}, and HF_HUB_OFFLINE is set; unset it and try again"
    return (
        f"the model '{name}' {state}, and the connection to Hugging Face failed "
        f"({type(error.__cause__ or error).__name__}); check the network and try again"
    )


def _has_model(folder: Path) -> bool:
    has_weights = (folder / _INDEX).is_file() or any(folder.glob("*.safetensors"))
    return (folder / "config.json").is_file() and has_weights


def weight_files(folder: Path) -> list[Path]:
    """Return the files that transformers would load."""
    files = [*folder.glob("model.safetensors")]
    if not files and (folder / _INDEX).is_file():
        shards = json.loads((folder / _INDEX).read_bytes())["weight_map"].values()
        files = sorted({folder / shard for shard in shards})
    return files


def _bad_file(folder: Path) -> Path | None:
    """The first weight file that is missing or not as long as its header says."""
    try:
        files = weight_files(folder)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return folder / _INDEX
    for file in files:
        try:
            safe_open(file, "numpy")
        except (OSError, SafetensorError):
            return file
    return None
