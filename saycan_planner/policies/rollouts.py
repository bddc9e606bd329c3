"""The rollouts in progress on a policy server."""

from collections import OrderedDict

from saycan_planner.core.errors import SayCanError
from saycan_planner.policies.protocols import Rollout, VisualPolicy
from saycan_planner.robot.actions import HandCommand
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import Pixels

MAX_ROLLOUTS = 32  # the server is not told of a cancel, so old rollouts are evicted


class RolloutCache:
    """Keeps the rollouts of the `most` attempts that were used last. Not thread-safe."""

    def __init__(self, policy: VisualPolicy, capacity: int = MAX_ROLLOUTS) -> None:
        self._policy, self._capacity = policy, capacity
        self._rollouts: OrderedDict[str, tuple[Rollout, int]] = OrderedDict()  # with the next step

    def act(
        self, attempt: str, step: int, instruction: str, image: Pixels, state: Array
    ) -> HandCommand:
        """Return an attempt's next command. Step 0 starts it, and any error ends it.

        Raises SayCanError if the attempt is unknown or the step is out of order.
        """
        rollout, expected = self._rollouts.pop(attempt, (None, 0))
        if step == 0:
            rollout = self._policy.start(instruction)
        elif rollout is None or step != expected:
            raise SayCanError(
                f"step {step} does not follow the last that is known of this attempt;"
                " the server may have been restarted"
            )
        command = rollout.act(image, state)
        if not command.terminate:
            self._rollouts[attempt] = rollout, step + 1
        if len(self._rollouts) > self._capacity:
            self._rollouts.popitem(last=False)
        return command
