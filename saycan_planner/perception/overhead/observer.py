"""Reports what lies at each place of a tabletop scene, from one picture."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from saycan_planner.core.errors import SayCanError
from saycan_planner.core.evidence import CAMERA, Evidence
from saycan_planner.core.outcomes import PerceptionQuery, Sighting
from saycan_planner.core.scene import Scene
from saycan_planner.perception.observer import REUSE_S, is_unmoved
from saycan_planner.perception.overhead.detector import (
    Detection,
    find_bowls,
    find_tops,
    name_regions,
)
from saycan_planner.perception.overhead.view import CELL_M, OverheadView, overhead_view
from saycan_planner.perception.perceived import Perceived
from saycan_planner.perception.recognition.encoder import Encoder
from saycan_planner.robot.geometry import to_map
from saycan_planner.robot.signals import CameraFrame, RobotObservation
from saycan_planner.robot.surfaces import footprint_of, furniture_frame
from saycan_planner.robot.tabletop import bowls_of, place_of_spot, regions_of, workspace

_STACK_RATIO = 2.5  # of a top's height to a bowl's, from which something may lie under it


@dataclass
class TabletopObserver:
    """`take_frame` returns a new frame with depth. A bowl that is not found gets no sighting."""

    scene: Scene
    encoder: Encoder
    take_frame: Callable[[], CameraFrame]
    clock: Callable[[], float]
    _last: tuple[RobotObservation, float, Perceived] | None = None

    def perceive(self, now: RobotObservation, query: PerceptionQuery) -> Perceived:
        """Look for the scene's objects, whatever the query. Quick calls share one picture."""
        last = self._last
        if not (last and 0 <= self.clock() - last[1] < REUSE_S and is_unmoved(last[0], now)):
            perceived = self._look(now)
            self._last = last = now, self.clock(), perceived
        return last[2]

    def _look(self, now: RobotObservation) -> Perceived:
        scene, table = self.scene, self.scene.place(self.scene.robot.at)
        hand = to_map(now.base_pose, now.end_effector.position[:2])
        if now.gripper_holding or footprint_of(table).gap(hand) < 0:
            return Perceived(problem="the arm is in the way")
        frame = self.take_frame()
        try:
            view = overhead_view(frame, now.base_pose, table)
        except SayCanError as error:
            return Perceived(problem=str(error))
        found = name_regions(self.encoder, frame.rgb, view, [*find_bowls(view)], bowls_of(scene))
        bowls = {each.name: each.region.spot for each in found}
        tops, names = find_tops(view), [item.name for item in scene.objects]
        blocks = name_regions(self.encoder, frame.rgb, view, tops, names)
        stacks = (top for top in tops if top.top > _STACK_RATIO * workspace().bowl.height)
        unsure = {place_of_spot(scene, top.spot, bowls) for top in stacks}

        def sighting(place: str) -> Sighting:
            here = [b for b in blocks if place_of_spot(scene, b.region.spot, bowls) == place]
            evidence = (self._evidence(block, view) for block in here)
            return Sighting(
                place, (*(b.name for b in here),), place not in unsure, evidence=(*evidence,)
            )

        on_table, *elsewhere = map(sighting, (table.name, *bowls, *regions_of(scene)))
        no_points = (np.zeros((0, 3)),) * len(on_table.objects)
        return Perceived(on_table, no_points, view.level, elsewhere=(*elsewhere,))

    def _evidence(self, block: Detection, view: OverheadView) -> Evidence:
        region, frame = block.region, furniture_frame(self.scene.place(self.scene.robot.at))
        (x, y), side = (
            to_map(frame, region.spot).tolist(),
            CELL_M * float(region.cells.sum()) ** 0.5,
        )
        middle, size = (x, y, view.level + region.top - side / 2), (side, side, side)
        return Evidence(CAMERA, time.time(), block.score, position=middle, size=size)
