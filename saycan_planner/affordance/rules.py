"""The paper's affordance rules that need no learning."""

FARTHEST_TRIP_M = 100.0


def distance_affordance(distance_m: float) -> float:
    return min(max(1.0 - distance_m / FARTHEST_TRIP_M, 0.0), 1.0)


def stand_in_value(holding: bool, at_the_place: bool) -> float:
    """For a robot with no learned value function: from its own state alone."""
    return float(at_the_place and not holding)
