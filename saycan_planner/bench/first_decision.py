"""Running a request only as far as its first decision, to time that."""

from saycan_planner.core.conversation import Conversation
from saycan_planner.core.domain import GroundedSkill
from saycan_planner.core.outcomes import Code, Decision, RequestEndedError, SkillResult


class CancelAtFirstDecision:
    """A listener that ends the request just before a skill would be dispatched."""

    def on_conversation(self, conversation: Conversation) -> None:
        pass

    def on_decision(self, decision: Decision) -> None:
        raise RequestEndedError(Code.CANCELED, "only the first decision was wanted")

    def on_result(self, call: GroundedSkill, result: SkillResult) -> None:
        pass
