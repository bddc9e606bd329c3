"""Checks that are judged from camera frames, by the success detector or a vision-language model."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from saycan_planner.core.errors import InputError
from saycan_planner.policies.pick.spaces import PickPolicy, Pixels
from saycan_planner.robot.geometry import Array
from saycan_planner.trees.leaf_types import DETECTOR, STATE, VLM, Meaning, Shows, Worked

if TYPE_CHECKING:
    from saycan_planner.affordance.vlm import VisionJudge

Sense = Callable[[], tuple[Pixels, Array]]


@dataclass(frozen=True)
class CameraJudges:
    sense: Sense
    policy: PickPolicy | None
    vlm: "VisionJudge | None"

    def frame(self) -> Pixels:
        return self.sense()[0]

    def worked(self, check: Worked, before: Pixels) -> str:
        if check.judge == VLM:
            from saycan_planner.affordance.vlm import done_question

            return self.shows(done_question(check.call.text), before)
        assert self.policy
        succeeded = self.policy.look(before, check.call.text).succeeded(*self.sense())
        return "" if succeeded else "the success detector says no"

    def shows(self, question: str, before: Pixels | None) -> str:
        from saycan_planner.affordance.vlm import SURE

        assert self.vlm
        sure = self.vlm.probability(question, before, self.frame())
        return "" if sure >= SURE else f"the vision-language model gives it only {sure:.2f}"


class Trusting:
    """For rehearsals and dry runs, in which the camera is taken to agree."""

    def frame(self) -> None: ...

    def worked(self, check: Worked, before: None) -> str:
        return ""

    def shows(self, question: str, before: None) -> str:
        return ""


def judges_of(leaves: Iterable[Meaning]) -> set[str]:
    """Those that need a camera."""
    checks = (leaf for leaf in leaves if isinstance(leaf, Worked | Shows))
    return {check.judge if isinstance(check, Worked) else VLM for check in checks} - {STATE}


def open_eyes(
    judges: set[str], sense: Sense | None, policy: Callable[[], PickPolicy | None], vlm: str
) -> CameraJudges | None:
    """Loads what the judges need, so that nothing is found missing once the robot moves."""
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
    return CameraJudges(sense, detector, _vision_judge(vlm) if VLM in judges else None)


@cache
def _vision_judge(model: str) -> "VisionJudge":
    from saycan_planner.affordance.vlm import load_vlm

    return load_vlm(model)
