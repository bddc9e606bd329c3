"""Looks at the place where the robot stands. Shared by the perception node and the simulator."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from saycan_planner.core.evidence import Evidence
from saycan_planner.core.outcomes import PerceptionQuery, Sighting
from saycan_planner.core.scene import Place, Pose, Scene
from saycan_planner.perception.depth import depth_behind
from saycan_planner.perception.identification import identify, names_in
from saycan_planner.perception.look import Look
from saycan_planner.perception.panorama import joined_views
from saycan_planner.perception.perceived import Perceived
from saycan_planner.robot.drawers import DrawerInterior, drawer_of, interior_of
from saycan_planner.robot.geometry import Array, to_map, wrap_angle
from saycan_planner.robot.head import Gaze, gazes_over, work_volume
from saycan_planner.robot.load import is_level
from saycan_planner.robot.profile import STOWED_M, RobotProfile
from saycan_planner.robot.signals import CameraFrame, RobotObservation
from saycan_planner.robot.surfaces import footprint_of, furniture_of, place_at, pose_of

Region = Callable[[Array], NDArray[np.bool_]]
_REST_SPEED = 0.05
FACING_RAD = 0.3
_MARGIN_M = 0.03  # for the base's own error: around a top, and inside a bin's walls
_AHEAD_M = ((0.2, -0.7), (1.3, 0.7))  # where to look at a place that has no stated surface
_LOAD_RADIUS_M, _LOAD_DEPTH_M = 0.2, 0.2  # around and below the hand
_PANORAMA_PIXELS = 1280 * 720
REUSE_S, _UNMOVED = 1.0, 0.005
_HIDDEN_M = 0.03  # something is this far in front of an object's nearest side


class Recogniser(Protocol):
    def look(self, frame: CameraFrame, descriptions: list[str], region: Region) -> Look:
        """Find the surface within the region, and the things on it."""


@dataclass(frozen=True)
class _View:
    state: RobotObservation
    place: str
    frame: CameraFrame
    descriptions: frozenset[str]
    look: Look  # with points in the map
    finished_at: float


class PlaceObserver:
    """The planner, the value function and a pick ask in quick succession, and share one picture.

    `take_frame` returns a new frame with depth, and `clock` the robot's time in seconds.
    `turn_head` returns once the head rests at a gaze; only a robot with a head needs it.
    """

    def __init__(
        self,
        scene: Scene,
        robot: RobotProfile,
        recogniser: Recogniser,
        take_frame: Callable[[], CameraFrame],
        clock: Callable[[], float],
        turn_head: Callable[[Gaze], None] | None = None,
    ) -> None:
        self.scene, self._robot, self._recogniser = scene, robot, recogniser
        self._take_frame, self._clock, self._turn_head = take_frame, clock, turn_head
        self._last: _View | None = None

    def descriptions(self, name: str) -> list[str]:
        return [*dict.fromkeys([name, self.scene.appearance(name)])]

    def perceive(self, now: RobotObservation, query: PerceptionQuery) -> Perceived:
        """A place without a stated surface may hold more than it shows, and has no problems."""
        place = place_at(self.scene, now.base_pose, self._robot)
        if not place or max(abs(now.base_twist.linear), abs(now.base_twist.angular)) > _REST_SPEED:
            return Perceived()
        has_surface = bool(place.surface or place.furniture)
        if problem := _obstruction(now, place, has_surface) or self._head_obstruction(now):
            return Perceived(problem=problem * has_surface)
        place = _surface_asked_for(place, query)
        view = self._view(now, place, [t for n in names_in(query) for t in self.descriptions(n)])
        look = view.look
        if not look.surface:
            return Perceived(problem=look.problem * has_surface)
        level = look.surface.height
        named = identify(look.objects, level, place.name, query, self.descriptions)
        hidden = [*_hidden(query, place, named, view)]
        names, evidence = [n for n, _ in named + hidden], [e for _, e in named + hidden]
        points = [each.points for each in look.objects] + [np.zeros((0, 3))] * len(hidden)
        complete = has_surface and not look.problem
        sighting = Sighting(place.name, (*names,), complete, evidence=(*evidence,))
        return Perceived(sighting, (*points,), level, look.problem * has_surface)

    def _head_obstruction(self, now: RobotObservation) -> str:
        hand = now.end_effector
        is_out = math.dist(hand.position, self._robot.arm.stow_position) > STOWED_M
        is_carried = now.gripper_holding and is_level(hand)  # such a load has its own stow pose
        return "the arm is not stowed" if self._robot.head and is_out and not is_carried else ""

    def _view(self, now: RobotObservation, place: Place, descriptions: list[str]) -> _View:
        last = self._last
        is_fresh = last and 0 <= self._clock() - last.finished_at < REUSE_S
        if last and is_fresh and last.place == place.name and is_unmoved(last.state, now):
            if last.descriptions >= {*descriptions}:
                return last
            now, frame = last.state, last.frame
        else:
            frame = self._frame_of(place, now)
        look = self._recogniser.look(frame, descriptions, _region(now, place))
        objects = (replace(o, points=_in_map(now.base_pose, o.points)) for o in look.objects)
        look = replace(look, objects=(*objects,))
        self._last = _View(now, place.name, frame, frozenset(descriptions), look, self._clock())
        return self._last

    def _frame_of(self, place: Place, now: RobotObservation) -> CameraFrame:
        first, frames = self._take_frame(), []
        if not (self._robot.head and self._turn_head) or first.depth_problem:
            return first
        for gaze in gazes_over(place, self._robot, now, first):
            self._turn_head(gaze)
            frames.append(self._take_frame())
        self._turn_head(self._robot.head.at_rest)
        return joined_views(
            frames, work_volume(place, self._robot, now.base_pose), _PANORAMA_PIXELS
        )


def _surface_asked_for(place: Place, query: PerceptionQuery) -> Place:
    """The camera looks into a drawer only for a query that expects something inside it."""
    interior = interior_of(place) if drawer_of(place) else place
    return interior if any(each.place == interior.name for each in query.believed) else place


def _obstruction(now: RobotObservation, place: Place, has_surface: bool) -> str:
    if abs(wrap_angle(now.base_pose.yaw - pose_of(place).yaw)) > FACING_RAD:
        return "the robot does not face it"
    hand = to_map(now.base_pose, now.end_effector.position[:2])
    return "the arm is in the way" if has_surface and footprint_of(place).gap(hand) < 0 else ""


def _region(now: RobotObservation, place: Place) -> Region:
    """Select the base frame's points over the furniture, without the hand and its load."""
    *hand, height = now.end_effector.position

    def select(points: Array) -> NDArray[np.bool_]:
        spots = points[:, :2]
        if place.surface or place.furniture:
            margin = -_MARGIN_M if furniture_of(place).surface.walled else _MARGIN_M
            margin *= not isinstance(place, DrawerInterior)  # which is clear of the walls already
            inside = footprint_of(place).gap(to_map(now.base_pose, spots)) < margin
        else:
            inside = np.asarray(((spots > _AHEAD_M[0]) & (spots < _AHEAD_M[1])).all(axis=1))
        is_high = points[:, 2] > height - _LOAD_DEPTH_M
        return np.asarray(inside & ~(is_high & (np.hypot(*(spots - hand).T) < _LOAD_RADIUS_M)))

    return select


def _hidden(
    query: PerceptionQuery, place: Place, named: list[tuple[str, Evidence]], view: _View
) -> Iterator[tuple[str, Evidence]]:
    """Yield the things that were seen here before, at spots that this picture does not show."""
    for sighting in (each for each in query.believed if each.place == place.name):
        unaccounted = list(sighting.objects)
        for name, _ in named:
            if name in unaccounted:
                unaccounted.remove(name)
        for name, known in zip(sighting.objects, sighting.evidence, strict=False):
            is_taken = any(known.is_at_spot_of(seen) for _, seen in named)
            if name in unaccounted and known.position and known.size and not is_taken:
                behind = depth_behind(view.frame, view.state.base_pose, np.array([known.position]))
                if behind[0] < -(max(known.size) / 2 + _HIDDEN_M):
                    unaccounted.remove(name)
                    yield name, known


def is_unmoved(before: RobotObservation, now: RobotObservation) -> bool:
    changes = (
        before.base_pose.distance_to(now.base_pose),
        abs(wrap_angle(before.base_pose.yaw - now.base_pose.yaw)),
        math.dist(before.end_effector.position, now.end_effector.position),
    )
    return max(changes) < _UNMOVED and before.gripper_holding == now.gripper_holding


def _in_map(base: Pose, points: Array) -> Array:
    return np.column_stack([to_map(base, points[:, :2]), points[:, 2]])
