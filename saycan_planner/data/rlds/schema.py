"""features.json: a tree of features, here flattened to the keys that a record uses."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import read_text

FEATURES_FILE = "features.json"
STEPS = "steps/"
UNKNOWN = -1  # the size of a dimension that varies
TEXT = "string"
MAX_JSON_BYTES = 20_000_000
_CLASSES = "tensorflow_datasets.core.features"


@dataclass(frozen=True)
class Feature:
    kind: Literal["tensor", "image"]
    dtype: str
    shape: tuple[int, ...] = ()
    encoding: str = "none"  # or "bytes" or "zlib": a byte string for each tensor
    depth: int = 0  # how many sequences it is nested in, counting the steps
    optional: bool = False


Schema = Mapping[str, Feature]


def read_schema(path: Path) -> Schema:
    try:
        schema = dict(_flattened(json.loads(read_text(path, MAX_JSON_BYTES)), "", 0))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: unknown schema: {error}") from error
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path}: unknown schema: not a tree of TFDS features") from error
    steps = [feature for key, feature in schema.items() if key.startswith(STEPS)]
    if not steps or not all(feature.depth for feature in steps):
        raise InputError(f"{path}: unknown schema: RLDS has a sequence named 'steps'")
    return schema


def schema_json(schema: Schema) -> str:
    steps = {key.removeprefix(STEPS): f for key, f in schema.items() if key.startswith(STEPS)}
    tree = _tree({key: f for key, f in schema.items() if not key.startswith(STEPS)})
    sequence = {"feature": _tree(steps), "length": str(UNKNOWN)}
    tree["featuresDict"]["features"]["steps"] = _node("dataset_feature.Dataset", sequence=sequence)
    return json.dumps(tree, indent=2)


def _flattened(node: Any, key: str, depth: int) -> Iterator[tuple[str, Feature]]:
    if "featuresDict" in node:
        for name, child in node["featuresDict"].get("features", {}).items():
            yield from _flattened(child, f"{key}/{name}" if key else name, depth)
    elif "sequence" in node:
        yield from _flattened(node["sequence"]["feature"], key, depth + 1)
    else:
        yield key, replace(_leaf(node, key), depth=depth)


def _leaf(node: Any, key: str) -> Feature:
    if "text" in node:
        return Feature("tensor", TEXT, optional=bool(node["text"].get("optional")))
    if "classLabel" in node:
        return Feature("tensor", "int64")
    if (body := node.get("image", node.get("tensor"))) is None:
        kind = node.get("pythonClassName", "").rpartition(".")[2] or "no known kind"
        raise ValueError(f"'{key}' is {kind}; tensors, images, text and labels can be read")
    dtype, encoding = body.get("dtype", "uint8"), body.get("encoding", "none").lower()
    if dtype != TEXT and (dtype not in np.sctypeDict or np.dtype(dtype).kind not in "biuf"):
        raise ValueError(f"'{key}' has the type '{dtype}'")
    if encoding not in ("none", "bytes", "zlib"):
        raise ValueError(f"'{key}' has the encoding '{encoding}'")
    shape = tuple(map(int, body.get("shape", {}).get("dimensions", ())))
    if "image" in node:
        return Feature("image", dtype, shape or (UNKNOWN, UNKNOWN, 3))
    return Feature("tensor", dtype, shape, encoding, optional=bool(body.get("optional")))


def _tree(schema: Schema) -> dict[str, Any]:
    children: dict[str, Any] = {}
    groups: dict[str, dict[str, Feature]] = {}
    for key, feature in schema.items():
        group, _, rest = key.partition("/")
        if rest and group not in schema:
            groups.setdefault(group, {})[rest] = feature
        else:
            children[key] = _leaf_node(feature)
    children |= {group: _tree(members) for group, members in groups.items()}
    return _node("features_dict.FeaturesDict", featuresDict={"features": children})


def _leaf_node(feature: Feature) -> dict[str, Any]:
    body = {"shape": {"dimensions": [*map(str, feature.shape)]}, "dtype": feature.dtype}
    if feature.kind == "image":
        return _node("image_feature.Image", image=body)
    if feature.dtype == TEXT and not feature.shape:
        return _node("text_feature.Text", text={})
    return _node("tensor_feature.Tensor", tensor=body | {"encoding": feature.encoding})


def _node(python_class: str, **content: Any) -> dict[str, Any]:
    return {"pythonClassName": f"{_CLASSES}.{python_class}", **content}
