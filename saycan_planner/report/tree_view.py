"""A behavior tree in the terminal, redrawn as it runs."""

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
_DEEPEST_INDENT = 20


class TreeView:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._live = Live(console=console, auto_refresh=False, transient=True)
        self._rows: Sequence[NodeStatus] = ()

    def ticked(self, rows: Sequence[NodeStatus]) -> None:
        self._rows = rows
        if self._console.is_terminal:
            shown, room = list(_unfolded(joined(rows))), max(self._console.height - 2, 1)
            newest = max((n for n, row in enumerate(shown) if row.status == RUNNING), default=0)
            start = max(min(newest - room // 2, len(shown) - room), 0)
            self._live.start()
            self._live.update(Group(*map(self._line, shown[start : start + room])), refresh=True)

    def close(self) -> None:
        """Leaves the last state on the screen."""
        self._live.stop()
        self._print(list(_unfolded(joined(self._rows))))

    def draw(self, rows: Sequence[NodeStatus]) -> None:
        self._print(joined(rows))

    def _print(self, rows: Sequence[NodeStatus]) -> None:
        for row in rows:
            self._console.print(self._line(row), soft_wrap=True)

    def _line(self, row: NodeStatus) -> Text:
        mark, plain, style = _MARKS.get(row.status, _MARKS[IDLE])
        mark = plain if self._console.options.ascii_only else mark
        indent, note = "  " * min(row.depth, _DEEPEST_INDENT), note_of(row)
        parts = (f"{indent}{mark} {one_line(row.label)}", style), (f"  {note}" * bool(note), "dim")
        return Text.assemble(*parts, no_wrap=True, overflow="ellipsis")


def note_of(row: NodeStatus) -> str:
    counts = [f"{row.successes} times"] * (row.successes > 1)
    counts += [f"{row.failures} failed"] * (row.failures > (row.status == FAILURE))
    return one_line(", ".join(filter(None, [*counts, row.message])))


def joined(rows: Sequence[NodeStatus]) -> list[NodeStatus]:
    """A retry of one action with its check takes one row."""
    shown, index = [], 0
    while index < len(rows):
        row, inner = rows[index], rows[index + 1 : index + 5]
        depths = [each.depth - row.depth for each in inner]
        ends = depths[:3] == [1, 2, 2] and max(depths[3:], default=0) <= 0
        if row.label.startswith(RETRY) and ends:
            attempt, action, check = inner[:3]
            row = replace(
                row,
                label=f"{row.label} > {action.label} > {check.label}",
                failures=attempt.failures,
                message=action.message or check.message,
            )
            index += 3
        shown.append(row)
        index += 1
    return shown


def _unfolded(rows: Sequence[NodeStatus]) -> Iterator[NodeStatus]:
    """Without the insides of parts that have not begun, or that went as planned."""
    troubled, path = set(), list[int]()
    for index, row in enumerate(rows):
        path[row.depth :] = [index]
        if row.failures or row.status in (RUNNING, FAILURE, HALTED) or not index:
            troubled.update(path)
    for index, row in enumerate(rows):
        path[row.depth :] = [index]
        if troubled.issuperset(path[:-1]):
            yield row
