"""Compute each step's affordance as its skill declares. Shared by nodes and simulators."""

import math
from collections.abc import Callable, Sequence

from saycan_planner.affordance.sources import PickQuery, RobotView, ValueSource
from saycan_planner.core.domain import Step
from saycan_planner.core.outcomes import PerceptionQuery
from saycan_planner.core.scene import Pose, Scene
from saycan_planner.core.skills import PICK_SERVER
from saycan_planner.perception.perceived import Perceived
from saycan_planner.policies.pick import spaces
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.tabletop import table_of

FARTHEST_TRIP_M = 100.0  # the distance at which the affordance is 0, as in the paper
_STOW_TOLERANCE_M = 0.06


def step_affordances(
    steps: Sequence[Step],
    scene: Scene,
    base: Pose | None,
    values: Callable[[list[Step]], Sequence[float]],
) -> list[float]:
    """Return each step's affordance: a constant, a function of distance, or a value.

    `values` rates the steps with `affordance: value`, all in one call. `base` is in the map.
    """
    valued = [step for step in steps if step.skill.affordance == "value"]
    answers = iter(values(valued) if valued else ())

    def affordance(step: Step) -> float:
        source = step.skill.affordance
        if source == "value":
            return next(answers)
        if source == "distance":
            target = _pose_of(step, scene)
            distance = base.distance_to(target) if base and target else 0.0
            return max(1.0 - distance / FARTHEST_TRIP_M, 0.0)
        return source

    return [affordance(step) for step in steps]


def step_values(
    steps: Sequence[Step],
    scene: Scene,
    robot: RobotProfile,
    view: RobotView,
    source: ValueSource | None,
) -> list[float]:
    """Return each step's value. The source rates picks, if the arm is stowed.

    Any other step gets 1 if the robot is at its place with an empty gripper, and else 0. On a
    tabletop, the detector rates all steps.
    """
    if source and view.perceive and table_of(scene):
        perceived = view.perceive(PerceptionQuery())
        return [_detected_value(step, perceived) for step in steps]
    pick_values = _pick_values(steps, scene, robot, view, source) if source else {}

    def by_rule(step: Step) -> float:
        place_unknown = _pose_of(step, scene) is None and not view.place
        return float((view.place == step.place or place_unknown) and not view.holding)

    return [pick_values[step] if step in pick_values else by_rule(step) for step in steps]


def _detected_value(step: Step, perceived: Perceived) -> float:
    """As in the paper, a step can succeed if the detector finds all that it names."""
    if not perceived.sighting:  # the server clears the view, or says why it cannot
        return 1.0
    scores = {sighting.place: 1.0 for sighting in perceived.sightings}
    for sighting in perceived.sightings:
        scores |= zip(sighting.objects, (seen.score for seen in sighting.evidence), strict=True)
    return math.prod(scores.get(name, 0.0) for name in step.call.arguments)


def _pick_values(
    steps: Sequence[Step], scene: Scene, robot: RobotProfile, view: RobotView, source: ValueSource
) -> dict[Step, float]:
    """Rate the picks. Return nothing unless the arm is stowed, since it may hide objects."""
    picks = {
        step: PickQuery(step.call.text, step.object, step.evidence, _pose_of(step, scene))
        for step in steps
        if step.skill.server == PICK_SERVER and step.object
    }
    if not picks:
        return {}
    _, state = view.image_and_state()
    if math.dist(state[spaces.POSITION], robot.arm.stow_position) > _STOW_TOLERANCE_M:
        return {}
    return dict(zip(picks, source.values(view, [*picks.values()]), strict=True))


def _pose_of(step: Step, scene: Scene) -> Pose | None:
    return scene.place(step.place).pose if step.place else None
