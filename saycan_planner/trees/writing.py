"""Trees to XML that BehaviorTree.CPP v4 and Groot2 load."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from saycan_planner.trees.model import ACTION, CONTROL, SUBTREE, SUPPORTED, UNSUPPORTED, Node
from saycan_planner.trees.reading import ESCAPE, TREE_VERSION, VERSION_ATTRIBUTE, entry_named

MAIN = "MainTree"
_NOT_IN_XML = dict.fromkeys((0xFFFE, 0xFFFF), "\ufffd")


@dataclass(frozen=True)
class NodeModel:
    """What an editor needs to know of one of our node types."""

    kind: str
    ports: Mapping[str, str] = field(default_factory=dict)  # with a description each


def xml_of(tree: Node, models: Mapping[str, NodeModel]) -> str:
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
        usual = NodeModel(CONTROL if node.children else ACTION)
        element = Element(models.get(node.id, usual).kind, ID=node.id)
    if node.name:
        element.set("name", node.name)
    for port, text in node.ports.items():
        is_misread = entry_named(text) is not None or text.startswith(ESCAPE)
        element.set(port, ESCAPE + text if is_misread else text)
    for port, entry in node.references.items():
        element.set(port, f"{{{entry}}}")
    element.extend(_element(child, models) for child in node.children)
    return element
