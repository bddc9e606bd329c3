"""Shows each decision in the terminal, with bars like those of the paper's Figure 8."""

from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from saycan_planner.core.conversation import HUMAN, Conversation, Exchange, Question
from saycan_planner.core.domain import GroundedSkill
from saycan_planner.core.outcomes import Decision, SkillResult
from saycan_planner.core.text import one_line
from saycan_planner.report.outcome import outcome_line

_ROWS = 5
_BAR_CELLS = 10
_COLOURS = {"language": "blue", "affordance": "red", "combined": "green"}
_TONES = {"good": "bold green", "bad": "bold red", "quiet": "dim"}


class TerminalView:
    """Prints a run's events to standard error, so that standard output is free for `--json`."""

    def __init__(self, console: Console | None = None) -> None:
        self._console = console or Console(stderr=True, highlight=False)
        self._questions_shown = self._replies_shown = self._speeches_shown = 0
        self._meaning_shown = ""
        self._expert_exchanges_shown: set[Exchange] = set()

    def on_conversation(self, conversation: Conversation) -> None:
        """Print the meaning, questions, replies and speeches that have not been shown yet."""
        if conversation.meaning not in ("", self._meaning_shown):
            self._meaning_shown = conversation.meaning
            self._console.print(
                Text(f"Read as: {one_line(conversation.meaning)}", "dim"), soft_wrap=True
            )
        for number, exchange in enumerate(conversation.exchanges, start=1):
            if number > self._questions_shown:
                self._questions_shown = number
                self.ask(exchange.question)
            if exchange.reply and number > self._replies_shown:
                self._replies_shown = number
                self._print_reply(exchange)
        for speech in conversation.said[self._speeches_shown :]:
            self._speeches_shown += 1
            line = one_line(f"Robot to {speech.to}: {speech.text}")
            self._console.print(Text(f"\n{line}", "bold cyan"), soft_wrap=True)

    def show_experts(self, conversation: Conversation) -> None:
        """Print only the experts' new exchanges, for callers that show the others with `ask`."""
        for exchange in conversation.exchanges:
            if exchange.answered_by != HUMAN and exchange not in self._expert_exchanges_shown:
                self._expert_exchanges_shown.add(exchange)
                self.ask(exchange.question, "dim")
                self._print_reply(exchange)

    def ask(self, question: Question, style: str = "bold yellow") -> None:
        """Print a question. It does not wait for the reply."""
        self._console.print(Text(f"\n{one_line(question.text)}", style), soft_wrap=True)

    def _print_reply(self, exchange: Exchange) -> None:
        who = "heard" if exchange.answered_by == HUMAN else f"{exchange.answered_by} expert"
        self._console.print(Text(f"  {one_line(f'{who}: {exchange.reply}')}", "dim"))

    def on_decision(self, decision: Decision) -> None:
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

    def on_result(self, call: GroundedSkill, result: SkillResult) -> None:
        if not result.succeeded:
            self._console.print(Text(f"  {call.text} failed: {one_line(result.message)}", "red"))

    def finished(self, result_json: dict[str, Any]) -> None:
        line, tone = outcome_line(result_json, omit_spoken=self._speeches_shown > 0)
        self._console.print(Text(f"\n{line}", _TONES[tone]), soft_wrap=True)

    def _bar(self, value: float, colour: str) -> Text:
        full, empty = ("#", ".") if self._console.options.ascii_only else ("█", "·")
        cells = round(value * _BAR_CELLS)
        parts = (full * cells, colour), (empty * (_BAR_CELLS - cells), "dim"), f" {value:.2f}"
        return Text.assemble(*parts, no_wrap=True)
