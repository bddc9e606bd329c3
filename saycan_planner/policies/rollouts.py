"""The attempts that a served policy is in the middle of, each with a history of its own."""

from collections import OrderedDict

from saycan_planner.core.errors import SayCanError
from saycan_planner.policies.protocols import Rollout, VisualPolicy
from saycan_planner.robot.actions import HandCommand
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import Pixels

MAX_ATTEMPTS = 32  # a canceled one never says so, and is pushed out in time


class RolloutCache:
    def __init__(self, policy: VisualPolicy, most: int = MAX_ATTEMPTS) -> None:
        self._policy, self._most = policy, most
        self._open: OrderedDict[str, tuple[Rollout, int]] = OrderedDict()  # with the next step

    def act(
        self, attempt: str, step: int, instruction: str, image: Pixels, state: Array
    ) -> HandCommand:
        """Refuses a step whose history is lost or has a gap. An error ends the attempt."""
        rollout, expected = self._open.pop(attempt, (None, 0))
        if step == 0:
            rollout = self._policy.start(instruction)
        elif rollout is None or step != expected:
            raise SayCanError(
                f"step {step} does not follow the last that is known of this attempt;"
                " the server may have been restarted"
            )
        command = rollout.act(image, state)
        if not command.terminate:
            self._open[attempt] = rollout, step + 1
        if len(self._open) > self._most:
            self._open.popitem(last=False)
        return command
