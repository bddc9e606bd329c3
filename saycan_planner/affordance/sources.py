"""Which steps a camera-based affordance source is asked about."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from saycan_planner.core.domain import Step
from saycan_planner.policies.pick import spaces
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.skills.options import PICK_SERVER

_STOWED_M = 0.06


class Pick(NamedTuple):
    skill: str
    object: str


class ValueSource(Protocol):
    def values(self, image: spaces.Pixels, state: Array, picks: Sequence[Pick]) -> list[float]:
        """The probability that each would succeed from here."""


def seen_values(
    source: ValueSource,
    steps: Sequence[Step],
    sense: Callable[[], tuple[spaces.Pixels, Array]],
    robot: RobotProfile,
) -> dict[Step, float]:
    """For the picks among the steps; for none while the arm may hide their objects."""
    picks = {
        step: Pick(step.call.text, step.object)
        for step in steps
        if step.skill.affordance == "value" and step.skill.server == PICK_SERVER and step.object
    }
    if not picks:
        return {}
    image, state = sense()
    if math.dist(state[spaces.POSITION], robot.arm.stow_position) > _STOWED_M:
        return {}
    return dict(zip(picks, source.values(image, state, [*picks.values()]), strict=True))
