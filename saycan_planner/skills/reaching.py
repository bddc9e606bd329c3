"""The base of the controllers that bring the hand to a spot: to grasp or to let go."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, pairwise, product

import numpy as np
from numpy.typing import ArrayLike

from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import Pose
from saycan_planner.robot.geometry import Array, moved_forward, to_frame, wrap_angle
from saycan_planner.robot.load import Load, is_level, measured_load
from saycan_planner.robot.signals import CONTROL_PERIOD_S, Pose3D
from saycan_planner.skills.arm_planner import ArmState, NoWayError
from saycan_planner.skills.grasps import RETREAT_M, Grasp, ready_pose, stow_pose, with_half_turns
from saycan_planner.skills.scripted import (
    PRECISE_M,
    ROUGH_M,
    Script,
    ScriptedController,
    SkillError,
)
from saycan_planner.skills.stances import Stance, lined_up, stances_to_reach, turns_to_reach

Approach = tuple[Stance, Grasp]
_GRIP_S = 0.1
_SPARE_M, _BASE_SPARE_M = 0.004, 0.02  # a base stops less exactly than an arm
_FEELING_SPEED, _BLOCKED_N, _HOVER_M, _LAG_S = 0.1, 10.0, 0.015, 3.0
_LEAST_BITE_M = 0.013  # of the fingers past the object's top, for a blocked hand to close
_MAX_DESCENTS, _ELSEWHERE_M = 6, 0.025
_GRASPS_PER_STANCE = 4  # that are tried before the next stance joins in
_MAX_STANCES, _ROUTES_PER_STANCE = 12, 2
_ADVANCES_M = (-0.3, -0.15, 0.15, 0.3)  # from a stance, to let a load pass
_SQUARE_ON = 0.2  # radians by which a grasp from the side may be turned
_LINED_UP_M = 0.002
_MAX_APPROACHES, _MAX_ROUTES = 72, 12  # these keep a refusal to a few seconds
_FIRST_KIND_APPROACHES = 56  # the rest are left for grasps of the other kind


@dataclass(frozen=True)
class _Route:
    """The hand's way between its ready pose and a spot.

    An arm that cannot lift its load over what stands between moves while the base stands elsewhere.
    """

    detour: Sequence[Pose3D] = ()
    advance: float = 0.0  # of the base, before the arm moves; it returns afterwards


class ReachingController(ScriptedController):
    """Chooses among approaches by running each in the arm's planner, there and back."""

    shape: Array | None = None  # the map points of the object to grasp, where they are known
    _left_behind: Stance = ()  # the base's poses on its way to where it reaches from
    _way_out = _Route()

    def can_turn_to(self, spot: ArrayLike) -> bool:
        """Return whether the arm reaches a map point without a drive."""
        return any(turns_to_reach(spot, self.now.base_pose, self.robot.arm, self.docking))

    def stances_to(self, spot: ArrayLike, level_hand: bool = False) -> Iterator[Stance]:
        arm = self.robot.arm
        if level_hand and arm.direction is not None:  # the hand lengthens the arm
            shoulder = stow_pose(self.robot, level_hand).position
            arm = arm.model_copy(update={"shoulder": shoulder, "min_reach": RETREAT_M})
        return stances_to_reach(spot, self.now.base_pose, arm, self.docking)

    def fitted(self, grasp: Grasp, base: Pose) -> Grasp:
        """Turn the hand along the arm's `direction`, if it has one, as far as the grasp allows."""
        if (direction := self.robot.arm.direction) is None:
            return grasp
        if grasp.from_side:
            return replace(grasp, yaw=base.yaw + direction)
        is_reversed = math.cos(grasp.hand_yaw(base.yaw) - direction) < 0
        return replace(grasp, half_turn=grasp.half_turn != is_reversed)

    def come_back(self) -> Script[None]:
        """Stow the arm, and retrace the base's way to its stance, which is known to be free."""
        way, self._left_behind = self._left_behind, ()
        if way:
            yield from self.raise_tool()
            ready = ready_pose(self.robot, is_level(self.stowed))
            tolerance = ROUGH_M if way[0] == way[-1] else 2 * PRECISE_M  # as the way was checked
            yield from self._take_route(self._way_out, ready, tolerance)
            yield from self._drive_along(way[::-1])
        yield from self.stow()

    def take_stance(self, stance: Stance, grasp: Grasp) -> Script[None]:
        yield from self._drive_along(stance)
        if self.robot.arm.direction is not None:  # the arm cannot make up for the base's error
            spot, base = (grasp.x, grasp.y), self.now.base_pose
            end = lined_up(spot, base, self.robot.arm)
            yield from self.advance(to_frame(base, (end.x, end.y))[0], _LINED_UP_M)
        self._left_behind += stance

    def _take_route(self, route: _Route, end: Pose3D, tolerance: float = ROUGH_M) -> Script[None]:
        start = self.now.base_pose
        if route.advance:
            yield from self.advance(route.advance)
        for pose in route.detour:
            yield from self.move_tool(pose, 2 * PRECISE_M)
        yield from self.move_tool(end, 2 * PRECISE_M if route.advance else tolerance)
        if route.advance:
            yield from self.advance(to_frame(self.now.base_pose, (start.x, start.y))[0], PRECISE_M)

    def _drive_along(self, way: Stance) -> Script[None]:
        for start, end in pairwise(way):
            if abs(wrap_angle(end.yaw - start.yaw)) > 1e-6:
                yield from self.turn_here(end.yaw)
            elif start != end:
                yield from self.advance(to_frame(self.now.base_pose, (end.x, end.y))[0])

    def move_over(
        self, candidates: Iterable[Approach], what: str, releases: bool = False
    ) -> Script[Grasp]:
        """Bring the hand to the start of the first approach that is free, and return its grasp.

        Raises SkillError, which names `what`.
        """
        approaches = yield from self.at_rest(lambda: [*islice(candidates, _MAX_APPROACHES)])
        if not approaches:
            raise SkillError(Code.INFEASIBLE, f"{what} is out of reach")
        self.phase = "reaching"
        yield from self.raise_tool()
        if self.robot.arm.travel_height:  # the plan starts from where the arm comes to rest
            yield from self.settle_at(self.tool_target or self.now.end_effector)
        (stance, grasp), way_in, self._way_out = approaches[0], _Route(), _Route()
        if start := (yield from self.arm_state()):
            try:
                (stance, grasp), way_in, self._way_out = yield from self.at_rest(
                    lambda: self._first_free(start, approaches, releases)
                )
            except NoWayError as error:
                reason = f"the arm has no way to {what}: {error}"
                raise SkillError(Code.INFEASIBLE, reason) from error
            if not releases:
                self.planner.load = self._load_at(grasp, stance[-1].yaw)
        yield from self.take_stance(stance, grasp)
        grasp = self.fitted(grasp, self.now.base_pose)
        if not releases:
            yield from self.open_gripper(self.robot.gripper.max_opening)
            self.opening = self.opening_for(grasp)
        entry = grasp.way_in(self.now.base_pose, self.robot, releases)[0]
        yield from self._take_route(way_in, entry, 2 * PRECISE_M)
        return grasp

    def grasp(self, grasps: Sequence[Grasp], level: float, what: str) -> Script[Grasp]:
        """Close the gripper at the first free one of an object's grasps, and return that.

        `level` is the height of the surface. Where a finger lands on a part that the camera did not
        show, the hand comes back and takes a grasp elsewhere, if there is one.
        """
        for descent in range(1, _MAX_DESCENTS + 1):
            grasp = yield from self._reach_for(grasps, level, what)
            pose, spot = grasp.tool_pose(self.now.base_pose), (grasp.x, grasp.y)
            grasps = [each for each in grasps if math.dist((each.x, each.y), spot) > _ELSEWHERE_M]
            if self.shape is None:
                yield from self.press_towards(pose)
                break
            yield from self.feel_towards(pose, self.is_blocked)
            bite = self._height_on_top(grasp) - self.now.end_effector.position[2]
            is_deep = self.tool_is_at(pose, 2 * PRECISE_M) or bite > _LEAST_BITE_M
            if is_deep or not grasps or descent == _MAX_DESCENTS:
                break
            yield from self.let_go(grasp)
        self.phase = "grasping"
        yield from self.close_gripper()
        return grasp

    def _reach_for(self, grasps: Sequence[Grasp], level: float, what: str) -> Script[Grasp]:
        """Bring the open hand near to the first free grasp, and return that."""
        kind = grasps[0].from_side

        def approaches() -> Iterator[Approach]:
            first = self._approaches_to([each for each in grasps if each.from_side == kind])
            others = self._approaches_to([each for each in grasps if each.from_side != kind])
            yield from (*first[: _FIRST_KIND_APPROACHES if others else None], *others)

        grasp = yield from self.move_over(approaches(), what)
        if grasp.from_side:
            near = grasp.way_in(self.now.base_pose, self.robot, loaded=False)[-2]
        elif self.shape is not None:
            above = min(self._height_on_top(grasp) + _HOVER_M, self.robot.arm.ready_position[2])
            near = grasp.tool_pose(self.now.base_pose, above)
        else:
            over_objects = level + self.robot.objects.max_height + 0.05
            above = min(max(over_objects, grasp.z + 0.08), self.robot.arm.ready_position[2])
            near = grasp.tool_pose(self.now.base_pose, above)
        yield from self.move_tool(near, 2 * PRECISE_M)
        return grasp

    def is_blocked(self) -> bool:
        return math.hypot(*self.now.wrist_force) > _BLOCKED_N

    def feel_towards(self, target: Pose3D, touching: Callable[[], bool]) -> Script[None]:
        """Move slowly and straight to a pose, and stay where the hand touches something."""
        yield from self.check_move(target)
        start, since = np.array(self.now.end_effector.position), self.now.time
        duration = max(math.dist(start, target.position) / _FEELING_SPEED, CONTROL_PERIOD_S)
        while not (touching() or self.tool_is_at(target, PRECISE_M)):
            if (elapsed := self.now.time - since) > duration + self.travel_time(target) + _LAG_S:
                break
            x, y, z = (start + min(elapsed / duration, 1.0) * (target.position - start)).tolist()
            self.tool_target = Pose3D((x, y, z), target.orientation)
            yield from self.tick()
        is_there = self.tool_is_at(target, PRECISE_M) and not touching()
        self.tool_target = target if is_there else self.now.end_effector

    def let_go(self, grasp: Grasp) -> Script[None]:
        """Open the fingers at a grasp, and bring a level hand out from around the object."""
        yield from self.open_gripper(self.opening_for(grasp))
        if grasp.from_side:
            yield from self.until(lambda: not self.now.gripper_holding, "the gripper to let go")
            behind = grasp.way_in(self.now.base_pose, self.robot, loaded=False)[-2]
            position = (*behind.position[:2], self.now.end_effector.position[2])
            yield from self.move_tool(replace(behind, position=position), 2 * PRECISE_M)

    def opening_for(self, grasp: Grasp) -> float:
        return min(grasp.width + 2 * grasp.clearance, self.robot.gripper.max_opening)

    def _height_on_top(self, grasp: Grasp) -> float:
        """Return the tool's height at which its fingertips are level with the top, at a grasp."""
        assert self.shape is not None
        apart = np.hypot(*(self.shape[:, :2] - (grasp.x, grasp.y)).T)
        near = apart < max(self.robot.gripper.max_opening / 2, apart.min() + PRECISE_M)
        return float(self.shape[near, 2].max() + self.robot.gripper.fingertip)

    def _approaches_to(self, grasps: Sequence[Grasp]) -> list[Approach]:
        """Pair stances with grasps, so that good ones of both come early."""
        if not grasps:
            return []
        arm, stances = (
            self.robot.arm,
            self.stances_to((grasps[0].x, grasps[0].y), grasps[0].from_side),
        )
        pairs = product(
            enumerate(islice(stances, _MAX_STANCES)),
            enumerate(with_half_turns(grasps) if arm.direction is None else grasps),
        )
        ranked = sorted(pairs, key=lambda pair: _GRASPS_PER_STANCE * pair[0][0] + pair[1][0])
        return [
            ((*stance[:-1], lined_up((grasp.x, grasp.y), stance[-1], arm)), fitted)
            for (_, stance), (_, grasp) in ranked
            if abs(wrap_angle((fitted := self.fitted(grasp, stance[-1])).yaw - grasp.yaw))
            < _SQUARE_ON
        ]

    def _load_at(self, grasp: Grasp, heading: float) -> Load:
        """Return what the hand will hold after a grasp, with the base at this heading."""
        if self.shape is None:
            return self.planner.load_size(self.now)
        base = Pose(x=0, y=0, yaw=heading)
        points = np.column_stack([to_frame(base, self.shape[:, :2]), self.shape[:, 2]])
        return measured_load(points, self.planner.level, grasp.tool_pose(base))

    def close_gripper(self) -> Script[None]:
        self.opening, since = 0.0, self.now.time

        def settled() -> bool:
            nonlocal since
            if not self.now.gripper_holding:
                since = self.now.time
            return self.now.time - since >= _GRIP_S or self.now.gripper_opening < PRECISE_M

        yield from self.until(settled, "the gripper to close")

    def _first_free(
        self, start: ArmState, approaches: Sequence[Approach], releases: bool
    ) -> tuple[Approach, _Route, _Route]:
        """Return an approach, and the hand's ways there and back. Raises NoWayError."""
        planner, robot = self.planner, self.robot
        errors: list[NoWayError] = []
        routed: Counter[Stance] = Counter()
        is_stowed = self.tool_is_at(ready_pose(robot), 2 * ROUGH_M)

        def in_and_out(state: ArmState, grasp: Grasp, load: Load | None) -> ArmState:
            state = replace(state, avoids_target=False)
            for pose in grasp.way_in(state.base, robot, releases)[1:]:
                state = planner.move(state, pose, 2 * PRECISE_M, _SPARE_M)
            state = replace(state, load=load)
            for pose in reversed(grasp.way_in(state.base, robot, not releases)[:-1]):
                state = planner.move(state, pose, ROUGH_M, _SPARE_M)
            return state

        def drive(state: ArmState, way: Stance) -> ArmState:
            for pose in way[1:]:
                state = planner.drive(state, pose, _BASE_SPARE_M)
            return state

        def route(state: ArmState, end: Pose3D, tolerance: float) -> tuple[_Route, ArmState]:
            try:
                detour, state = planner.route(state, end, tolerance, _SPARE_M)
            except NoWayError:
                base = state.base
                for advance in _ADVANCES_M if state.load else ():
                    if self.docking.is_free(base, aside := moved_forward(base, advance)):
                        with suppress(NoWayError):
                            moved = drive(state, (base, aside))
                            detour, moved = planner.route(moved, end, tolerance, _SPARE_M)
                            return _Route(detour, advance), drive(moved, (aside, base))
                raise
            return _Route(detour), state

        @cache
        def standing_at(stance: Stance) -> ArmState | NoWayError:
            try:
                return drive(start, stance)
            except NoWayError as error:
                return error

        def with_free_descent() -> Iterator[tuple[Approach, ArmState, Pose3D, Load | None]]:
            """Most approaches fail here, which is much cheaper than a search for a route."""
            for stance, grasp in approaches:
                if routed[stance] >= _ROUTES_PER_STANCE:
                    continue
                load = None if releases else self._load_at(grasp, stance[-1].yaw)
                entry = grasp.way_in(stance[-1], robot, releases)[0]
                try:
                    if load and self.shape is not None and is_stowed and not grasp.from_side:
                        planner.check_load(start, load)
                    if isinstance(standing := standing_at(stance), NoWayError):
                        raise standing
                    standing = replace(
                        standing,
                        opening=self.opening_for(grasp),
                        avoids_target=grasp.from_side,  # it may be taller than the hand travels
                    )
                    over = planner.arrive(standing, entry, 2 * PRECISE_M, _SPARE_M)
                    in_and_out(over, grasp, load)
                except NoWayError as error:
                    errors.append(error)
                else:
                    yield (stance, grasp), standing, entry, load

        for (stance, grasp), standing, entry, load in islice(with_free_descent(), _MAX_ROUTES):
            stow = ready_pose(robot, grasp.from_side and not releases)
            routed[stance] += 1
            try:
                way_in, state = route(standing, entry, 2 * PRECISE_M)
                way_out, state = route(in_and_out(state, grasp, load), stow, ROUGH_M)
                drive(state, stance[::-1])
            except NoWayError as error:
                errors.insert(0, error)
            else:
                return (stance, grasp), way_in, replace(way_out, detour=())  # found anew, later
        raise errors[0]
