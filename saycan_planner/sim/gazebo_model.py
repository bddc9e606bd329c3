"""Write the Gazebo world of a scene. The files contain no name from the scene."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import write_atomically
from saycan_planner.core.scene import Pose, Scene
from saycan_planner.core.templates import template_environment
from saycan_planner.robot.drawers import drawer_of
from saycan_planner.robot.layout import room_bounds
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.signals import Pose3D
from saycan_planner.robot.surfaces import furniture_frame, pose_of
from saycan_planner.robot.tabletop import table_of
from saycan_planner.robot.urdf import arm_chain, read_joints
from saycan_planner.sim.furniture import furniture_parts, room_appearance, wall_parts
from saycan_planner.sim.hardware import load_hardware, simulated_optics
from saycan_planner.sim.objects.bodies import RigidBody, body_of
from saycan_planner.sim.objects.mesh_files import write_hull, write_textured
from saycan_planner.sim.primitives import Primitive, rgb
from saycan_planner.sim.robot_model import simulated_urdf, stowed_servo

ROBOT_MODEL = "robot"
STATE_RATE_HZ, CAMERA_RATE_HZ = 25, 4
_GAMMA = 2.2  # Gazebo takes colours as linear light
# Per unit of a joint's effort limit. Damping is the joint's own, which the solver keeps stable.
_ARM_STIFFNESS, _ARM_DAMPING = 8.0, 0.3
_FINGER_STIFFNESS, _FINGER_DAMPING = 30.0, 3.0


class _Motor(NamedTuple):
    joint: str
    start: float
    stiffness: float
    damping: float


class _Camera(NamedTuple):
    topic: str
    width: int
    height: int
    triggered: bool

    @property
    def horizontal_fov(self) -> float:
        slope = math.tan(simulated_optics().vertical_fov / 2)
        return 2 * math.atan(slope * self.width / self.height)


def object_model(index: int) -> str:
    """Return the Gazebo model name of the scene's object with this index."""
    return f"object_{index}"


def require_supported(scene: Scene) -> None:
    """Raise InputError if a staged scene has what we do not simulate in Gazebo."""
    if any(map(drawer_of, scene.places)) or table_of(scene):
        raise InputError("drawers and the tabletop are simulated in MuJoCo, and not in Gazebo")
    if scene.robot.holding:
        raise InputError("in Gazebo the robot cannot start with an object in its gripper")


def write_world(scene: Scene, poses: Sequence[Pose3D], folder: Path, speed: float = 1.0) -> Path:
    """Write a staged scene, given each object's pose in the map. Return the SDF file's path.

    `speed` is the real-time factor. Raises InputError.
    """
    require_supported(scene)
    robot_file, world_file = folder.resolve() / "robot.urdf", folder.resolve() / "world.sdf"
    low, high = room_bounds(scene)
    (length, width), (x, y) = high - low, (low + high) / 2
    floor = Primitive(
        size=(length, width, 0.1),
        at=(x, y, -0.05),
        colour=room_appearance().floor[0],
        solid=True,
    )
    world = _render(
        "world.sdf.j2",
        fixtures=[
            (Pose(x=0, y=0), [floor, *wall_parts(scene)]),
            *((furniture_frame(place), furniture_parts(place)) for place in scene.places),
        ],
        objects=[
            {
                "model": object_model(index),
                "stuck": item.stuck,
                "pose": pose,
                **_object_fields(body_of(item), folder.resolve() / object_model(index)),
            }
            for index, (item, pose) in enumerate(zip(scene.objects, poses, strict=True))
        ],
        speed=speed,
        robot_file=robot_file,
        robot_model=ROBOT_MODEL,
        start=pose_of(scene.place(scene.robot.at)),
    )
    write_atomically(robot_file, _gazebo_urdf())
    write_atomically(world_file, world.encode())
    return world_file


def _object_fields(body: RigidBody, stem: Path) -> dict[str, Any]:
    """Write the body's meshes. Gazebo tells meshes and textures apart by their files' names."""
    return {
        "body": body,
        "collider": Primitive(shape=body.shape, size=body.size),
        "hulls": [write_hull(hull, Path(f"{stem}_hull_{n}")) for n, hull in enumerate(body.hulls)],
        "meshes": [write_textured(mesh, Path(f"{stem}_{n}")) for n, mesh in enumerate(body.meshes)],
    }


def _gazebo_urdf() -> bytes:
    robot, hardware, joints = simulated_robot(), load_hardware(), read_joints(simulated_urdf())

    def motor(joint: str, start: float, stiffness: float, damping: float) -> _Motor:
        effort = joints[joint].limit["effort"]
        return _Motor(joint, start, stiffness * effort, damping * effort)

    stowed = zip(robot.arm.joints, stowed_servo().setpoints.tolist(), strict=True)
    arm = [motor(joint, start, _ARM_STIFFNESS, _ARM_DAMPING) for joint, start in stowed]
    fingers = [
        motor(joint, robot.gripper.open, _FINGER_STIFFNESS, _FINGER_DAMPING)
        for joint in robot.gripper.joints
    ]
    chain = arm_chain(joints, robot.arm.joints, robot.arm.tool_frame)
    optics = simulated_optics()
    cameras = [
        _Camera("camera", *optics.image_size, triggered=False),
        _Camera("still_camera", *hardware.still_image_size, triggered=True),
    ]
    extensions = _render(
        "robot.xml.j2",
        robot=robot,
        hardware=hardware,
        optics=optics,
        weightless=[
            each.child for each in (*chain, *map(joints.get, robot.gripper.joints)) if each
        ],
        controllers={"arm": arm, "gripper": fingers},
        cameras=cameras,
        camera_rate=CAMERA_RATE_HZ,
        state_rate=STATE_RATE_HZ,
    )
    root = ElementTree.fromstring(simulated_urdf())
    root.extend(ElementTree.fromstring(extensions))
    damping = {each.joint: each.damping for each in arm + fingers}
    for element in root.findall("joint"):
        if (name := element.get("name")) in damping:
            ElementTree.SubElement(element, "dynamics", damping=str(damping[name]))
    for colour in root.iter("color"):
        colour.set("rgba", _linear_rgba([*map(float, colour.attrib["rgba"].split()[:3])]))
    return ElementTree.tostring(root)


def _linear_rgba(channels: Sequence[float]) -> str:
    return " ".join(f"{channel**_GAMMA:.4f}" for channel in (*channels, 1.0))


def _render(template: str, **values: Any) -> str:
    environment = template_environment("sim", trim_blocks=True, lstrip_blocks=True)
    environment.filters["linear"] = lambda colour: _linear_rgba(rgb(colour))
    return environment.get_template(template).render(values)
