"""Triage, a question, the reply, and triage again, until the request is clear or given up."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from saycan_planner.core.belief import Belief
from saycan_planner.core.conversation import (
    AMBIGUOUS,
    CLEAR,
    INFEASIBLE,
    Brief,
    Conversation,
    Dialogue,
    Exchange,
    Question,
)
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.protocols import Person
from saycan_planner.core.text import words_of
from saycan_planner.dialogue.conformal import LEAST_ODDS
from saycan_planner.dialogue.doubts import Doubt, evident_doubt, faint_doubt, unnamed_doubt
from saycan_planner.dialogue.judgement import VERDICT_OF, Judge, Judgement, Kind
from saycan_planner.dialogue.prompting import Explainer
from saycan_planner.dialogue.questions import option_named, question_about, singles_out, with_reply
from saycan_planner.dialogue.readings import Readings, Slot
from saycan_planner.dialogue.refusals import lacking, offer
from saycan_planner.dialogue.situation import Situation
from saycan_planner.language.goals import Goals

_REASONS: dict[Kind, str] = {
    "several": "more than one thing fits",
    "unstated": "it leaves something unsaid",
    "absent": "it needs something that I do not know to be here",
    "unable": "I have no skill for that",
}
_MENTIONED_ODDS = 0.1  # the least for a name that a reply has words of
_OPEN_QUESTION = "Which object or place do you mean?"
_AGAIN = "That did not settle it."

# An expert's answer, or an exchange without a reply.
Consult = Callable[[str, Belief, Question], Exchange]


@dataclass(frozen=True)
class Triage:
    judge: Judge
    hear: Callable[[Dialogue, Situation], Kind]  # tells the kind of a reply
    goals: Goals
    explainer: Explainer
    bar: float  # the least odds in a prediction set
    max_questions: int
    experts: Consult = lambda request, belief, question: Exchange(question)

    def warm(self, belief: Belief) -> None:
        self.judge.warm(Situation.of(belief, self.goals.listing(belief, "")))

    def clarify(
        self, request: str, belief: Belief, person: Person, notify: Callable[[Conversation], None]
    ) -> Brief:
        return _Interview(self, request, belief, person, notify).conduct()


class _Interview:
    def __init__(
        self,
        triage: Triage,
        request: str,
        belief: Belief,
        person: Person,
        notify: Callable[[Conversation], None],
    ) -> None:
        self._triage = triage
        self._belief = belief
        self._person = person
        self._tell = notify
        self._readings = Readings(triage.goals, request, belief, triage.bar)
        self._conversation = Conversation(CLEAR)

    @property
    def _situation(self) -> Situation:
        listing = self._triage.goals.listing(self._belief, self._readings.request)
        return Situation.of(self._belief, listing)

    def conduct(self) -> Brief:
        judgement = self._judge(self._readings)
        self._update(verdict=judgement.verdict, reason=self._reason(judgement))
        if judgement.verdict == INFEASIBLE:
            raise RequestEndedError(Code.REFUSED, f"{self._conversation.reason}. {self._offer()}.")
        doubt = self._doubt(judgement) if judgement.verdict == AMBIGUOUS else None
        while doubt:
            doubt = self._take_in(doubt, self._ask(doubt.question))
        return Brief(self._readings.request, self._readings.reading)

    def _ask(self, question: Question) -> str:
        before = self._conversation.exchanges
        if len(before) >= self._triage.max_questions:
            message = (
                f"it is still not clear after the reply '{before[-1].reply}', and I ask no more"
            )
            raise RequestEndedError(Code.UNCLEAR, message)
        is_new = not question.text.startswith(_AGAIN) and all(
            e.question != question for e in before
        )
        request, unanswered = self._readings.request, Exchange(question)
        exchange = self._triage.experts(request, self._belief, question) if is_new else unanswered
        self._update(exchanges=(*before, exchange))
        if exchange.reply:
            return exchange.reply
        reply = self._person(question)
        self._update(exchanges=(*before, Exchange(question, reply)))
        return reply

    def _take_in(self, doubt: Doubt, reply: str) -> Doubt | None:
        """What is still open after the reply."""
        exchange, before = Exchange(doubt.question, reply), self._readings
        name = option_named(doubt.question, reply)
        after = before.reworded(with_reply(before.request, name or reply))
        kind = "named" if name else self._kind_of(exchange, doubt, after)
        if kind == "withdrawn":
            raise RequestEndedError(Code.WITHDRAWN, "the request was called off")
        if VERDICT_OF[kind] != CLEAR:
            return self._again(doubt)
        if doubt.slot:
            name = None if kind == "any" else name or self._described(exchange, doubt.slot, after)
            after = before.with_answer(doubt.slot, name, exchange, after)
        self._readings = after
        left = evident_doubt(after)
        return left if left and self._judge(after).verdict != CLEAR else None

    def _kind_of(self, exchange: Exchange, doubt: Doubt, after: Readings) -> Kind:
        """A reply that has the words of the model's choice gets a second opinion if it fails."""
        triage, dialogue = self._triage, Dialogue(self._readings.request, exchange)
        situation = Situation.of(self._belief, triage.goals.listing(self._belief, after.request))
        kind = triage.hear(dialogue, situation)
        if VERDICT_OF[kind] == CLEAR or kind == "absent" or not doubt.slot:
            return kind
        favourite = after.name_at(doubt.slot)
        mentioned = favourite and singles_out(exchange.reply, favourite, doubt.question.options)
        if mentioned and triage.explainer.hear(dialogue, situation) == "named":
            return "several" if kind == "withdrawn" else "named"  # never move on a doubtful no
        return kind

    def _described(self, exchange: Exchange, slot: Slot, after: Readings) -> str:
        """The name on which the goal's odds and a plain question to the model agree best."""
        options, odds = exchange.question.options, after.odds_at(slot)
        unoffered = [
            thing.name
            for thing in self._belief.domain.entities
            if thing.name not in options and singles_out(exchange.reply, thing.name, options)
        ]
        odds |= {name: max(odds.get(name, 0.0), _MENTIONED_ODDS) for name in unoffered}
        names = dict.fromkeys([*options, *unoffered, after.name_at(slot) or options[0]])
        possible = [name for name in names if self._readings.admits(slot, name)] or options
        shares = self._triage.explainer.weigh(exchange, possible)
        return max(shares, key=lambda name: shares[name] * odds.get(name, LEAST_ODDS) ** 0.5)

    def _again(self, doubt: Doubt) -> Doubt:
        text = f"{_AGAIN} {doubt.question.text.removeprefix(_AGAIN).lstrip()}"
        return replace(doubt, question=replace(doubt.question, text=text))

    def _judge(self, readings: Readings) -> Judgement:
        return self._triage.judge.judge(
            Dialogue(readings.request), self._situation, readings.rivalry
        )

    def _reason(self, judgement: Judgement) -> str:
        request, triage = self._readings.request, self._triage
        if judgement.verdict == CLEAR:
            return ""
        if judgement.kind == "absent" and (
            thing := lacking(triage.goals.scorer.fork(), request, self._belief)
        ):
            return f"I know of nothing here that fits '{thing}'"
        if judgement.kind in _REASONS:
            return _REASONS[judgement.kind]
        said = triage.explainer.reason(Dialogue(request), self._situation, judgement.verdict)
        return said.rstrip(".") or f"it is {judgement.verdict}"

    def _offer(self) -> str:
        """What the model would have done is offered where the request speaks of its object."""
        nearest, said = next(iter(self._readings.after(()))), words_of(self._readings.request)
        named = nearest and any(words_of(name) & said for name in nearest.arguments[:1])
        return offer(self._belief, nearest if named else None)

    def _doubt(self, judgement: Judgement) -> Doubt:
        """From the sets, the answers that differed or the room; else in the model's own words."""
        if doubt := evident_doubt(self._readings) or faint_doubt(self._readings):
            return doubt
        for kind in ("object", "place"):
            names = {t.name.lower(): t.name for t in self._belief.domain.entities if t.kind == kind}
            if len(options := [names[word] for word in judgement.rivals if word in names]) > 1:
                return Doubt(None, question_about(kind, options))
        if judgement.kind:  # the probe has no words of its own
            return unnamed_doubt(self._readings) or Doubt(None, Question(_OPEN_QUESTION))
        dialogue, reason = Dialogue(self._readings.request), self._conversation.reason
        text = self._triage.explainer.question(dialogue, self._situation, reason)
        return Doubt(None, Question(text or _OPEN_QUESTION))

    def _update(self, **news: Any) -> None:
        self._conversation = replace(self._conversation, **news)
        self._tell(self._conversation)
