"""The cascade: an expert answers what its knowledge supports, and passes on the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from saycan_planner.core.conversation import Exchange, Question
from saycan_planner.core.handbook import Expert
from saycan_planner.dialogue.answers import Reader
from saycan_planner.dialogue.support import Support, passages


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
            for notes in passages(expert.knowledge) if expert.knowledge else ():
                if not (left := [q for q in dict.fromkeys(questions) if q not in answered]):
                    break
                chances = self.support.chances(notes, request, [q.text for q in left])
                for question, chance in zip(left, chances, strict=True):
                    if chance >= self.support.bar and (
                        reply := self.reader.answer(notes, question)
                    ):
                        answered[question] = Exchange(question, reply, expert.name)
        return [answered.get(question, Exchange(question)) for question in questions]
