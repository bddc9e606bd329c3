"""Token sequences merged on their common beginnings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class Node:
    token: int = -1
    parent: "Node | None" = field(default=None, repr=False)
    depth: int = 0
    children: dict[int, "Node"] = field(default_factory=dict, repr=False)
    ends: list[int] = field(default_factory=list)  # the sequences that end here

    def path(self) -> list["Node"]:
        """The nodes from below the root down to this one."""
        nodes, node = [], self
        while node.parent is not None:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    def descendants(self) -> Iterator["Node"]:
        """Parents come before their children."""
        stack = list(self.children.values())
        while stack:
            yield (node := stack.pop())
            stack.extend(node.children.values())


class TokenTree:
    def __init__(self, sequences: Iterable[Sequence[int]]) -> None:
        self.root = Node()
        self.leaves: list[Node] = []
        for index, tokens in enumerate(sequences):
            node = self.root
            for token in tokens:
                if token not in node.children:
                    node.children[token] = Node(token, node, node.depth + 1)
                node = node.children[token]
            node.ends.append(index)
            self.leaves.append(node)

    def path_quoting(self, tokens: Sequence[int]) -> list[Node]:
        """Guess the path of a sequence that repeats these tokens. Empty if none begins with one."""
        if self.root.children.keys().isdisjoint(tokens):
            return []
        path, node = [], self.root
        while node.children:
            path.append(node)
            quoted = next((node.children[t] for t in tokens if t in node.children), None)
            node = quoted or max(node.children.values(), key=lambda child: len(child.children))
        return path


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    """Return the length of the common beginning."""
    differences = (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))
