"""Load the value source that the option `value` names. Importing this does not import torch."""

from saycan_planner.affordance.options import DETECTOR, RULE
from saycan_planner.affordance.sources import DetectorValue, ValueSource
from saycan_planner.policies.shipped import weights_label, weights_path
from saycan_planner.robot.profile import RobotProfile


def load_value_source(value: str, robot: RobotProfile | None) -> ValueSource | None:
    """Load `detector`, a file or a shipped name; `rule` needs no source.

    Raises InputError for a bad file. With None for `robot`, a file of any robot is accepted.
    """
    if value == RULE:
        return None
    if value == DETECTOR:
        from saycan_planner.perception.detector import load_detector

        return DetectorValue(load_detector())
    from saycan_planner.affordance.learned import load_value

    return load_value(weights_path(value), robot)


def value_label(value: str) -> str:
    """Return the name of a value source for results and logs."""
    return value if value in (RULE, DETECTOR) else weights_label(weights_path(value))
