"""Reads BehaviorTree.CPP's XML into trees, resolving includes and expanding subtrees."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import read_text
from saycan_planner.core.text import suggestion
from saycan_planner.trees import model
from saycan_planner.trees.elements import Budget, Element, parse
from saycan_planner.trees.model import ACTION, CONDITION, CONTROL, DECORATOR, SUBTREE, Node

TREE_VERSION = 1
VERSION_ATTRIBUTE = "saycan_format"
ESCAPE = "\\"
MAX_XML_BYTES = 20_000_000
_MAX_INCLUDE_DEPTH = 50
_LARGEST_NUMBER = 2**31 - 1
_EXPLICIT = {kind.lower() for kind in (ACTION, CONDITION, CONTROL, DECORATOR)}
_BUILT_IN = {name.lower(): name for name in (*model.SUPPORTED, *model.UNSUPPORTED)} | {
    name.lower(): canonical for name, canonical in model.SYNONYMS.items()
}


@dataclass(frozen=True)
class Document:
    """The trees of one XML file and of its includes."""

    source: str
    trees: Mapping[str, Node]  # the main one, and those that no other uses
    main: str | None

    def tree(self) -> Node:
        """Return the main tree. Raises InputError if there is none, or the choice is ambiguous."""
        if self.main is None:
            problem = f"names no main_tree_to_execute among {', '.join(self.trees)}"
            raise InputError(f"{self.source}: {problem if self.trees else 'holds no tree'}")
        return self.trees[self.main]


def read_document(path: Path) -> Document:
    """Read a tree file and its includes. Raises InputError if one is unreadable or invalid."""
    return _Loader().document(_text_of(path), str(path), path)


def document_from(text: str, source: str = "the tree") -> Document:
    """Parse XML text. Raises InputError if it is invalid, or includes files: it has no folder."""
    if len(text) > MAX_XML_BYTES:
        raise InputError(f"{source}: larger than the limit of {MAX_XML_BYTES:,} bytes")
    return _Loader().document(text, source, None)


def entry_named(value: str) -> str | None:
    """Return the key of a blackboard reference such as `{key}`, or None for a literal."""
    return value[1:-1].strip() if re.fullmatch(r"\{.+\}", value) else None


def _text_of(path: Path) -> str:
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: not a file")
    return read_text(path, MAX_XML_BYTES)


class _Loader:
    def __init__(self) -> None:
        self._definitions: dict[str, Element] = {}  # by ID in lower case
        self._defaults: dict[str, dict[str, str]] = {}  # of each subtree's ports
        self._included: set[Path] = set()
        self._expanded: set[str] = set()
        self._parse_budget, self._expansion_budget = Budget(), Budget()

    def document(self, text: str, source: str, path: Path | None) -> Document:
        root = self._load(text, source, [path] if path else [])
        definitions = self._definitions
        stated = root.attributes.get("main_tree_to_execute", "")
        if stated and stated.lower() not in definitions:
            raise root.error(
                f"no tree '{stated}'{suggestion(stated, map(_id_of, definitions.values()))}"
            )
        used = {name for definition in definitions.values() for name in _subtrees_in(definition)}
        own = [_id_of(each).lower() for each in root.named("BehaviorTree")]
        tops = (
            [stated.lower()] if stated else [key for key in own or definitions if key not in used]
        )
        trees = {}
        for key in (*tops, *(key for key in definitions if key not in used), *definitions):
            if key not in self._expanded:
                trees[_id_of(definitions[key])] = self._tree(key, {}, [], 1)
        return Document(source, trees, next(iter(trees)) if len(tops) == 1 else None)

    def _load(self, text: str, source: str, chain: list[Path]) -> Element:
        root = parse(text, source, self._parse_budget)
        for wrapper in ("BehaviorTree", "root"):  # accept bare fragments, as printed in papers
            if root.tag.lower() not in ("root", wrapper.lower()):
                root = Element(wrapper, {}, root.where, [root])
        for name, known in (
            ("btcpp_format", ("3", "4")),
            (VERSION_ATTRIBUTE, (f"{TREE_VERSION}",)),
        ):
            if (version := root.attributes.get(name, known[-1])) not in known:
                raise root.error(f"this release reads {name} up to {known[-1]}, not '{version}'")
        for include in root.named("include"):
            self._include(include, chain)
        for definition in root.named("BehaviorTree"):
            if (key := _id_of(definition).lower()) in self._definitions:
                first = self._definitions[key].where
                raise definition.error(f"the tree '{_id_of(definition)}' is also at {first}")
            self._definitions[key] = definition
        for entry in (e for models in root.named("TreeNodesModel") for e in models.named(SUBTREE)):
            ports = (port.attributes for port in entry.children)
            self._defaults[_id_of(entry).lower()] = {
                port.get("name", "").lower(): port["default"] for port in ports if "default" in port
            }
        return root

    def _include(self, include: Element, chain: list[Path]) -> None:
        if not chain:
            raise include.error("a tree that is sent as text cannot include files")
        if not (name := include.attributes.get("path")):
            raise include.error("<include> needs a path")
        path = _folder_of(include, chain[-1]) / name
        try:
            real, text = path.resolve(), _text_of(path)
        except (InputError, OSError, RuntimeError) as error:
            raise include.error(f"cannot include {error}") from error
        if real in map(Path.resolve, chain):
            raise include.error(f"an include cycle: '{name}' leads back to this file")
        if len(chain) > _MAX_INCLUDE_DEPTH:
            raise include.error(f"includes nest more than {_MAX_INCLUDE_DEPTH} deep")
        if real not in self._included:
            self._included.add(real)
            self._load(text, str(path), [*chain, path])

    def _tree(self, key: str, entries: Mapping[str, str], callers: list[str], level: int) -> Node:
        definition = self._definitions[key]
        if len(definition.children) != 1:
            raise definition.error(f"the tree '{_id_of(definition)}' needs exactly one child")
        self._expanded.add(key)
        entries = {**self._defaults.get(key, {}), **entries}
        return self._node(definition.children[0], entries, [*callers, key], level)

    def _node(
        self, element: Element, entries: Mapping[str, str], callers: list[str], level: int
    ) -> Node:
        self._expansion_budget.spend(element, level)
        ports, node_id = dict(element.attributes), element.tag
        if node_id.lower() in (*_EXPLICIT, SUBTREE.lower()) and not ports.get("id"):
            raise element.error(f"<{node_id}> needs an ID")
        if node_id.lower() in _EXPLICIT:
            node_id = ports.pop("id")
        node_id, name = _BUILT_IN.get(node_id.lower(), node_id), ports.pop("name", "")
        texts, references = _resolve_ports(ports, entries)
        _require_shape(element, node_id, texts, references)
        if node_id != SUBTREE:
            children = [
                self._node(child, entries, callers, level + 1) for child in element.children
            ]
        elif (key := texts.get("id", "").lower()) in callers:
            raise element.error(f"the subtree '{texts['id']}' contains itself")
        elif key in self._definitions:
            shared = entries if texts.get("_autoremap", "").lower() in ("true", "1") else {}
            passed = {k: v for k, v in shared.items() if k not in references} | texts
            children = [self._tree(key, passed, callers, level + 1)]
            texts = {k: v for k, v in texts.items() if k == "id" or _is_script(k)}
            references = {}
        else:
            children = []
        return Node(node_id, texts, tuple(children), name, references, element.where)


def _is_script(port: str) -> bool:
    return port.startswith("_") and port != "_autoremap"


def _resolve_ports(
    ports: Mapping[str, str], entries: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    """Split ports into values that are known before the run and unresolved blackboard keys."""
    texts, references = {}, {}
    for port, value in ports.items():
        if not (entry := entry_named(value)):
            texts[port] = value.removeprefix(ESCAPE)
        elif (key := port if entry == "=" else entry.lower()) in entries:
            texts[port] = entries[key]
        else:
            references[port] = entry
    return texts, references


def _require_shape(
    element: Element, node_id: str, texts: Mapping[str, str], references: Mapping[str, str]
) -> None:
    kind, count = model.SUPPORTED.get(node_id, element.tag.title()), len(element.children)
    if kind == CONTROL and not count:
        raise element.error(f"{node_id} needs a child")
    if kind == DECORATOR and count != 1:
        raise element.error(f"{node_id} needs exactly one child")
    if kind in (ACTION, CONDITION, SUBTREE) and count:
        raise element.error(f"{node_id} can have no child")
    if (port := model.NUMBER_PORTS.get(node_id)) and port not in references:
        minimum = model.FOREVER if node_id in (model.REPEAT, model.RETRY) else 0
        text = texts.get(port, "")
        if not (re.fullmatch(r"-?[0-9]{1,10}", text) and minimum <= int(text) <= _LARGEST_NUMBER):
            raise element.error(f"{node_id} needs {port}, a whole number from {minimum}")


def _id_of(definition: Element) -> str:
    return definition.attributes.get("id") or "Main"


def _subtrees_in(element: Element) -> set[str]:
    own = {_id_of(element).lower()} if element.tag.lower() == SUBTREE.lower() else set()
    return own.union(*map(_subtrees_in, element.children))


def _folder_of(include: Element, includer: Path) -> Path:
    if not (package := include.attributes.get("ros_pkg")):
        return includer.parent
    prefixes = filter(None, os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep))
    for prefix in prefixes:
        if (folder := Path(prefix, "share", package)).is_dir():
            return folder
    raise include.error(f"no package '{package}' is in AMENT_PREFIX_PATH")
