"""Draws a behavior tree in the terminal, and redraws it as it runs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from saycan_planner.core.text import one_line
from saycan_planner.trees.model import RETRY
from saycan_planner.trees.status import FAILURE, HALTED, IDLE, RUNNING, SUCCESS, NodeStatus

_MARKS = {
    IDLE: ("·", ".", ""),
    RUNNING: ("▶", ">", "bold yellow"),
    SUCCESS: ("✓", "+", "green"),
    FAILURE: ("✗", "x", "red"),
    HALTED: ("■", "#", "magenta"),
}
_MAX_INDENT = 20


class TreeView:
    """A `TreeListener` that keeps the running node in view. It is live only on a terminal."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._live = Live(console=console, auto_refresh=False, transient=True)
        self._statuses: Sequence[NodeStatus] = ()

    def on_tick(self, statuses: Sequence[NodeStatus]) -> None:
        self._statuses = statuses
        if self._console.is_terminal:
            shown = list(_visible(merge_retries(statuses)))
            height = max(self._console.height - 2, 1)
            newest = max((n for n, node in enumerate(shown) if node.status == RUNNING), default=0)
            start = max(min(newest - height // 2, len(shown) - height), 0)
            self._live.start()
            self._live.update(Group(*map(self._line, shown[start : start + height])), refresh=True)

    def close(self) -> None:
        """Stop the live display, and print the last state so that it stays on the screen."""
        self._live.stop()
        self._print(list(_visible(merge_retries(self._statuses))))

    def draw(self, statuses: Sequence[NodeStatus]) -> None:
        """Print the whole tree once, without collapsing any subtree."""
        self._print(merge_retries(statuses))

    def _print(self, statuses: Sequence[NodeStatus]) -> None:
        for node in statuses:
            self._console.print(self._line(node), soft_wrap=True)

    def _line(self, node: NodeStatus) -> Text:
        mark, plain, style = _MARKS.get(node.status, _MARKS[IDLE])
        mark = plain if self._console.options.ascii_only else mark
        indent, note = "  " * min(node.depth, _MAX_INDENT), note_of(node)
        parts = (f"{indent}{mark} {one_line(node.label)}", style), (f"  {note}" * bool(note), "dim")
        return Text.assemble(*parts, no_wrap=True, overflow="ellipsis")


def note_of(node: NodeStatus) -> str:
    """Return the text beside a node: its counts of successes and failures, and its message."""
    counts = [f"{node.successes} times"] * (node.successes > 1)
    counts += [f"{node.failures} failed"] * (node.failures > (node.status == FAILURE))
    return one_line(", ".join(filter(None, [*counts, node.message])))


def merge_retries(statuses: Sequence[NodeStatus]) -> list[NodeStatus]:
    """Merge each retry of one action and its check into a single row."""
    shown, index = [], 0
    while index < len(statuses):
        node, inner = statuses[index], statuses[index + 1 : index + 5]
        depths = [each.depth - node.depth for each in inner]
        is_single_action = depths[:3] == [1, 2, 2] and max(depths[3:], default=0) <= 0
        if node.label.startswith(RETRY) and is_single_action:
            attempt, action, check = inner[:3]
            node = replace(
                node,
                label=f"{node.label} > {action.label} > {check.label}",
                failures=attempt.failures,
                message=action.message or check.message,
            )
            index += 3
        shown.append(node)
        index += 1
    return shown


def _visible(statuses: Sequence[NodeStatus]) -> Iterator[NodeStatus]:
    """Yield the nodes to show, collapsing subtrees that have not started or had no failure."""
    expanded, path = set(), list[int]()
    for index, node in enumerate(statuses):
        path[node.depth :] = [index]
        if node.failures or node.status in (RUNNING, FAILURE, HALTED) or not index:
            expanded.update(path)
    for index, node in enumerate(statuses):
        path[node.depth :] = [index]
        if expanded.issuperset(path[:-1]):
            yield node
