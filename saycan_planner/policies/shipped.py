"""The names by which users choose the weights in `models/policies/`."""

from difflib import get_close_matches
from pathlib import Path

from saycan_planner.core.files import shipped_path, user_path

PICK_POLICY, PICK_VALUE, GRASP, CLIPORT = "pick_policy", "pick_value", "grasp", "cliport"
_FILES = {
    PICK_POLICY: "pick_policy",
    PICK_VALUE: "pick_value",
    GRASP: "grasp",
    CLIPORT: "cliport",
    "rt1": "rt1_mixed",
    "rt1_alone": "rt1_alone",
}


def shipped_weights(name: str) -> Path:
    """Return the path of the shipped weights with this name."""
    return shipped_path(f"models/policies/{_FILES[name]}.safetensors")


def weights_path(name_or_path: str | Path, folder: Path = Path()) -> Path:
    """Return a user's file, or else the shipped weights. A relative path starts in `folder`."""
    text = str(name_or_path).strip()
    path = folder / user_path(text)
    return shipped_weights(text.lower()) if text.lower() in _FILES and not path.is_file() else path


def weights_label(path: Path) -> str:
    """Return the name of shipped weights, or else the path, for results and logs."""
    return next((name for name in _FILES if shipped_weights(name) == path), str(path))


def shipped_hint(missing: Path) -> str:
    """Return a hint for an error message if a missing file resembles a shipped one."""
    names = {stem: name for name, stem in _FILES.items()}
    close = get_close_matches(missing.stem, names, n=1)
    return f"; the shipped one is named '{names[close[0]]}'" if close else ""
