"""Asks a person through the topic `question` and the service `answer_question`."""

from collections.abc import Callable
from threading import Lock

from rclpy.node import Node

from saycan_planner import msg
from saycan_planner.core.conversation import Question
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.text import clean_request
from saycan_planner.ros import names
from saycan_planner.ros.calls import wait_until
from saycan_planner.ros.conversions.robot import header_at
from saycan_planner.ros.node import LATCHED, now_s
from saycan_planner.ros.serving import failure
from saycan_planner.srv import AnswerQuestion


class QuestionServer:
    def __init__(
        self, node: Node, timeout_s: float, on_change: Callable[[msg.Question], None]
    ) -> None:
        self._node = node
        self._timeout_s = timeout_s
        self._on_change = on_change
        self._topic = node.create_publisher(msg.Question, names.QUESTION, LATCHED)
        self._lock = Lock()  # replies arrive on the executor's thread
        self._latest = msg.Question()
        self._unanswered: set[int] = set()
        node.create_service(AnswerQuestion, names.ANSWER_QUESTION, self._on_answer)

    def ask(self, canceled: Callable[[], bool], question: Question) -> str:
        """Publish the question, and block a worker thread until the reply arrives.

        Raises RequestEndedError on cancel, or after `timeout_s` of wall time.
        """
        with self._lock:
            self._latest = msg.Question(
                id=self._latest.id + 1, text=question.text, options=question.options, open=True
            )
            self._publish()
        wait_until(lambda: not self._latest.open or canceled(), self._timeout_s)
        with self._lock:
            if self._latest.open:
                self._unanswered.add(self._latest.id)
                self._latest.open = False
                self._publish()
        if canceled():
            raise RequestEndedError(Code.CANCELED, "the request was canceled")
        if not self._latest.answer:
            message = f"no reply to '{question.text}': none came in {self._timeout_s:g} s"
            raise RequestEndedError(Code.UNANSWERED, message)
        return str(self._latest.answer)

    def _on_answer(
        self, request: AnswerQuestion.Request, response: AnswerQuestion.Response
    ) -> AnswerQuestion.Response:
        with self._lock:
            number = request.id or self._latest.id
            if number in self._unanswered:
                late = f"too late: the request of question {number} has ended"
                return failure(AnswerQuestion.Response, Code.TIMEOUT, late)
            try:
                self._latest.answer = self._checked(number, request.answer)
            except InputError as error:
                return failure(AnswerQuestion.Response, Code.INVALID_REQUEST, str(error))
            self._latest.open = False
            self._publish()
        return response

    def _checked(self, number: int, answer: str) -> str:
        if not 0 < number <= self._latest.id:
            raise InputError(
                f"no question {number} has been asked" if number else "no question is open"
            )
        if number < self._latest.id or not self._latest.open:
            raise InputError(f"question {number} has been answered already")
        return clean_request(answer, "reply")

    def _publish(self) -> None:
        self._latest.header = header_at(now_s(self._node))
        self._topic.publish(self._latest)
        self._on_change(self._latest)
