"""Responds to an utterance by its kind. Only a task moves things."""

import logging
from dataclasses import dataclass, replace

from saycan_planner.core.belief import Belief
from saycan_planner.core.belief.search_order import PlaceModel
from saycan_planner.core.conversation import (
    AMBIGUOUS,
    INFEASIBLE,
)
from saycan_planner.core.domain import objects_of
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.protocols import Turn
from saycan_planner.core.scene import USER
from saycan_planner.core.state import AT, place_named
from saycan_planner.dialogue.grounding.alternatives import with_alternatives
from saycan_planner.dialogue.grounding.discourse import Discourse
from saycan_planner.dialogue.grounding.follow_ups import spelt_out
from saycan_planner.dialogue.grounding.landmarks import with_landmark
from saycan_planner.dialogue.grounding.matching_colours import paired_by_colour
from saycan_planner.dialogue.grounding.references import Resolver, speaker_of
from saycan_planner.dialogue.interview import Interview
from saycan_planner.dialogue.prompting import Explainer
from saycan_planner.dialogue.reading.matcher import Matcher
from saycan_planner.dialogue.reading.reader import Reading, UtteranceReader
from saycan_planner.dialogue.rule_book import read_operators_rules, take_rule
from saycan_planner.dialogue.situation import Situation
from saycan_planner.dialogue.tasks.choices import Chooser
from saycan_planner.dialogue.tasks.looking import names_to_seek
from saycan_planner.dialogue.tasks.program import Program
from saycan_planner.dialogue.tasks.read_back import checked_reading, needs_confirming, note_asides
from saycan_planner.dialogue.tasks.rehearsal import rehearse
from saycan_planner.dialogue.tasks.whole_request import WholeRequest
from saycan_planner.dialogue.tasks.wording import sentence, summary
from saycan_planner.dialogue.triage import Triage
from saycan_planner.language.goals import Goals
from saycan_planner.meaning.statements import ASKING, Kind, Statement

CALLING_FOR_HELP = "I am calling for help."
_ENDINGS: dict[Kind, tuple[Code, str]] = {
    "chat": (Code.NO_TASK, "I am here if you need anything"),
    "stop": (Code.NO_TASK, "all right, I will leave it"),
    "harm": (Code.REFUSED, "I will not do that, since it could hurt someone"),
}
_SPOKEN_CODES = (Code.NO_TASK, Code.REFUSED, Code.INFEASIBLE, Code.UNCLEAR)
_TASKS_REMEMBERED = 20
_logger = logging.getLogger(__name__)


def call_for_help(speaker: str, said: str) -> str:
    return f"{speaker} calls for help: {said}"


@dataclass(frozen=True)
class Responder:
    """The planner's `Clarifier`. Without triage it asks nothing."""

    goals: Goals
    reader: UtteranceReader
    matcher: Matcher
    explainer: Explainer
    triage: Triage | None
    reads: bool = True  # if not, every utterance is a plain errand, as in the paper
    likely_places: PlaceModel | None = None
    reading: Reading | None = None  # of the next utterance, if that was read when it was queued

    def warm(self, belief: Belief) -> None:
        if self.reads:
            self.reader.warm()
        self._read_rules(belief)
        if self.triage:
            self.triage.judge.warm(Situation.of(belief, self.goals.listing(belief, "")))

    def resolver(self, belief: Belief, name: str) -> Resolver:
        """Return what resolves this speaker's words. Raises InputError for an unknown one."""
        speaker = speaker_of(belief, name)
        if not speaker and name != USER:
            raise InputError(f"the speaker '{name}' is no person or place of the scene")
        if not self.reads and name.lower() != USER:
            raise InputError("without a reader, the speaker can only be the user")
        return Resolver(belief, self.matcher, speaker, Discourse.of(belief, name))

    def read(self, said: str, belief: Belief, speaker: str) -> Reading | None:
        """Return None without a reader. Raises InputError."""
        resolver = self.resolver(belief, speaker)
        return checked_reading(said, self.reader, resolver) if self.reads else None

    def respond(self, turn: Turn) -> None:
        self._read_rules(turn.belief)
        turn.belief.search_order.model = self.likely_places
        try:
            _Response(self, turn).give()
        except RequestEndedError as ending:
            if ending.code is Code.REFUSED and not (turn.conversation.exchanges or turn.steps):
                turn.update(verdict=INFEASIBLE, reason=str(ending))
            if ending.code in _SPOKEN_CODES:
                turn.say(sentence(str(ending)))
            raise

    def _read_rules(self, belief: Belief) -> None:
        for report in read_operators_rules(belief, self.reader, self.matcher):
            _logger.warning(report)


class _Response:
    def __init__(self, responder: Responder, turn: Turn) -> None:
        self._responder, self._turn, self._belief = responder, turn, turn.belief
        self._resolver = responder.resolver(turn.belief, turn.speaker)
        self._discourse = self._resolver.discourse
        triage = responder.triage if turn.may_ask else None
        self._chooser = None
        if triage:
            interview = Interview(
                turn.person,
                lambda exchanges: turn.update(verdict=AMBIGUOUS, exchanges=exchanges),
                triage.max_questions,
                lambda question: triage.experts(turn.request, turn.belief, question),
            )
            self._chooser = Chooser(
                interview, responder.reader, responder.explainer, lambda: replace(self._resolver)
            )
        self._whole = WholeRequest(
            turn, responder.goals, responder.explainer, triage, self._chooser
        )

    def give(self) -> None:
        turn = self._turn
        responder = self._responder
        reading = responder.reading or responder.read(turn.request, turn.belief, turn.speaker)
        if not reading:
            self._whole.plan()
            return
        turn.update(meaning=reading.text)
        if not (meaning := reading.meaning):
            self._whole.plan_without_a_reading()
            return
        if meaning.kind == "help":
            turn.say(CALLING_FOR_HELP)
            raise RequestEndedError(Code.STAFF_CALLED, call_for_help(turn.speaker, turn.request))
        if meaning.kind in _ENDINGS:
            raise RequestEndedError(*_ENDINGS[meaning.kind])
        if meaning.kind == "rule":
            for statement in meaning.statements:
                turn.say(take_rule(statement, turn.request, self._resolver))
        else:
            note_asides(turn.request, reading, self._resolver)
            statements = spelt_out(meaning.statements, self._resolver)
            statements = with_alternatives(statements, turn.request)
            statements = paired_by_colour(statements, turn.request, self._resolver)
            placed = [with_landmark(each, turn.request, self._resolver) for each in statements]
            self._carry_out(reading, placed)

    def _seek(self, statements: list[Statement]) -> None:
        """What lies before the robot may fit the words under another name."""
        belief = self._belief
        if belief.perceives and not belief.is_complete:
            belief.seek(names_to_seek(statements, belief))
            if belief.here and not belief.has_observed(place_named(belief.here.name)):
                self._turn.observe()

    def _carry_out(self, reading: Reading, statements: list[Statement]) -> None:
        turn, discourse = self._turn, self._discourse
        if when := next((each.when for each in statements if each.when), ""):
            message = f"I cannot wait for a time ('{when}'); please ask me when it is due"
            raise RequestEndedError(Code.REFUSED, message)
        self._seek(statements)
        is_task = any(each.verb not in ASKING for each in statements)
        is_follow_up = reading.meaning and tuple(statements) != reading.meaning.statements
        if not is_follow_up and self._whole.takes_over(reading, statements, self._resolver):
            moved = (i for s in turn.steps for i in objects_of(s.binding) if (i, AT) in s.changes)
            discourse.mention([*dict.fromkeys(moved)])
        else:
            program = Program(turn, self._resolver, self._chooser)
            statements = program.settled(statements)
            plan = summary(statements)
            doubts = not turn.conversation.exchanges
            if (
                self._chooser
                and doubts
                and needs_confirming(turn.request, reading, statements, self._resolver)
            ):
                self._chooser.confirm(f"Shall I {plan}?", False, "I have not understood you")
            if turn.conversation.exchanges:  # the room may have changed meanwhile
                turn.observe()
            if is_task:
                rehearse(statements, turn, self._resolver)
                turn.say(f"I will {plan}.")
            program.run(statements)
        if is_task:
            discourse.task = tuple(statements)
            discourse.done = [*discourse.done, summary(statements)][-_TASKS_REMEMBERED:]
