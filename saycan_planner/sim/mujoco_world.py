"""A room with the robot in it, in MuJoCo."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import astuple, replace
from typing import Any

import mujoco
import numpy as np
from numpy.typing import NDArray

from saycan_planner.core.scene import Pose, Scene
from saycan_planner.robot.geometry import (
    Array,
    as_matrix,
    as_pose,
    mujoco_quaternion,
    on_floor,
    to_map,
    transform,
    yaw_quaternion,
)
from saycan_planner.robot.layout import room_bounds, stage_scene
from saycan_planner.robot.profile import RobotProfile, simulated_robot
from saycan_planner.robot.signals import (
    CONTROL_PERIOD_S,
    HEAD_CAMERA,
    Action,
    BaseTwist,
    CameraFrame,
    Pose3D,
    RobotObservation,
    TrueObject,
)
from saycan_planner.robot.surfaces import height_over_surface, pose_of
from saycan_planner.robot.tabletop import table_of
from saycan_planner.robot.urdf import links_moved_by, read_joints, urdf_of
from saycan_planner.sim.cameras import Cameras
from saycan_planner.sim.depth_noise import STILL_BINNING, DepthNoise
from saycan_planner.sim.drawers.slides import start_slides, true_openings
from saycan_planner.sim.drives import Drive, PlanarDrive, WheeledDrive
from saycan_planner.sim.ground_truth import true_locations
from saycan_planner.sim.hardware import load_hardware
from saycan_planner.sim.mujoco_model import TIMESTEP_S, build_model, object_body
from saycan_planner.sim.objects.bodies import RigidBody, body_of, objects_with_held
from saycan_planner.sim.objects.tabletop import bowl_parts, lay_out, object_poses
from saycan_planner.sim.primitives import Primitive
from saycan_planner.sim.robot_model import camera_mount, flange_target, from_mujoco, stowed_servo
from saycan_planner.sim.robot_variants import RobotVariant
from saycan_planner.sim.scatter import scatter_objects

SERVO_PERIOD_S = 0.025
_ORIGIN = Pose3D((0.0, 0.0, 0.0))
_SETTLING_S = 0.3
_STALL_GAP_M = 0.006  # the fingers stay this far short of their command
_STALL_TRAVEL_M = 0.003  # and close by less than this
_STALL_PERIODS = 4  # within so many servo periods


class MujocoWorld:
    """The simulation of one scene. Not thread-safe; all rendering must be on one thread."""

    def __init__(
        self,
        scene: Scene,
        seed: int = 0,
        start: Pose | None = None,
        variant: RobotVariant | None = None,
        obstacles: Sequence[Primitive] = (),
        robot: RobotProfile | None = None,
        placed: Sequence[tuple[RigidBody, Pose3D]] = (),
    ) -> None:
        """Stage the scene, and scatter its objects by `seed`. Raises InputError.

        `start` overrides the base's pose in the map, and `variant` selects a variant of the robot.
        `obstacles` are fixed shapes in the map, which the scene does not know. `robot` is a
        rehearsed profile, in place of the shipped robot. `placed` gives each of the scene's
        objects a body and a map pose, in place of its own and a random one.
        """
        self.scene = stage_scene(scene)
        self._start = start or pose_of(self.scene.place(scene.robot.at))
        self.robot = robot = robot or simulated_robot()
        self._is_shipped = robot == simulated_robot()
        items = objects_with_held(scene)
        self._names, self._bodies = [item.name for item in items], [*map(body_of, items)]
        self._bodies[: len(placed)] = [body for body, _ in placed]
        self.bowls: dict[str, Array] = {}  # their true centres on a tabletop
        if table := table_of(self.scene):
            layout = lay_out(self.scene, seed)
            self.bowls, poses = layout.bowls, object_poses(self.scene, table, layout)
            obstacles = [*obstacles, *bowl_parts(table, layout)]
        else:
            poses = [pose for _, pose in placed] or scatter_objects(self.scene, seed)
        if scene.robot.holding:
            poses.append(self._pose_in_hand(self._bodies[-1]))
        self._urdf = urdf = variant.urdf() if variant else urdf_of(robot)
        self._drive: Drive = WheeledDrive() if self._is_shipped else PlanarDrive()
        objects = [*zip(self._bodies, poses, strict=True)]
        self.model = build_model(self.scene, objects, robot, urdf, self._drive, obstacles)
        assert robot.camera.optics
        self.image_size = (variant and variant.image_size) or robot.camera.optics.image_size
        if variant and variant.vertical_fov:
            self.model.camera(HEAD_CAMERA).fovy = math.degrees(variant.vertical_fov)
        self.data = mujoco.MjData(self.model)
        self._objects = [self.data.body(object_body(index)) for index in range(len(poses))]
        self._joints = joints = read_joints(urdf)
        named = (*robot.arm.joints, *robot.gripper.joints, *robot.head_joints)
        self._joint_names = (*dict.fromkeys([*named, *(n for n in joints if joints[n].moves)]),)
        self._qpos_indices = np.array([self.model.joint(n).qposadr[0] for n in self._joint_names])
        self._motors, self._base_motors = (
            np.array([self.model.actuator(name).id for name in names])
            for names in (named, self._drive.motors)
        )
        arm, hand = len(robot.arm.joints), len(robot.arm.joints) + len(robot.gripper.joints)
        self._arm, self._fingers = slice(0, arm), slice(arm, hand)
        self._head = slice(hand, len(named))
        fingers = links_moved_by(joints, robot.gripper.joints)
        self._finger_bodies = np.array(sorted(self.model.body(link).id for link in fingers))
        self._servo = stowed_servo(robot, urdf)
        self._flange_target = flange_target(robot, urdf, self._servo.root)
        self._tool = as_pose(transform(robot.arm.tool_offset, robot.arm.tool_rotation))
        self._gaze, self._hang = robot.head.at_rest if robot.head else {}, robot.max_hang
        self._twist, self._wanted_twist = np.zeros(2), np.zeros(2)
        self._halted = False
        self._wanted_opening = 0.0 if scene.robot.holding else robot.gripper.max_opening
        self._recent_grip: deque[tuple[float, float]] = deque(maxlen=_STALL_PERIODS)
        self._cameras: Cameras | None = None
        self._head_noise, self._still_noise = DepthNoise(seed, "head"), DepthNoise(seed, "still")
        start_slides(self.scene, self.model, self.data, seed)
        self._put_robot_at_start()

    @property
    def time(self) -> float:
        """The simulation time in seconds."""
        return float(self.data.time)

    def apply(self, action: Action) -> None:
        """Set commands, which last until replaced. Raises ValueError for a malformed action."""
        _require_finite(action)
        targets = action.joints or {}
        if arm := {name: at for name, at in targets.items() if name not in self._gaze}:
            self._servo.move_joints(arm)
        self._gaze |= {name: at for name, at in targets.items() if name in self._gaze}
        if action.end_effector is not None:
            self._servo.move_tool(self._flange_target(action.end_effector))
        if action.base is not None:
            limits = np.array([self.robot.base.max_speed, self.robot.base.max_turn_rate])
            self._wanted_twist = np.clip(astuple(action.base), -limits, limits)
            self._halted &= not self._wanted_twist.any()
        if action.gripper is not None:
            self._wanted_opening = min(max(action.gripper, 0.0), self.robot.gripper.max_opening)

    def halt(self) -> None:
        """Stop the base, the arm and the head. The gripper keeps its grasp."""
        self._wanted_twist, self._halted = np.zeros(2), True
        self._servo.hold(self._servo.setpoints)
        self._gaze = dict(zip(self._gaze, self.data.ctrl[self._motors[self._head]], strict=True))

    def step(self, seconds: float = CONTROL_PERIOD_S) -> None:
        """Advance the physics by `seconds`, rounded to one or more SERVO_PERIOD_S."""
        for _ in range(max(1, round(seconds / SERVO_PERIOD_S))):
            self.data.ctrl[self._motors[self._arm]] = self._servo.advance(SERVO_PERIOD_S)
            fingers = self.robot.gripper.position_for(self._wanted_opening)
            self.data.ctrl[self._motors[self._fingers]] = fingers
            self.data.ctrl[self._base_motors] = self._base_speeds()
            self._turn_head()
            self._integrate(round(SERVO_PERIOD_S / TIMESTEP_S))
            self._recent_grip.append((self._opening(), self._wanted_opening))

    def observe(self, cameras: bool = False) -> RobotObservation:
        """Return the sensor readings. The head camera is rendered only with `cameras`."""
        to_base = self.data.body(self.robot.base.frame).xmat.reshape(3, 3).T
        base, (velocity, turn_rate) = self._base_pose(), self._drive.velocity(self.data)
        tool, is_holding = self._in_base(self.robot.arm.tool_frame, self._tool), self._is_stalled()
        if not (is_holding or self._is_shipped):  # as `robot_driver` does without a force sensor
            self._hang = height_over_surface(self.scene, base, tool.position) or self.robot.max_hang
        return RobotObservation(
            time=self.time,
            base_pose=base,
            base_twist=BaseTwist(float(to_base[0] @ velocity), turn_rate),
            joint_names=self._joint_names,
            joint_positions=tuple(self.data.qpos[self._qpos_indices].tolist()),
            end_effector=tool,
            gripper_opening=self._opening(),
            gripper_holding=is_holding,
            wrist_force=tuple((to_base @ self._wrist_force()).tolist()),
            hang=None if self._is_shipped else self._hang,
            cameras={HEAD_CAMERA: self.render_head()} if cameras else {},
            description=self._urdf,
        )

    def render_head(self, size: tuple[int, int] | None = None) -> CameraFrame:
        """Render colour and noisy depth at `size` (width, height). Holes in the depth are 0.

        Raises SayCanError if OpenGL is not available.
        """
        return self._measure(size or self.image_size, self._head_noise)

    def render_still(self) -> CameraFrame:
        """Render as `render_head` does, at the still camera's high resolution, if it has one."""
        if not self._is_shipped:
            return self.render_head()
        return self._measure(load_hardware().still_image_size, self._still_noise, STILL_BINNING)

    def render_overview(self, size: tuple[int, int] = (640, 400)) -> NDArray[np.uint8]:
        """Render the whole room in RGB at `size` (width, height)."""
        return self._open_cameras().overview(*room_bounds(self.scene), *size)

    def true_objects(self) -> list[TrueObject]:
        """Return all objects' ground truth, stuck ones last. For demonstrators and judges."""
        named = zip(self._names, self._objects, self._bodies, strict=True)
        ordered = sorted(named, key=lambda each: not self.model.body_dofnum[each[1].id])
        return [
            TrueObject(name, from_mujoco(body.xpos, body.xquat), rigid.shape, rigid.size)
            for name, body, rigid in ordered
        ]

    def true_pose(self, name: str) -> Pose3D:
        """Return the map pose of the first object with this name."""
        return next(item.pose for item in self.true_objects() if item.name == name)

    def truth(self) -> dict[str, Any]:
        """Return the objects' true places, as `final` and `holding` of a result line."""
        pairs = self.model.geom_bodyid[self.data.contact.geom]
        tool = self._in_base(self.robot.arm.tool_frame, self._tool)
        in_map = as_matrix(on_floor(self._base_pose())) @ as_matrix(tool)
        sides = (self.data.xipos[self._finger_bodies] - in_map[:3, 3]) @ in_map[:3, 1] > 0
        left, right = (
            set(pairs[np.isin(pairs, self._finger_bodies[side]).any(axis=1)].flat)
            for side in (sides, ~sides)
        )
        held = next((n for n, body in enumerate(self._objects) if body.id in left & right), None)
        positions, openings = [tuple(o.xpos) for o in self._objects], self.true_openings()
        return true_locations(self.scene, self._names, positions, held, openings, self.bowls)

    def true_openings(self) -> dict[str, float]:
        """Return how many metres each drawer is open, by its place's name."""
        return true_openings(self.scene, self.data)

    def positions(self) -> list[float]:
        """Return what `restore` needs: all joint positions, and the gripper's command."""
        return [*self.data.qpos.tolist(), self._wanted_opening]

    def restore(self, positions: Sequence[float]) -> None:
        """Put the robot and the objects, at rest, where they were in a world of this scene."""
        self.data.qpos[:], self._wanted_opening = positions[:-1], positions[-1]
        self.data.qvel[:] = 0.0
        self._servo.hold(self.data.qpos[self._qpos_indices[self._arm]])
        self.data.act[self.model.actuator_actadr[self._motors[self._arm]]] = self._servo.setpoints
        self.step(_SETTLING_S)

    def close(self) -> None:
        """Free the renderer. Call it on the thread that rendered."""
        if self._cameras:
            self._cameras.close()
            self._cameras = None

    def _integrate(self, steps: int) -> None:
        mujoco.mj_step(self.model, self.data, steps)

    def _open_cameras(self) -> Cameras:
        self._cameras = self._cameras or Cameras(self.model, self.data)
        return self._cameras

    def _measure(self, size: tuple[int, int], noise: DepthNoise, binning: int = 1) -> CameraFrame:
        assert self.robot.camera.optics
        frame = self._open_cameras().head(*size, self._camera_mount(self.robot.camera.optics.frame))
        assert frame.intrinsics and frame.depth is not None
        return replace(frame, depth=noise.measure(frame.depth, frame.intrinsics.fx, binning))

    def _camera_mount(self, frame: str) -> Pose3D:
        return camera_mount() if self._is_shipped else self._in_base(frame)

    def _in_base(self, link: str, offset: Pose3D = _ORIGIN) -> Pose3D:
        base, body = self.data.body(self.robot.base.frame), self.data.body(link)
        turn = np.empty(4)
        in_map = body.xpos + body.xmat.reshape(3, 3) @ offset.position
        position = (in_map - base.xpos) @ base.xmat.reshape(3, 3)
        mujoco.mju_mulQuat(turn, base.xquat * (1, -1, -1, -1), body.xquat)
        mujoco.mju_mulQuat(turn, turn.copy(), mujoco_quaternion(offset))
        return from_mujoco(position, turn)

    def _base_pose(self) -> Pose:
        base = self.data.body(self.robot.base.frame)
        return Pose(x=base.xpos[0], y=base.xpos[1], yaw=math.atan2(base.xmat[3], base.xmat[0]))

    def _wrist_force(self) -> Array:
        """Return the force on the hand in the map. A profile has no force sensor."""
        if not self._is_shipped:
            return np.zeros(3)
        mujoco.mj_rnePostConstraint(self.model, self.data)
        hand = [*self._finger_bodies, self.model.body_parentid[self._finger_bodies[0]]]
        return np.asarray(self.data.cfrc_ext[hand, 3:].sum(axis=0))

    def _turn_head(self) -> None:
        for motor, (name, wanted) in zip(self._motors[self._head], self._gaze.items(), strict=True):
            limit = (self._joints[name].limit.get("velocity") or 1.0) * SERVO_PERIOD_S
            self.data.ctrl[motor] += np.clip(wanted - self.data.ctrl[motor], -limit, limit)

    def _pose_in_hand(self, held: RigidBody) -> Pose3D:
        start, stow = self._start, self.robot.arm.stow_position
        x, y = to_map(start, stow[:2])
        height = held.size[2]
        above_bottom = max(height - self.robot.gripper.grasp_depth, self.robot.gripper.fingertip)
        return Pose3D(
            (x, y, stow[2] - above_bottom + height / 2),
            yaw_quaternion(start.yaw + self.robot.arm.stow_yaw),
        )

    def _put_robot_at_start(self) -> None:
        self._drive.put_at(self.data, self._start)
        self.data.qpos[self._qpos_indices[self._arm]] = self._servo.setpoints
        smoothed = self.model.actuator_actadr[self._motors[self._arm]]
        self.data.act[smoothed] = self._servo.setpoints
        opening = self._bodies[-1].size[1] if self.scene.robot.holding else self._wanted_opening
        self.data.qpos[self._qpos_indices[self._fingers]] = self.robot.gripper.position_for(opening)
        for name, joint in self._joints.items():
            if joint.moves and joint.mimic and name not in self.robot.arm.joints:
                leader, factor, offset = joint.mimic
                self.data.joint(name).qpos = factor * self.data.joint(leader).qpos + offset
        self.step(_SETTLING_S)
        self.data.time = 0.0

    def _base_speeds(self) -> Array:
        base = load_hardware()
        change = np.array(base.braking if self._halted else base.acceleration) * SERVO_PERIOD_S
        self._twist += np.clip(self._wanted_twist - self._twist, -change, change)
        return self._drive.motor_speeds(self._twist, self._base_pose().yaw)

    def _opening(self) -> float:
        positions = self.data.qpos[self._qpos_indices[self._fingers]]
        return self.robot.gripper.opening_at(float(positions.mean()))

    def _is_stalled(self) -> bool:
        """Detect a grasp over several periods, since the fingers vibrate on a moving load."""
        pressing = all(opening > wanted + _STALL_GAP_M for opening, wanted in self._recent_grip)
        return pressing and self._recent_grip[0][0] - self._opening() < _STALL_TRAVEL_M


def _require_finite(action: Action) -> None:
    numbers = [action.gripper or 0.0, *(action.joints or {}).values()]
    if action.base:
        numbers += [action.base.linear, action.base.angular]
    if pose := action.end_effector:
        numbers += [*pose.position, *pose.orientation]
        if math.hypot(*pose.orientation) < 1e-6:
            raise ValueError("the end-effector target's orientation is all zeros")
    if not all(map(math.isfinite, numbers)):
        raise ValueError("an action holds a number that is not finite")
