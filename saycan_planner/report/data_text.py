"""Formats a data set's summary as text for a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from saycan_planner.core.text import one_line

_STATISTICS = ("mean", "std", "min", "max")
_MAX_INSTRUCTIONS = 10
_FAULTS = {
    "skipped": "damaged places skipped",
    "without_instruction": "episodes without an instruction",
    "unaligned": "episodes that do not fit the alignment",
}


def summary_lines(data: Mapping[str, Any]) -> Iterator[str]:
    """Yield the lines to print for the result of `Summary.as_json`."""
    yield f"{one_line(data['name'])}: {data['episodes']:,} episodes, {data['steps']:,} steps"
    for split, counts in data["splits"].items():
        yield f"  {one_line(split)}: {counts['episodes']:,} episodes, {counts['steps']:,} steps"
    yield from (f"  {fault}: {data[key]:,}" for key, fault in _FAULTS.items() if data[key])
    yield f"\ninstructions: {len(data['instructions']):,}"
    for text, count in list(data["instructions"].items())[:_MAX_INSTRUCTIONS]:
        yield f"{count:7,}  {text}"
    yield "\ncolumns"
    name_width = max(map(len, ["aligned actions", *data["columns"]])) + 4
    yield from (f"  {one_line(key):{name_width}} {kind}" for key, kind in data["columns"].items())
    header = "".join(f"{name:>12}" for name in _STATISTICS)
    yield f"\n{'actions':{name_width + 2}}{header}"
    for key, figures in data["actions"].items():
        yield from _rows(
            column_names(one_line(key), len(figures.get("mean", ()))), figures, name_width
        )
    if data["aligned"]:
        yield f"\n{'aligned actions':{name_width + 2}}{header}"
        yield from _rows(data["aligned"]["dimensions"], data["aligned"], name_width)


def column_names(key: str, width: int) -> list[str]:
    return [key] if width == 1 else [f"{key}[{index}]" for index in range(width)]


def _rows(names: Sequence[str], figures: Mapping[str, Any], name_width: int) -> Iterator[str]:
    for index, name in enumerate(names if figures["steps"] else ()):
        yield f"  {name:{name_width}}" + "".join(
            f"{figures[key][index]:12.4g}" for key in _STATISTICS
        )
