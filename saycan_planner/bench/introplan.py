"""IntroPlan's scenario files: blocks of `Key: value` lines."""

from dataclasses import dataclass
from pathlib import Path

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import MAX_JSONL_BYTES, read_text
from saycan_planner.core.scene import MAX_OBJECTS
from saycan_planner.core.text import clean_request, clean_word, one_line

_FIRST_KEY = "scene"
_KEYS = ("task", "scene objects", "user intent (object)")


@dataclass(frozen=True)
class Scenario:
    task: str
    objects: tuple[str, ...]
    meant: frozenset[str]  # the intended objects; any one is correct


def read_scenarios(path: Path) -> list[Scenario]:
    """Read all scenarios of a file. Raises InputError if it is malformed or has none."""
    blocks: list[tuple[int, dict[str, str]]] = []
    for number, line in enumerate(read_text(path, MAX_JSONL_BYTES).split("\n"), start=1):
        key, colon, value = line.partition(":")
        key = one_line(key).lower()
        if colon and (key == _FIRST_KEY or not blocks or key in blocks[-1][1]):
            blocks.append((number, {}))
        if colon:
            blocks[-1][1][key] = value
    if not blocks:
        raise InputError(f"{path}: has no scenario")
    return [_scenario(fields, f"{path}, line {number}") for number, fields in blocks]


def _scenario(fields: dict[str, str], where: str) -> Scenario:
    if missing := [key for key in _KEYS if not fields.get(key, "").strip()]:
        raise InputError(f"{where}: the scenario has no '{missing[0]}'")
    task, *lists = (fields[key] for key in _KEYS)
    try:
        objects, meant = ([clean_word(n) for n in text.split(",") if n.strip()] for text in lists)
        scenario = Scenario(clean_request(task), tuple(objects), frozenset(meant))
    except (ValueError, InputError) as error:
        raise InputError(f"{where}: {error}") from error
    if len(objects) > MAX_OBJECTS:
        raise InputError(f"{where}: a scene holds at most {MAX_OBJECTS} objects")
    if not meant or not scenario.meant <= set(objects):
        raise InputError(f"{where}: the intended object is not among the scene's")
    return scenario
