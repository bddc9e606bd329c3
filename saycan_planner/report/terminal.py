"""Each decision in the terminal, as bars like those of the paper's Figure 8."""

from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from saycan_planner.core.conversation import HUMAN, Conversation, Exchange, Question
from saycan_planner.core.domain import GroundedSkill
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
        self._by_experts: set[Exchange] = set()

    def conversed(self, conversation: Conversation) -> None:
        for number, exchange in enumerate(conversation.exchanges, start=1):
            if number > self._questions:
                self._questions = number
                self.ask(exchange.question)
            if exchange.reply and number > self._replies:
                self._replies = number
                self._answer(exchange)

    def show_experts(self, conversation: Conversation) -> None:
        """For a dialogue in which `ask` shows the person's own questions."""
        for exchange in conversation.exchanges:
            if exchange.answered_by != HUMAN and exchange not in self._by_experts:
                self._by_experts.add(exchange)
                self.ask(exchange.question, "dim")
                self._answer(exchange)

    def ask(self, question: Question, style: str = "bold yellow") -> None:
        self._console.print(Text(f"\n{one_line(question.text)}", style), soft_wrap=True)

    def _answer(self, exchange: Exchange) -> None:
        who = "heard" if exchange.answered_by == HUMAN else f"{exchange.answered_by} expert"
        self._console.print(Text(f"  {one_line(f'{who}: {exchange.reply}')}", "dim"))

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

    def executed(self, call: GroundedSkill, result: SkillResult) -> None:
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
