"""Running a request only as far as its first decision, to time that."""

from dataclasses import dataclass
from functools import partial

from saycan_planner.bench.speed.workload import timed
from saycan_planner.core.belief import Belief
from saycan_planner.core.conversation import Conversation
from saycan_planner.core.domain import GroundedSkill
from saycan_planner.core.loop import Planner
from saycan_planner.core.outcomes import (
    Code,
    Decision,
    Observation,
    RequestEndedError,
    Sighting,
    SkillResult,
)
from saycan_planner.core.protocols import Clarifier, Language
from saycan_planner.core.scene import Scene
from saycan_planner.dialogue.reading.matcher import ModelMatcher
from saycan_planner.dialogue.responder import Responder
from saycan_planner.sim.symbolic import SymbolicWorld


class CancelAtFirstDecision:
    """A listener that ends the request just before a skill would be dispatched."""

    decision: Decision | None = None
    meaning = ""

    def on_conversation(self, conversation: Conversation) -> None:
        self.meaning = conversation.meaning

    def on_decision(self, decision: Decision) -> None:
        self.decision = decision
        raise RequestEndedError(Code.CANCELED, "only the first decision was wanted")

    def on_result(self, call: GroundedSkill, result: SkillResult) -> None:
        pass


@dataclass(frozen=True)
class FirstMotion:
    seconds: float
    goal: str | None  # the first clause; None if the planner asked or declined instead
    meaning: str  # empty without a reader


def first_motion(
    language: Language,
    clarifier: Clarifier,
    scene: Scene,
    request: str,
    moved: Sighting | None = None,
    may_ask: bool = True,
) -> FirstMotion:
    """Time a request in a scene that the model has read. `moved` is seen just before it."""
    belief = Belief(scene)
    language.warm(belief)  # which also drops what was cached of the request
    clarifier.warm(belief)
    if isinstance(clarifier, Responder) and isinstance(clarifier.matcher, ModelMatcher):
        clarifier.matcher.forget()
    if moved:
        belief.observe(Observation(sightings=(moved,)))
        objects = (
            item.model_copy(update={"at": moved.place}) if item.name in moved.objects else item
            for item in scene.objects
        )
        scene = scene.model_copy(update={"objects": tuple(objects)})
    planner = Planner(language, belief, SymbolicWorld(scene), clarifier=clarifier)
    listener = CancelAtFirstDecision()
    seconds, _ = timed(partial(planner.carry_out, request, [listener], may_ask=may_ask))
    goal = listener.decision.note.split(" or ")[0] if listener.decision else None
    return FirstMotion(seconds, goal, listener.meaning)
