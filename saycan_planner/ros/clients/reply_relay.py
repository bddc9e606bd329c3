"""Forwards the user's replies from this process to the planner's open question."""

from contextlib import nullcontext, suppress
from typing import Protocol

from saycan_planner import msg
from saycan_planner.core.conversation import Question
from saycan_planner.core.outcomes import RequestEndedError
from saycan_planner.ros.clients.planner_client import PlannerClient
from saycan_planner.ros.conversions.plans import question_from


class ReplySource(Protocol):
    """Supplies replies without blocking. Called on the thread that waits for the request."""

    def listen(self, question: Question) -> None:
        """Start waiting for a reply to this question."""

    def poll(self) -> str | None:
        """Return the reply, or None if there is none yet.

        Raises RequestEndedError if no reply will come.
        """


class ReplyRelay:
    """With `others_may_reply`, a source that gives up does not end the request."""

    def __init__(
        self, client: PlannerClient, replies: ReplySource | None, others_may_reply: bool
    ) -> None:
        self._client = client
        self._replies = replies
        self._others_may_reply = others_may_reply
        self._latest_id = 0
        self._awaited_id: int | None = None

    def follow(self, plan: msg.Plan) -> None:
        """Pass the plan's newest question to the reply source, if it is open and new."""
        for question in plan.questions[-1:]:
            if not question.open:
                self._awaited_id = None
            elif self._replies and question.id > self._latest_id:
                self._latest_id = self._awaited_id = question.id
                self._replies.listen(question_from(question))

    def forward_reply(self) -> None:
        """Poll the reply source, and send a finished reply to the planner."""
        if not (self._replies and (number := self._awaited_id)):
            return
        self._awaited_id = None
        with suppress(RequestEndedError) if self._others_may_reply else nullcontext():
            if reply := self._replies.poll():
                self._client.answer(reply, number)  # if refused, the plan shows the accepted one
            else:
                self._awaited_id = number
