"""Value sources, which estimate from a camera image how likely a pick is to succeed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from saycan_planner.policies.pick import spaces
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import Pixels

if TYPE_CHECKING:
    from saycan_planner.perception.detector import Detector


class PickQuery(NamedTuple):
    """A pick to rate: the skill's text and the object's name."""

    skill: str
    object: str


class ValueSource(Protocol):
    """Estimates the affordance of picks from the head camera."""

    def values(self, image: Pixels, state: Array, picks: Sequence[PickQuery]) -> list[float]:
        """Return the probability that each pick would succeed from here.

        `image` is the head camera's with the arm stowed, and `state` is `spaces.STATE_NAMES`.
        """


@dataclass(frozen=True)
class DetectorValue:
    """Rates a pick by whether its object is in view, even if it is out of reach."""

    detector: "Detector"

    def values(self, image: Pixels, state: Array, picks: Sequence[PickQuery]) -> list[float]:
        if state[spaces.HOLDING]:
            return [0.0] * len(picks)
        return self.detector.presence(image, [pick.object for pick in picks])
