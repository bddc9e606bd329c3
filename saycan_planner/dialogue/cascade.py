"""The cascade: an expert answers what its knowledge supports, and passes on the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from saycan_planner.core.conversation import Exchange, Question
from saycan_planner.core.handbook import Expert
from saycan_planner.core.text import words_of
from saycan_planner.dialogue.answers import Reader
from saycan_planner.dialogue.experts import COMMON_SENSE, EVERYDAY_KNOWLEDGE
from saycan_planner.dialogue.support import Support, passages, sentences_of

_READ_AS_ONE = 2  # sentences
_BEARS_ON_IT = 0.125  # of the bar; without its neighbours a sentence is far less convincing


@dataclass(frozen=True)
class Cascade:
    support: Support
    reader: Reader

    def consult(
        self, experts: Sequence[Expert], request: str, questions: Sequence[Question]
    ) -> list[Exchange]:
        """One exchange a question. Those without a reply are left to the human."""
        answered: dict[Question, Exchange] = {}
        for expert in experts:
            # Common sense has an opinion on everything, so it is allowed half the doubt.
            least = (1 + self.support.bar) / 2 if expert.name == COMMON_SENSE else self.support.bar
            for notes in passages(expert.knowledge) if expert.knowledge else ():
                if not (left := [q for q in dict.fromkeys(questions) if q not in answered]):
                    break
                chances = self.support.chances(notes, request, [q.text for q in left])
                for question, chance in zip(left, chances, strict=True):
                    settles = chance >= least and self._bears_on(notes, request, question.text)
                    if settles and (reply := self.reader.answer(notes, question)):
                        answered[question] = Exchange(question, reply, expert.name)
        return [answered.get(question, Exchange(question)) for question in questions]

    def clarify(self, experts: Sequence[Expert], request: str, question: Question) -> Exchange:
        """What the person meant. The model has used its common sense already, and is in doubt."""
        informed = [expert for expert in experts if expert.knowledge != EVERYDAY_KNOWLEDGE]
        return self.consult(informed, request, [question])[0]

    def _bears_on(self, notes: str, request: str, question: str) -> bool:
        """A passage seems to settle whatever is near its topic, so a sentence must bear on it."""
        facts, bar, asked = sentences_of(notes), self.support.bar, words_of(question)
        if len(facts) <= _READ_AS_ONE:
            return True
        facts.sort(key=lambda fact: -sum(map(len, asked & words_of(fact))))
        alone = (self.support.chances(fact, request, [question])[0] for fact in facts)
        return any(each >= bar * _BEARS_ON_IT for each in alone)
