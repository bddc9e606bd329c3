"""Conditions that the success detector or a vision-language model judges from camera images."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from saycan_planner.core.errors import InputError
from saycan_planner.policies.protocols import PickPolicy
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import Pixels
from saycan_planner.trees.leaf_types import DETECTOR, STATE, VLM, CameraShows, Leaf, SkillWorked

if TYPE_CHECKING:
    from saycan_planner.affordance.vlm import VisionJudge

ReadSensors = Callable[[], tuple[Pixels, Array]]


@dataclass(frozen=True)
class CameraChecker:
    """A `VisualChecker`. `sense` returns an RGB image and the pick policy's state vector."""

    sense: ReadSensors
    policy: PickPolicy | None
    vlm: "VisionJudge | None"

    def frame(self) -> Pixels:
        return self.sense()[0]

    def worked(self, check: SkillWorked, before: Pixels) -> str:
        if check.judge == VLM:
            from saycan_planner.affordance.vlm import done_question

            return self.shows(done_question(check.call.text), before)
        assert self.policy
        succeeded = self.policy.condition(before, check.call.text).succeeded(*self.sense())
        return "" if succeeded else "the success detector says no"

    def shows(self, question: str, before: Pixels | None) -> str:
        from saycan_planner.affordance.vlm import YES_THRESHOLD

        assert self.vlm
        probability = self.vlm.probability(question, before, self.frame())
        return (
            ""
            if probability >= YES_THRESHOLD
            else f"the vision-language model gives it only {probability:.2f}"
        )


class AlwaysPassChecker:
    """A `VisualChecker` that passes every check, for rehearsals and dry runs."""

    def frame(self) -> None: ...

    def worked(self, check: SkillWorked, before: None) -> str:
        return ""

    def shows(self, question: str, before: None) -> str:
        return ""


def judges_of(leaves: Iterable[Leaf]) -> set[str]:
    """Return the judges of these leaves that need a camera."""
    checks = (leaf for leaf in leaves if isinstance(leaf, SkillWorked | CameraShows))
    return {check.judge if isinstance(check, SkillWorked) else VLM for check in checks} - {STATE}


def load_visual_checker(
    judges: set[str], sense: ReadSensors | None, policy: Callable[[], PickPolicy | None], vlm: str
) -> CameraChecker | None:
    """Load the judges' models before the robot moves. Returns None if there are no judges.

    Raises InputError if a judge lacks the camera or the pick policy that it needs.
    """
    if not judges:
        return None
    if sense is None:
        raise InputError(f"the judge '{min(judges)}' needs a camera, which this world lacks")
    detector = policy() if DETECTOR in judges else None
    if DETECTOR in judges and not detector:
        raise InputError(
            "the judge 'detector' needs a learned pick policy from `saycan train bc`; RT-X and"
            " served policies have no success detector, so choose the judge 'state' or 'vlm'"
        )
    return CameraChecker(sense, detector, _vision_judge(vlm) if VLM in judges else None)


@cache
def _vision_judge(model: str) -> "VisionJudge":
    from saycan_planner.affordance.vlm import load_vlm

    return load_vlm(model)
