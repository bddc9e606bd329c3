"""Those who watch a tree run: the log, the terminal, and a report that keeps up."""

import time
from collections.abc import Sequence
from typing import Any

from rich.console import Console
from rich.text import Text

from saycan_planner.core.conversation import Conversation
from saycan_planner.core.domain import Call
from saycan_planner.core.outcomes import Decision, SkillResult
from saycan_planner.report.page import write_report
from saycan_planner.report.run_log import Frame, RunLog
from saycan_planner.report.terminal import TerminalView
from saycan_planner.report.tree_view import TreeView
from saycan_planner.trees.status import Row

_SECONDS_BETWEEN_PAGES = 2.0


class TreeAudience:
    def __init__(self, log: RunLog) -> None:
        self._log, self._console = log, Console(stderr=True, highlight=False)
        self._terminal, self.view = TerminalView(self._console), TreeView(self._console)
        self._written_at = time.monotonic()

    def conversed(self, conversation: Conversation) -> None:
        """A tree asks nothing while it runs."""

    def decided(self, decision: Decision, frame: Frame | None = None) -> None:
        self._log.decided(decision, frame)
        self._terminal.decided(decision)

    def executed(self, call: Call, result: SkillResult) -> None:
        self._log.executed(call, result)
        self._terminal.executed(call, result)
        if result.succeeded and not self._console.is_terminal:
            self._console.print(Text(f"  {call.text}"), soft_wrap=True)

    def ticked(self, rows: Sequence[Row]) -> None:
        self._log.ticked(rows)
        self.view.ticked(rows)
        if time.monotonic() - self._written_at > _SECONDS_BETWEEN_PAGES:
            write_report(self._log.directory, live=True)
            self._written_at = time.monotonic()

    def finished(self, result: dict[str, Any]) -> None:
        self._log.finished(result)
        self._terminal.finished(result)
