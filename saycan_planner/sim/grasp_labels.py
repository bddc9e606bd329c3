"""True grasps of the objects in view: labels for training, never a learned model's input."""

import math

import numpy as np
from scipy.spatial.transform import Rotation

from saycan_planner.perception.depth import point_cloud
from saycan_planner.policies.pick.spaces import GraspLabel
from saycan_planner.robot.embodiment import shipped_embodiment
from saycan_planner.robot.geometry import Array, to_frame, to_map, wrapped
from saycan_planner.robot.profile import load_robot
from saycan_planner.robot.signals import Pose3D
from saycan_planner.sim.appearance import MAX_HEIGHT, look_of
from saycan_planner.sim.layout import place_under
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.skills.grasps import grasp_for, lowest_grasp

_FEWEST_PIXELS = 15
_BORDER_PIXELS = 2


def visible_grasps(world: MujocoWorld, skills: dict[str, str]) -> list[GraspLabel]:
    """Nearest to the shoulder first. `skills` has the text of each object's pick."""
    frame, now, camera = world.render_head(), world.observe(), shipped_embodiment().camera
    base, cloud = now.base_pose, point_cloud(frame)[0]
    cloud[:, :2] = to_map(base, cloud[:, :2])
    labels = []
    for name, poses in world.true_object_poses().items():
        for pose in poses:
            place = place_under(world.scene, pose.position)
            grasp = place and grasp_for(pose, look_of(name), lowest_grasp(place), (), base.yaw)
            if not grasp or _pixels_on(name, pose, cloud) < _FEWEST_PIXELS:
                continue
            point = (*to_frame(base, (grasp.x, grasp.y)).tolist(), float(grasp.z))
            in_view = abs(camera.pixels_of(point) - camera.centre) < camera.centre - _BORDER_PIXELS
            in_hand = math.dist(point, now.end_effector.position) < MAX_HEIGHT / 2
            if in_view.all() and not in_hand:
                yaw = wrapped(grasp.yaw - base.yaw, math.pi)
                labels.append(GraspLabel(skills[name], point[0], point[1], point[2], yaw))
    shoulder = load_robot().arm.shoulder[:2]
    return sorted(labels, key=lambda label: math.dist((label.x, label.y), shoulder))


def _pixels_on(name: str, pose: Pose3D, cloud: Array) -> int:
    near = cloud[abs(cloud[:, 0] - pose.position[0]) < MAX_HEIGHT / 2] - pose.position
    local = near @ Rotation.from_quat(pose.orientation).as_matrix()
    # Raised a little, which takes in the object's top and leaves out the surface under it.
    half = np.add(np.array(look_of(name).size) / 2, (0.004, 0.004, 0.0))
    return int((abs(local - (0.0, 0.0, 0.008)) < half).all(axis=1).sum())
