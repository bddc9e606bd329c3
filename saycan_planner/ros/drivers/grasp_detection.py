"""Whether fingers hold something, from how they move. Free of ROS."""

_SHUT_M = 0.004
_MOVED_M = 0.002
_SHORT_M = 0.006  # of the opening that was asked for
_RESTING_S, _STARTING_S = 0.1, 1.0


class GraspDetector:
    """They do when they have closed and come to rest short of their target.

    Someone else's command is not seen, so fingers that stray from ours count as told to close.
    """

    def __init__(self) -> None:
        self.opening: float | None = None
        self.holding = False
        self._wanted = 0.0
        self._nearest = float("inf")  # to the wanted opening, since it was asked for
        self._mark = self._marked_at = 0.0  # where and when they last moved
        self._closing, self._time_s = False, 0.0

    def ask(self, opening: float) -> None:
        self._wanted, self._nearest = opening, float("inf")
        self._marked_at = self._time_s + _STARTING_S  # or a slow start would look like a stall

    def stalled(self) -> None:
        """The controller says so, which also covers an object as wide as the fingers open."""
        self._closing = True
        self.holding = self._blocked

    def measure(self, opening: float, time_s: float) -> None:
        if self.opening is None:
            self._mark, self._wanted = opening, opening
        self.opening, self._time_s = opening, time_s
        # Fingers tremble on a load, and only a wider move lets it go.
        if abs(opening - self._mark) > (_SHORT_M if self.holding else _MOVED_M):
            self._closing, self._mark, self._marked_at = opening < self._mark, opening, time_s
        self._nearest = min(self._nearest, abs(opening - self._wanted))
        if abs(opening - self._wanted) > self._nearest + _SHORT_M:
            self._wanted, self._nearest = 0.0, opening
        resting = time_s - self._marked_at >= _RESTING_S
        self.holding = self._closing and self._blocked and (resting or self.holding)

    @property
    def _blocked(self) -> bool:
        return self.opening is not None and self.opening > max(self._wanted + _SHORT_M, _SHUT_M)
