"""The one state machine for questions: ask, read the reply, and ask again until it settles."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from saycan_planner.core.conversation import Exchange, Question
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.protocols import Person

_Value = TypeVar("_Value")


@dataclass
class Interview:
    """A question is open, then answered by an expert or the person, then settled or open again.

    It ends when a reply settles it, when a reply withdraws the request, or at `max_questions`.
    """

    person: Person
    notify: Callable[[tuple[Exchange, ...]], None]
    max_questions: int
    experts: Callable[[Question], Exchange] = Exchange  # gives no reply where none knows
    exchanges: tuple[Exchange, ...] = field(default=(), init=False)

    def settle(
        self,
        question: Question,
        understand: Callable[[str], _Value | None],
        consults: bool = True,
    ) -> _Value:
        """Return the first value that `understand` finds in a reply. Raises RequestEndedError.

        The experts get the first try, unless `consults` is off, as it is for a confirmation.
        """
        asked = question
        while len(self.exchanges) < self.max_questions:
            before = self.exchanges
            exchange = self.experts(asked) if consults else Exchange(asked)
            self._record((*before, exchange))
            if not exchange.reply:
                exchange = Exchange(asked, self.person(asked))
                self._record((*before, exchange))
            if (value := understand(exchange.reply)) is not None:
                return value
            asked = replace(question, text=f"That did not settle it. {question.text}")
            consults = False
        reply = self.exchanges[-1].reply
        message = f"it is still not clear after the reply '{reply}', and I ask no more"
        raise RequestEndedError(Code.UNCLEAR, message)

    def _record(self, exchanges: tuple[Exchange, ...]) -> None:
        self.exchanges = exchanges
        self.notify(exchanges)


def withdrawn() -> RequestEndedError:
    return RequestEndedError(Code.WITHDRAWN, "the request was called off")
