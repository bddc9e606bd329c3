"""Writes trees as XML that BehaviorTree.CPP v4 and Groot2 can load."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from saycan_planner.trees.model import ACTION, CONTROL, SUBTREE, SUPPORTED, UNSUPPORTED, Node
from saycan_planner.trees.reading import ESCAPE, TREE_VERSION, VERSION_ATTRIBUTE, entry_named

MAIN = "MainTree"
_NOT_IN_XML = dict.fromkeys((0xFFFE, 0xFFFF), "\ufffd")


@dataclass(frozen=True)
class NodeModel:
    """A node type as declared in TreeNodesModel, for editors such as Groot2."""

    kind: str
    ports: Mapping[str, str] = field(default_factory=dict)  # with a description each


def xml_of(tree: Node, models: Mapping[str, NodeModel]) -> str:
    """Return the XML document of a tree, with subtrees inlined and `models` declared."""
    root = Element(
        "root",
        {"BTCPP_format": "4", "main_tree_to_execute": MAIN, VERSION_ATTRIBUTE: f"{TREE_VERSION}"},
    )
    SubElement(root, "BehaviorTree", ID=MAIN).append(_element(tree, models))
    palette = SubElement(root, "TreeNodesModel")
    for node_id, entry in models.items():
        declared = SubElement(palette, entry.kind, ID=node_id)
        for port, description in entry.ports.items():
            SubElement(declared, "input_port", name=port, type="std::string").text = description
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'.translate(
        _NOT_IN_XML
    )


def _element(node: Node, models: Mapping[str, NodeModel]) -> Element:
    if node.id == SUBTREE and node.children:  # its ports are filled in already
        return _element(node.children[0], models)
    if node.id in (*SUPPORTED, *UNSUPPORTED):
        element = Element(node.id)
    else:
        default = NodeModel(CONTROL if node.children else ACTION)
        element = Element(models.get(node.id, default).kind, ID=node.id)
    if node.name:
        element.set("name", node.name)
    for port, text in node.ports.items():
        needs_escape = entry_named(text) is not None or text.startswith(ESCAPE)
        element.set(port, ESCAPE + text if needs_escape else text)
    for port, entry in node.references.items():
        element.set(port, f"{{{entry}}}")
    element.extend(_element(child, models) for child in node.children)
    return element
