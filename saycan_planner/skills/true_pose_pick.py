"""The classical pick, guided by a simulator's TRUE object poses, which no real robot has."""

import math
from collections.abc import Callable, Sequence

from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import Place, Scene
from saycan_planner.robot.geometry import to_map
from saycan_planner.robot.signals import ObjectPoses, Pose3D
from saycan_planner.sim.appearance import look_of
from saycan_planner.sim.layout import place_under
from saycan_planner.skills.grasps import Grasp, grasp_for, lowest_grasp
from saycan_planner.skills.pick import ClassicalPick
from saycan_planner.skills.scripted import Script, SkillError

_IN_HAND_M = 0.08  # from the tool frame to the centre of a held object
_UNMOVED_M = 0.001


class TruePosePickController(ClassicalPick):
    """A demonstrator and a baseline. `true_poses` returns the newest true object poses."""

    def __init__(self, scene: Scene, name: str, true_poses: Callable[[], ObjectPoses]) -> None:
        super().__init__(scene, name)
        self._true_poses = true_poses

    @property
    def _namesakes(self) -> Sequence[Pose3D]:
        return self._true_poses().get(self.name, ())

    def locate(self, place: Place) -> Script[Grasp | None]:
        yield from ()  # it need not look
        here = [pose for pose in self._namesakes if place_under(self.scene, pose.position) == place]
        if not here:
            raise SkillError(Code.NOT_FOUND, f"no {self.name} is at the {place.name}")
        self._target = target = here[0]
        others = [pose for poses in self._true_poses().values() for pose in poses if pose != target]
        heading = self.now.base_pose.yaw
        return grasp_for(target, look_of(self.name), lowest_grasp(place), others, heading)

    def holds_it(self, after_grasp: bool) -> bool:
        tool = self.now.end_effector.position
        hand = (*to_map(self.now.base_pose, tool[:2]), tool[2])
        return any(math.dist(pose.position, hand) < _IN_HAND_M for pose in self._namesakes)

    def is_stuck(self) -> bool:
        moves = (math.dist(pose.position, self._target.position) for pose in self._namesakes)
        return min(moves, default=math.inf) < _UNMOVED_M
