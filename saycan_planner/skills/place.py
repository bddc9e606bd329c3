"""Put the held object down: find free space by depth, then lower it until contact."""

from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import Place
from saycan_planner.perception.depth import surface_view
from saycan_planner.perception.free_space import find_free_spots
from saycan_planner.robot.geometry import Array, pointing_down, to_frame, to_map
from saycan_planner.robot.signals import HEAD_CAMERA
from saycan_planner.robot.surfaces import furniture_frame, furniture_of, pose_of
from saycan_planner.skills.scripted import PRECISE_M, Script, ScriptedController, SkillError

_DESCENT_SPEED = 0.1
_CONTACT_N = 2.0  # upwards; a hanging load pulls down
_RELEASE_M = 0.03
_DROP_HEIGHT_M = 0.003  # without a force sensor, stop this far above the surface


class PlaceController(ScriptedController):
    """One put-down at the place where the base stands, in a staged scene.

    Needs `wrist_force` or `hang`, and the head camera's frame with depth (a few a second do). It
    reads no true poses and remembers nothing between runs.
    """

    def script(self) -> Script[None]:
        place = self.work_place()
        self.carrying = True
        yield from self.until(lambda: self.now.gripper_holding, "the gripper to hold something")
        self.phase = "looking for room"
        yield from self.take_position(place)
        spot, heading, lowest = self._choose_spot((yield from self._find_spots(place)), place)
        self.phase = "reaching"
        yield from self.turn_to(heading)
        x, y = to_frame(self.now.base_pose, spot)
        yield from self.move_tool(pointing_down(x, y, self.robot.arm.stow_position[2]), 0.015)
        self.phase = "lowering"
        yield from self._lower(x, y, lowest)
        self.phase = "releasing"
        self.carrying = False
        yield from self.open_gripper(self.now.gripper_opening + _RELEASE_M)
        self.phase = "stowing the arm"
        yield from self.stow()
        yield from self.turn_to(pose_of(place).yaw)

    def _find_spots(self, place: Place) -> Script[Array]:
        frame = yield from self.fresh_frame(HEAD_CAMERA, with_depth=True)
        view = surface_view(frame, self.now.base_pose, place)
        return find_free_spots(view, place, self.robot.objects)

    def _choose_spot(self, spots: Array, place: Place) -> tuple[Array, float, float]:
        """Return a spot, the heading from which the arm reaches it, and the surface's height."""
        surface = furniture_of(place).surface
        for spot in spots:
            if (heading := self.heading_to_reach(spot)) is not None:
                return spot, heading, surface.height
        if not surface.walled:
            raise SkillError(Code.INFEASIBLE, f"no room is left at the {place.name}")
        middle = to_map(furniture_frame(place), surface.cells().mean(axis=0))
        pile_height = surface.height + self.robot.objects.max_height / 2
        return middle, self.now.base_pose.yaw, pile_height

    def _lower(self, x: float, y: float, surface: float) -> Script[None]:
        def touching() -> bool:
            return self.now.wrist_force[2] > _CONTACT_N

        top, bottom = surface + self.robot.max_hang, surface + self.robot.gripper.fingertip
        if self.now.hang is not None:
            bottom = max(bottom, surface + self.now.hang) + _DROP_HEIGHT_M
            top = max(top, bottom)
        self.tool_target = above = pointing_down(x, y, top)
        yield from self.until(
            lambda: touching() or self.tool_is_at(above, 0.01), "the arm to arrive"
        )
        since = self.now.time

        def descend() -> bool:
            z = max(bottom, top - _DESCENT_SPEED * (self.now.time - since))
            self.tool_target = pointing_down(x, y, z)
            return touching() or self.now.end_effector.position[2] < bottom + PRECISE_M

        yield from self.until(descend, "the object to touch down")
        self.tool_target = pointing_down(x, y, self.now.end_effector.position[2])
