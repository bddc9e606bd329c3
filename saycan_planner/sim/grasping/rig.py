"""A gripper without an arm over a table, which tries a grasp in milliseconds. No OpenGL."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import mujoco
import numpy as np

from saycan_planner.robot.geometry import Array, mujoco_quaternion
from saycan_planner.robot.profile import Gripper
from saycan_planner.sim.depth_noise import DepthNoise
from saycan_planner.sim.grasping.clutter import Placed
from saycan_planner.sim.mujoco_model import (
    TIMESTEP_S,
    add_object_geoms,
    set_contact_options,
    set_pad_contact,
)

_FINGER_M, _PALM_M = np.array([0.024, 0.01, 0.092]), np.array([0.044, 0.12, 0.04])
_FINGER_SPEED, _FINGER_STIFFNESS = 0.12, 3000.0
_NEIGHBOUR_GAP_M, _OWN_GAP_M = 0.012, 0.001  # the arm's planner keeps the first
_SENSED_M = 0.0065  # fingers that close further are taken to be empty
_MAX_PUSH_M, _MAX_TILT_RAD, _MAX_SAG_M = 0.02, 0.6, 0.05  # a bowl tilts, held by its rim
# Seconds, and where the hand heads for: up, and then to and fro, as on the way to its stow pose.
_CARRY = ((0.2, (0.0, 0.0, 0.1)), (0.12, (0.035, 0.035, 0.1)), (0.2, (0.0, 0.0, 0.1)))
_RANGE_M, _ELEVATION_RAD, _PIXEL_M = (0.55, 1.2), (0.6, 1.35), (0.002, 0.0036)
_VIEW_M, _CALIBRATION_M, _LOWEST_M = 0.2, 0.002, (0.002, 0.007)


class GraspRig:
    """The surface is at height 0. The first object is the target; the others stand still."""

    def __init__(self, placed: Sequence[Placed], gripper: Gripper) -> None:
        self._placed, self._gripper = placed, gripper
        spec = mujoco.MjSpec()
        set_contact_options(spec)
        spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=(1, 1, 1))
        for index, each in enumerate(placed):
            pose = each.on(0.0)
            body = spec.worldbody.add_body(pos=pose.position, quat=mujoco_quaternion(pose))
            body.name = str(index)
            add_object_geoms(spec, body, replace(each.body, meshes=(), parts=()))
        spec.body("0").add_freejoint()
        self._add_hand(spec)
        self._model = model = spec.compile()
        self._data = mujoco.MjData(model)
        self._target, self._hand = self._data.body("0"), model.body("hand")
        self._hand_geoms = np.flatnonzero(model.geom_bodyid >= self._hand.id)
        self._object_geoms = np.arange(1, self._hand_geoms[0])
        self._hand.pos = (0.0, 0.0, 2.0)
        mujoco.mj_step(model, self._data, 40)
        self._rest = self._data.qpos[:7].copy()
        self.is_at_rest = bool(np.abs(self._data.qvel[:3]).max() < 0.01)

    def observe(self, random: np.random.Generator) -> tuple[list[Array], Array]:
        """Return each object's points, as a noisy camera measures them, and its random position."""
        self._reset((0.0, 0.0, 2.0, 0.0, 0.0))
        distance, pixel = random.uniform(*_RANGE_M), random.uniform(*_PIXEL_M)
        azimuth, elevation = random.uniform(0, math.tau), random.uniform(*_ELEVATION_RAD)
        right = np.array([math.sin(azimuth), -math.cos(azimuth), 0.0])
        forward = np.array([-right[1], right[0], -math.tan(elevation)]) * math.cos(elevation)
        axes = np.array([right, np.cross(forward, right), forward])
        eye, half = self._target.xpos - distance * forward, round(_VIEW_M / pixel)
        offsets = np.arange(-half, half + 1) * pixel / distance
        rays = np.stack([*np.meshgrid(offsets, offsets), np.ones((len(offsets),) * 2)], -1) @ axes
        depth, owner = -eye[2] / np.minimum(rays[..., 2], -0.01), np.zeros(rays.shape[:2], int)
        covered = np.zeros(rays.shape[:2], np.uint8)  # only these rays can meet an object
        for each in self._placed:
            box = [np.insert(each.outline(0.004), 2, z, axis=1) for z in (0, each.body.size[2])]
            seen = (np.vstack(box) - eye) @ axes.T
            corners = (seen[:, :2] / seen[:, 2:] * distance / pixel + half).astype(np.int32)
            cv2.fillConvexPoly(covered, cv2.convexHull(corners), 1)
        cast = rays[covered > 0]
        geoms, ranges = np.zeros(len(cast), np.int32), np.zeros(len(cast))
        mujoco.mj_multiRay(
            self._model,
            self._data,
            eye,
            cast.ravel(),
            None,
            True,
            -1,
            geoms,
            ranges,
            None,
            len(cast),
            10,
        )
        depth[covered > 0], owner[covered > 0] = ranges, self._model.geom_bodyid[geoms.clip(0)]
        noise = DepthNoise(int(random.integers(2**62)), "rig")
        depth = noise.measure(depth.astype(np.float32), distance / pixel)
        points = eye + rays * depth[..., None]
        owner[(depth <= 0) | (points[..., 2] < random.uniform(*_LOWEST_M))] = 0
        points[..., :2] += random.normal(0, _CALIBRATION_M, 2)
        return [points[owner == 1 + index] for index in range(len(self._placed))], eye

    def holds(self, grasp: Sequence[float]) -> bool:
        """Try x, y, the fingertips' height, yaw and opening. The hand must come down untouched."""
        model, data = self._model, self._data
        self._reset(grasp)
        if self._is_blocked():
            return False
        start, upright = self._target.xipos.copy(), self._target.xmat[6:].copy()
        opening = math.inf
        while opening - (opening := data.qpos[-2:].sum()) > 0.002:
            mujoco.mj_step(model, data, 8)
        if opening < _SENSED_M or math.dist(self._target.xipos, start) > _MAX_PUSH_M:
            return False
        for seconds, offset in _CARRY:
            data.ctrl[:3] = offset
            mujoco.mj_step(model, data, round(seconds / TIMESTEP_S))
            if self._target.xipos[2] - start[2] < data.qpos[9] - _MAX_SAG_M:
                return False
        is_level = self._target.xmat[6:] @ upright > math.cos(_MAX_TILT_RAD)
        return bool(is_level and data.qpos[-2:].sum() > _SENSED_M)

    def _reset(self, grasp: Sequence[float]) -> None:
        *self._hand.pos[:], yaw, opening = grasp
        self._hand.quat = (math.cos(yaw / 2), 0.0, 0.0, math.sin(yaw / 2))
        mujoco.mj_resetData(self._model, self._data)
        self._data.qpos[:7], self._data.qpos[-2:] = self._rest, opening / 2
        mujoco.mj_kinematics(self._model, self._data)

    def _is_blocked(self) -> bool:
        model, data = self._model, self._data
        for other in self._object_geoms:
            gap = _OWN_GAP_M if model.geom_bodyid[other] == self._target.id else _NEIGHBOUR_GAP_M
            for own in self._hand_geoms:
                if mujoco.mj_geomDistance(model, data, own, other, 2 * gap, None) < gap:
                    return True
        return False

    def _add_hand(self, spec: mujoco.MjSpec) -> None:
        """Its origin lies between the fingertips."""
        gripper, slide = self._gripper, mujoco.mjtJoint.mjJNT_SLIDE

        def add_box(body: mujoco.MjsBody, size: Array, y: float, bottom: float) -> mujoco.MjsGeom:
            box, at = mujoco.mjtGeom.mjGEOM_BOX, (0.0, y, bottom + size[2] / 2)
            return body.add_geom(type=box, size=size / 2, pos=at, contype=2, conaffinity=1)

        def add_motor(joint: str) -> mujoco.MjsActuator:
            return spec.add_actuator(target=joint, trntype=mujoco.mjtTrn.mjTRN_JOINT)

        hand = spec.worldbody.add_body(name="hand", gravcomp=1.0)
        add_box(hand, _PALM_M, 0.0, _FINGER_M[2])
        for name, axis in zip("xyz", np.eye(3), strict=True):
            hand.add_joint(name=name, type=slide, axis=axis, armature=10.0)
            add_motor(name).set_to_position(kp=9000.0, kv=600.0, timeconst=0.04)
        for name, side in (("left", 1), ("right", -1)):
            finger, force = hand.add_body(gravcomp=1.0), gripper.max_effort
            joint = finger.add_joint(name=name, type=slide, axis=(0, side, 0), armature=1.0)
            joint.damping[0] = force / _FINGER_SPEED
            set_pad_contact(add_box(finger, _FINGER_M, side * _FINGER_M[1] / 2, 0.0))
            motor = add_motor(name)
            motor.set_to_position(kp=_FINGER_STIFFNESS)
            motor.forcerange = (-force, force)
        coupling = spec.add_equality(type=mujoco.mjtEq.mjEQ_JOINT, name1="left", name2="right")
        coupling.data[:5], coupling.solref = (0, 1, 0, 0, 0), (2 * TIMESTEP_S, 1.0)
