"""Converts the decision loop's values to and from messages."""

from dataclasses import asdict, fields
from typing import Any

from std_msgs.msg import Header

from saycan_planner import msg
from saycan_planner.core.belief import Belief
from saycan_planner.core.conversation import HUMAN, Conversation, Exchange, Question
from saycan_planner.core.domain import GroundedSkill, Step
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code, Decision, Score, Sighting, SkillResult
from saycan_planner.core.scene import Scene
from saycan_planner.core.skills import SkillSet
from saycan_planner.core.state import held
from saycan_planner.core.text import one_line, suggestion
from saycan_planner.srv import GetGroundTruth
from saycan_planner.trees.status import NodeStatus


def call_message(call: GroundedSkill) -> msg.SkillCall:
    return msg.SkillCall(skill=call.skill, arguments=list(call.arguments), text=call.text)


def call_from(message: msg.SkillCall) -> GroundedSkill:
    return GroundedSkill(message.skill, tuple(message.arguments), message.text)


def step_message(step: Step) -> msg.Step:
    return msg.Step(call=call_message(step.call), object=step.object or "", place=step.place or "")


def step_from(message: msg.Step, scene: Scene, skill_set: SkillSet) -> Step:
    """Return the step without its binding and expected state, which no server needs.

    Raises InputError for an unknown skill or place.
    """
    name = message.call.skill
    if name not in skill_set.skills:
        raise InputError(f"unknown skill '{name}'{suggestion(name, skill_set.skills)}")
    place = scene.place_name(message.place) if message.place else None
    return Step(
        call_from(message.call), place, message.object or None, skill_set.skills[name], {}, {}
    )


def decision_message(decision: Decision, header: Header) -> msg.Decision:
    scores = [
        msg.SkillScore(
            call=call_message(score.call),
            language=float(score.language),
            affordance=float(score.affordance),
            combined=float(score.combined),
        )
        for score in decision.scores
    ]
    return msg.Decision(
        header=header,
        number=decision.number,
        scores=scores,
        note=decision.note,
        seconds=decision.seconds,
    )


def decision_from(message: msg.Decision) -> Decision:
    scores = tuple(Score(call_from(s.call), s.language, s.affordance) for s in message.scores)
    return Decision(message.number, scores, message.note, message.seconds)


def question_from(message: msg.Question) -> Question:
    return Question(message.text, tuple(message.options))


def conversation_from(plan: msg.Plan) -> Conversation | None:
    """Return the plan's conversation, or None if triage has given no verdict."""
    exchanges = tuple(
        Exchange(question_from(each), each.answer, each.expert or HUMAN) for each in plan.questions
    )
    return Conversation(plan.verdict, plan.reason, exchanges) if plan.verdict else None


def node_status_message(row: NodeStatus) -> msg.TreeNode:
    return msg.TreeNode(**asdict(row))


def node_status_from(message: msg.TreeNode) -> NodeStatus:
    return NodeStatus(*(getattr(message, each.name) for each in fields(NodeStatus)))


def sighting_message(sighting: Sighting) -> msg.Sighting:
    return msg.Sighting(
        place=sighting.place, objects=list(sighting.objects), complete=sighting.complete
    )


def sighting_from(message: msg.Sighting) -> Sighting:
    return Sighting(message.place, tuple(message.objects), message.complete)


def whereabouts_message(belief: Belief) -> msg.Whereabouts:
    places = [
        msg.Sighting(place=at, objects=names) for at, names in belief.objects_by_place().items()
    ]
    load = held(belief.state)
    return msg.Whereabouts(places=places, holding=load.name if load else "")


def result_from(message: Any) -> SkillResult:
    """Convert any message with `error_code` and `error_msg`. Unknown codes become FAILED."""
    text = one_line(message.error_msg)
    try:
        return SkillResult(Code(message.error_code), text)
    except ValueError:
        return SkillResult(Code.FAILED, f"error {message.error_code}: {text}")


def truth_message(truth: dict[str, Any]) -> GetGroundTruth.Response:
    objects = [msg.TrueObject(name=item["name"], at=item["at"]) for item in truth["final"]]
    return GetGroundTruth.Response(objects=objects, holding=truth["holding"] or "")


def truth_from(message: GetGroundTruth.Response) -> dict[str, Any]:
    """Return the `final` and `holding` keys of a result line."""
    final = [{"name": item.name, "at": item.at} for item in message.objects]
    return {"final": final, "holding": message.holding or None}
