"""The tabletop's one skill: pick up a block where CLIPort points, and set it down likewise."""

import math
from typing import TYPE_CHECKING

import cv2
import numpy as np
from numpy.typing import NDArray

from saycan_planner.core.errors import SayCanError
from saycan_planner.core.evidence import Evidence
from saycan_planner.core.outcomes import Code, PerceptionQuery
from saycan_planner.core.scene import Scene
from saycan_planner.core.state import UNKNOWN_LOAD
from saycan_planner.perception.overhead.view import OverheadView, overhead_view, spots_of
from saycan_planner.perception.perceived import Perceive, Perceived
from saycan_planner.perception.recognition.conversion import SIDE
from saycan_planner.perception.recognition.encoder import load_encoder
from saycan_planner.perception.recognition.vocabulary import prompt
from saycan_planner.robot.geometry import to_map
from saycan_planner.robot.load import round_load
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.signals import CameraFrame
from saycan_planner.robot.surfaces import furniture_frame
from saycan_planner.skills.grasps import Grasp, with_half_turns
from saycan_planner.skills.reaching import ReachingController
from saycan_planner.skills.scripted import PRECISE_M, Script, SkillError

if TYPE_CHECKING:
    from saycan_planner.policies.cliport.policy import Cell, CliportPolicy, PickAndPlace

TABLE = "table"  # the policy's name for the open table, whatever the scene calls it
BLOCK_M, FINGER_GAP_M = 0.035, 0.008  # the size that the policy has learnt, and the room beside it
_GRASP_DEPTH_M = 0.014  # of the tool point under a block's top
_DROP_M, _HOVER_M = 0.003, 0.045
_LOW_THINGS_M = 0.12  # which the policy keeps clear of, more closely than the planner could
_AGREEMENT_M = 0.02


def policy_inputs(view: OverheadView) -> tuple[NDArray[np.generic], ...]:
    """Return the overhead image, its heights, and SigLIP's features of it."""
    square = cv2.resize(view.colours, (SIDE, SIDE), interpolation=cv2.INTER_LINEAR)
    return view.colours, view.heights, load_encoder().embed_patches(np.asarray(square, np.uint8))


def name_embeddings(names: list[str]) -> NDArray[np.float32]:
    return load_encoder().embed_texts([*map(prompt, names)])


class PickPlaceController(ReachingController):
    """One attempt, with the base at rest. The detector checks the policy's aim and its result.

    A load that a stopped attempt has left in the hand is first set down on the open table.
    """

    def __init__(
        self,
        scene: Scene,
        robot: RobotProfile,
        name: str,
        place: str,
        policy: "CliportPolicy",
        perceive: Perceive,
    ) -> None:
        super().__init__(scene, robot)
        self._name, self._place, self._policy, self._perceive = name, place, policy, perceive
        self._table = scene.place(scene.robot.at)

    def script(self) -> Script[None]:
        self.work_place()
        is_load = self._name == UNKNOWN_LOAD.name
        for name in [self._name] * (not is_load) + [self._word_for(self._place)]:
            if not self._policy.config.knows(name):
                raise SkillError(Code.INFEASIBLE, f"the policy has not learnt '{name}'")
        if self.now.gripper_holding:
            self.carrying = True
            view, action = yield from self._plan(None, self._place if is_load else self._table.name)
            yield from self._set_down(view, action.place)
        if is_load:
            return
        at, seen = yield from self._find(Code.NOT_FOUND)
        if at == self._place:
            return
        view, action = yield from self._plan(self._name, self._place)
        yield from self._pick_up(view, action, seen)
        yield from self._set_down(view, action.place)
        at, _ = yield from self._find(Code.FAILED)
        if at != self._place:
            raise SkillError(Code.FAILED, f"the {self._name} has come to lie at the {at}")

    def _word_for(self, place: str) -> str:
        return TABLE if place == self._table.name else place

    def _find(self, if_missing: Code) -> Script[tuple[str, Evidence]]:
        self.phase = "looking"
        yield from self.stow()
        perceived: Perceived = yield from self.at_rest(lambda: self._perceive(PerceptionQuery()))
        if perceived.problem:
            raise SkillError(Code.FAILED, perceived.problem)
        if all(each.place != self._place for each in perceived.sightings):
            raise SkillError(Code.INFEASIBLE, f"the camera does not show the {self._place}")
        if not (found := perceived.whereabouts(self._name)):
            raise SkillError(if_missing, f"the camera does not show the {self._name}")
        return found

    def _plan(self, name: str | None, place: str) -> Script[tuple[OverheadView, "PickAndPlace"]]:
        yield from self.stow()
        frame: CameraFrame = yield from self.look()

        def plan() -> tuple[OverheadView, "PickAndPlace"]:
            try:
                view = overhead_view(frame, self.now.base_pose, self._table)
            except SayCanError as error:
                raise SkillError(Code.FAILED, str(error)) from error
            target, *item = name_embeddings([self._word_for(place), *filter(None, [name])])
            return view, self._policy.act(policy_inputs(view), next(iter(item), None), target)

        view, action = yield from self.at_rest(plan)
        if (yield from self.arm_state()):
            self.planner.allow_contact(lambda points: points[:, 2] < view.level + _LOW_THINGS_M)
            self.planner.load = round_load(BLOCK_M / 2, BLOCK_M - _GRASP_DEPTH_M, self.robot)
        return view, action

    def _pick_up(self, view: OverheadView, action: "PickAndPlace", seen: Evidence) -> Script[None]:
        assert action.pick and seen.position
        z = view.level + float(np.median(_around(view, action.pick, 1))) - _GRASP_DEPTH_M
        grasp = self._grasp_at(action.pick, z, action.yaw)
        if math.dist((grasp.x, grasp.y), seen.position[:2]) > _AGREEMENT_M:
            reason = f"the policy aims beside the {self._name}, as the detector sees it"
            raise SkillError(Code.FAILED, reason)
        yield from self._descend(grasp, f"the {self._name}", releases=False)
        self.phase = "grasping"
        yield from self.close_gripper()
        if not self.now.gripper_holding:
            yield from self.let_go(grasp)
            yield from self.come_back()
            raise SkillError(Code.FAILED, f"the grasp missed the {self._name}")
        self.carrying = True

    def _set_down(self, view: OverheadView, cell: "Cell") -> Script[None]:
        support = max(float(np.median(_around(view, cell, 2))), 0.0)
        spot = self._grasp_at(cell, view.level + support + BLOCK_M - _GRASP_DEPTH_M + _DROP_M, 0.0)
        yield from self._descend(spot, f"the {self._place}", releases=True)
        self.phase, self.carrying = "releasing", False
        yield from self.let_go(spot)
        self.phase = "stowing the arm"
        yield from self.come_back()

    def _descend(self, grasp: Grasp, what: str, releases: bool) -> Script[None]:
        stance = (self.now.base_pose,)
        approaches = ((stance, each) for each in with_half_turns([grasp]))
        grasp = yield from self.move_over(approaches, what, releases)
        yield from self.move_tool(grasp.tool_pose(stance[0], grasp.z + _HOVER_M), PRECISE_M)
        yield from self.feel_towards(grasp.tool_pose(stance[0]), self.is_blocked)

    def _grasp_at(self, cell: "Cell", z: float, yaw: float) -> Grasp:
        frame = furniture_frame(self._table)
        x, y = to_map(frame, spots_of(cell))
        return Grasp(x, y, z, frame.yaw + yaw, BLOCK_M, clearance=FINGER_GAP_M)


def _around(view: OverheadView, cell: "Cell", reach: int) -> NDArray[np.float64]:
    rows, columns = (slice(max(index - reach, 0), index + reach + 1) for index in cell)
    return view.heights[rows, columns]
