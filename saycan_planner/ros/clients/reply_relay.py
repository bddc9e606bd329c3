"""Passing replies from this process on to a planner's open question."""

from contextlib import nullcontext, suppress
from typing import Protocol

from saycan_planner import msg
from saycan_planner.core.conversation import Question
from saycan_planner.core.outcomes import RequestEndedError
from saycan_planner.ros.clients.planner_client import PlannerClient
from saycan_planner.ros.conversions.plans import question_from


class ReplySource(Protocol):
    def listen(self, question: Question) -> None: ...

    def poll(self) -> str | None:
        """The reply, once there is one. Raises RequestEndedError where none will come."""


class ReplyRelay:
    def __init__(
        self, client: PlannerClient, replies: ReplySource | None, others_may_reply: bool
    ) -> None:
        self._client = client
        self._replies = replies
        self._others_may_reply = others_may_reply
        self._latest = 0
        self._awaited: int | None = None

    def follow(self, plan: msg.Plan) -> None:
        for question in plan.questions[-1:]:
            if not question.open:
                self._awaited = None
            elif self._replies and question.id > self._latest:
                self._latest = self._awaited = question.id
                self._replies.listen(question_from(question))

    def pass_on(self) -> None:
        if not (self._replies and (number := self._awaited)):
            return
        self._awaited = None
        with suppress(RequestEndedError) if self._others_may_reply else nullcontext():
            if reply := self._replies.poll():
                self._client.answer(reply, number)  # if it is not taken, the plan says what was
            else:
                self._awaited = number
