"""Each decision in the terminal, as bars like those of the paper's Figure 8."""

from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from saycan_planner.core.conversation import Conversation
from saycan_planner.core.domain import Call
from saycan_planner.core.outcomes import Decision, SkillResult
from saycan_planner.core.text import one_line

_ROWS = 5
_BAR_CELLS = 10
_COLOURS = {"language": "blue", "affordance": "red", "combined": "green"}


class TerminalView:
    """Draws on standard error, which leaves standard output to `--json`."""

    def __init__(self, console: Console | None = None) -> None:
        self._console = console or Console(stderr=True, highlight=False)
        self._questions = self._replies = 0  # that have been shown

    def conversed(self, conversation: Conversation) -> None:
        for number, exchange in enumerate(conversation.exchanges, start=1):
            if number > self._questions:
                self._questions = number
                question = Text(f"\n{one_line(exchange.question.text)}", "bold yellow")
                self._console.print(question, soft_wrap=True)
            if exchange.reply and number > self._replies:
                self._replies = number
                self._console.print(Text(f"  heard: {one_line(exchange.reply)}", "dim"))

    def decided(self, decision: Decision) -> None:
        chosen = decision.chosen.text if decision.chosen else "no skill is wanted and possible"
        heading = Text.assemble((f"\n{decision.number}. {chosen}", "bold"))
        if decision.note:
            heading.append(f"  ({one_line(decision.note)})", "dim")
        table = Table("", *_COLOURS, box=None, header_style="dim", padding=(0, 0, 0, 2))
        for score in decision.scores[:_ROWS]:
            style = "bold" if score.call == decision.chosen else ""
            bars = (self._bar(getattr(score, name), colour) for name, colour in _COLOURS.items())
            table.add_row(Text(score.call.text.ljust(26), style), *bars)
        self._console.print(heading, table)

    def executed(self, call: Call, result: SkillResult) -> None:
        if not result.succeeded:
            self._console.print(Text(f"  {call.text} failed: {one_line(result.message)}", "red"))

    def finished(self, result_json: dict[str, Any]) -> None:
        if result_json["outcome"] == "done":
            count = len(result_json["steps"])
            line = Text(f"\nDone in {count} step{'s' * (count != 1)}.", "bold green")
        else:
            line = Text(f"\nNot done: {one_line(result_json['message'])}", "bold red")
        self._console.print(line, soft_wrap=True)

    def _bar(self, value: float, colour: str) -> Text:
        full, empty = ("#", ".") if self._console.options.ascii_only else ("█", "·")
        cells = round(value * _BAR_CELLS)
        parts = (full * cells, colour), (empty * (_BAR_CELLS - cells), "dim"), f" {value:.2f}"
        return Text.assemble(*parts, no_wrap=True)
