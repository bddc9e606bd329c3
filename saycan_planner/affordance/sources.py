"""The sources that say from a camera image how likely a pick is to succeed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from saycan_planner.policies.pick import spaces
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import Pixels

if TYPE_CHECKING:
    from saycan_planner.perception.detector import Detector


class PickQuery(NamedTuple):
    skill: str  # its text
    object: str


class ValueSource(Protocol):
    def values(self, image: Pixels, state: Array, picks: Sequence[PickQuery]) -> list[float]:
        """Return the probability that each pick would succeed from here.

        `image` is the head camera's with the arm stowed, and `state` is `spaces.STATE_NAMES`.
        """


@dataclass(frozen=True)
class DetectorValue:
    """Rates a pick by whether its object is in view. It knows nothing of reach."""

    detector: "Detector"

    def values(self, image: Pixels, state: Array, picks: Sequence[PickQuery]) -> list[float]:
        if state[spaces.HOLDING]:
            return [0.0] * len(picks)
        return self.detector.presence(image, [pick.object for pick in picks])
