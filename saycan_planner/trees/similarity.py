"""The paper's two measures of tree similarity: edit distance and embedding similarity."""

from apted import APTED, Config

from saycan_planner.core.errors import InputError
from saycan_planner.language.options import SENTENCE_MODEL
from saycan_planner.trees.model import Node

MAX_COMPARED_NODES = 600  # the edit distance takes cubic time


class _LabelCosts(Config):
    def rename(self, one: Node, other: Node) -> int:
        return int((one.id, one.ports, one.references) != (other.id, other.ports, other.references))


def similarities(one: Node, other: Node) -> dict[str, float]:
    """Return both measures by name. Raises InputError above MAX_COMPARED_NODES nodes."""
    return {
        "edit_distance": edit_distance(one, other),
        "embedding_similarity": embedding_similarity(one, other),
    }


def edit_distance(one: Node, other: Node) -> float:
    """Return the unit-cost edit distance, normalised as by Li and Zhang: 0 for equal trees."""
    sizes = [sum(1 for _ in tree.nodes()) for tree in (one, other)]
    if max(sizes) > MAX_COMPARED_NODES:
        raise InputError(f"a tree of more than {MAX_COMPARED_NODES} nodes is not compared")
    edits = APTED(_deep_copy(one), _deep_copy(other), _LabelCosts()).compute_edit_distance()
    return float(2 * edits / (sum(sizes) + edits))


def embedding_similarity(one: Node, other: Node) -> float:
    """Return the mean cosine similarity of each node of `one` to its best match in `other`."""
    from saycan_planner.language.sentences import sentence_encoder

    encoder = sentence_encoder(SENTENCE_MODEL)
    ours, theirs = (encoder.embed([*map(_sentence, tree.nodes())]) for tree in (one, other))
    return min(float((ours @ theirs.T).amax(1).mean()), 1.0)


def _sentence(node: Node) -> str:
    words = "".join(f" {letter}" if letter.isupper() else letter for letter in node.id)
    return " ".join([words.strip(), *node.ports.values(), node.name]).strip()


def _deep_copy(node: Node) -> Node:
    """Copy every node, because APTED distinguishes nodes by identity."""
    return Node(node.id, node.ports, tuple(map(_deep_copy, node.children)), "", node.references)
