"""Build the MuJoCo model of a staged scene. The model contains no name from the scene."""

import math
from collections.abc import Sequence

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import Scene
from saycan_planner.robot.drawers import drawer_of
from saycan_planner.robot.geometry import Array, mujoco_quaternion, on_floor
from saycan_planner.robot.layout import room_bounds
from saycan_planner.robot.profile import RobotProfile, simulated_robot
from saycan_planner.robot.signals import HEAD_CAMERA, Pose3D
from saycan_planner.robot.surfaces import furniture_frame, furniture_kind
from saycan_planner.robot.tabletop import furnished_places
from saycan_planner.robot.urdf import Joint, links_moved_by, read_joints
from saycan_planner.sim.drawers.slides import add_slide
from saycan_planner.sim.drives import Drive, add_motor
from saycan_planner.sim.furniture import furniture_parts, room_appearance, wall_parts
from saycan_planner.sim.objects.bodies import RigidBody, objects_with_held
from saycan_planner.sim.objects.meshes import TexturedMesh
from saycan_planner.sim.primitives import Primitive, rgb
from saycan_planner.sim.robot_model import robot_spec
from saycan_planner.sim.urdf_import import imported_spec

TIMESTEP_S = 0.005
HIDDEN_GROUP = 3
_ROOM_BIT, _ROBOT_BIT = 1, 2  # the robot collides with the room, but not with itself
_SETPOINT_SMOOTHING_S = 0.04  # steps in the setpoints would shake the load
_FINGER_SPEED, _HOLDING_EFFORT = 0.12, 20.0  # where the URDF has none
_FIRM_CONTACT = (2 * TIMESTEP_S, 1.0)
_SCAN_FRICTION = (1.0, 0.005, 0.002)  # sliding, spinning and rolling; the last two in metres
_SHAPES = {
    "box": mujoco.mjtGeom.mjGEOM_BOX,
    "cylinder": mujoco.mjtGeom.mjGEOM_CYLINDER,
    "capsule": mujoco.mjtGeom.mjGEOM_CAPSULE,
    "ellipsoid": mujoco.mjtGeom.mjGEOM_ELLIPSOID,
}


def object_body(index: int) -> str:
    """Return the MuJoCo body name of the object with this index."""
    return f"object_{index}"


def build_model(
    scene: Scene,
    objects: Sequence[tuple[RigidBody, Pose3D]],
    robot: RobotProfile,
    urdf: str,
    drive: Drive,
    obstacles: Sequence[Primitive] = (),
) -> mujoco.MjModel:
    """Compile the robot, the room and the objects. Raises InputError.

    `objects` has a body and a map pose for each of the scene's objects, and then for a held one.
    """
    spec = robot_spec(urdf) if robot == simulated_robot() else imported_spec(robot, urdf)
    set_contact_options(spec)
    spec.option.enableflags |= mujoco.mjtEnableBit.mjENBL_SLEEP  # resting objects cost nothing
    drive.add_to(spec)
    joints = read_joints(urdf)
    _configure_robot(spec, robot, joints)
    _add_motors(spec, robot, joints, drive)
    _add_room(spec, scene, drive.touches_floor)
    for index, part in enumerate(obstacles):
        _add_part(spec.worldbody, part).name = f"obstacle_{index}"
    for index, (item, (rigid, pose)) in enumerate(
        zip(objects_with_held(scene), objects, strict=True)
    ):
        body = spec.worldbody.add_body(
            name=object_body(index), pos=pose.position, quat=mujoco_quaternion(pose)
        )
        add_object_geoms(spec, body, rigid)
        if not item.stuck:
            body.add_freejoint()
    try:
        return spec.compile()
    except ValueError as error:
        raise InputError(f"MuJoCo cannot simulate '{robot.name}' in this room: {error}") from error


def set_contact_options(spec: mujoco.MjSpec) -> None:
    spec.option.timestep = TIMESTEP_S
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    spec.option.cone, spec.option.impratio = mujoco.mjtCone.mjCONE_ELLIPTIC, 10.0  # against slip
    spec.option.noslip_iterations = 2  # or a held object creeps out of the fingers within minutes


def set_pad_contact(geom: mujoco.MjsGeom) -> None:
    geom.condim, geom.priority, geom.friction = 4, 2, (1.2, 0.02, 0.0001)
    geom.solref, geom.solimp = _FIRM_CONTACT, (0.97, 0.995, 0.001, 0.5, 2.0)


def _configure_robot(spec: mujoco.MjSpec, robot: RobotProfile, joints: dict[str, Joint]) -> None:
    """Add what a URDF cannot express: contacts, gravity compensation and the camera."""
    for geom in spec.geoms:
        if geom.contype:
            geom.contype, geom.conaffinity, geom.group = _ROBOT_BIT, _ROOM_BIT, HIDDEN_GROUP
    for link in links_moved_by(joints, robot.gripper.joints):
        for geom in spec.body(link).geoms:
            set_pad_contact(geom)
    carriers = [name for name in joints if joints[name].moves and joints[name].kind != "continuous"]
    for link in links_moved_by(joints, [*carriers, *robot.arm.joints]):
        spec.body(link).gravcomp = 1.0
    assert robot.camera.optics
    spec.body(robot.camera.optics.frame).add_camera(
        name=HEAD_CAMERA,
        quat=(0, 1, 0, 0),  # MuJoCo's cameras look along -z, optical frames along +z
        fovy=math.degrees(robot.camera.optics.vertical_fov),
    )


def _add_motors(
    spec: mujoco.MjSpec, robot: RobotProfile, joints: dict[str, Joint], drive: Drive
) -> None:
    """Give each joint a position servo, unless it follows another. Unnamed joints hold still."""
    gripper = robot.gripper
    lever = gripper.max_opening / 2 / abs(gripper.open - gripper.closed)  # metres for each unit
    for name, joint in joints.items():
        if not joint.moves or name in drive.motors:
            continue
        if name in gripper.joints:
            force, speed = gripper.max_effort * 2 / len(gripper.joints), _FINGER_SPEED
            if joint.kind == "prismatic":
                speed = joint.limit.get("velocity") or speed
            add_motor(spec, name, force * lever, lever**2).set_to_position(kp=3000.0 * lever**2)
            # At full effort, this damping holds the finger at its speed limit.
            spec.joint(name).damping[0] = force / speed * lever**2
            spec.joint(name).range = sorted((gripper.closed, gripper.open))
            spec.joint(name).limited = mujoco.mjtLimited.mjLIMITED_TRUE
            if name != gripper.joints[0]:
                _couple(spec, name, gripper.joints[0])
        elif joint.mimic and name not in robot.arm.joints:
            spec.joint(name).armature = 1.0 if joint.kind == "prismatic" else lever**2
            spec.joint(name).limited = mujoco.mjtLimited.mjLIMITED_FALSE
            _couple(spec, name, *joint.mimic)
        else:
            effort = joint.limit.get("effort") or _HOLDING_EFFORT
            stiffness = 100.0 if joint.kind == "prismatic" else 20.0
            add_motor(spec, name, effort, armature=0.3).set_to_position(
                kp=stiffness * effort, kv=stiffness * effort / 20, timeconst=_SETPOINT_SMOOTHING_S
            )


def _couple(
    spec: mujoco.MjSpec, joint: str, leader: str, factor: float = 1.0, offset: float = 0.0
) -> None:
    coupling = spec.add_equality(
        type=mujoco.mjtEq.mjEQ_JOINT, name1=joint, name2=leader, solref=_FIRM_CONTACT
    )
    coupling.data[:5] = (offset, factor, 0, 0, 0)


def _add_room(spec: mujoco.MjSpec, scene: Scene, robot_touches_floor: bool) -> None:
    colours = room_appearance().floor
    low, high = room_bounds(scene)
    tiles = spec.add_texture(
        name="tiles",
        type=mujoco.mjtTexture.mjTEXTURE_2D,
        builtin=mujoco.mjtBuiltin.mjBUILTIN_CHECKER,
        rgb1=rgb(colours[0]),
        rgb2=rgb(colours[1]),
        width=128,
        height=128,
    )
    floor = spec.add_material(name="floor", texrepeat=high - low, specular=0.0)
    floor.textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = tiles.name
    spec.worldbody.add_geom(
        type=mujoco.mjtGeom.mjGEOM_PLANE,
        pos=(*(low + high) / 2, 0.0),
        size=(*(high - low) / 2, 1.0),
        material=floor.name,
        contype=_ROOM_BIT * robot_touches_floor,
    )
    paint = spec.add_material(name="paint", emission=0.22, specular=0.0)
    for part in wall_parts(scene):
        _add_part(spec.worldbody, part).material = paint.name
    for index, place in enumerate(furnished_places(scene)):
        frame = on_floor(furniture_frame(place))
        body = spec.worldbody.add_body(pos=frame.position, quat=mujoco_quaternion(frame))
        for part in furniture_parts(place):
            _add_part(body, part)
        if drawer_of(place):
            slide = add_slide(body, index, place)
            for part in room_appearance().sliding_parts[furniture_kind(place)]:
                _add_part(slide, part)
    _add_lighting(spec, (low + high) / 2, float(np.linalg.norm(high - low)))


def _add_lighting(spec: mujoco.MjSpec, centre: Array, diagonal: float) -> None:
    spec.stat.center, spec.stat.extent = (*centre, 0.5), diagonal
    visual = spec.visual
    visual.map.znear, visual.map.zfar, visual.map.shadowclip = 0.04 / diagonal, 5.0, 0.7
    visual.headlight.ambient, visual.headlight.diffuse = [0.42] * 3, [0.25] * 3
    visual.headlight.specular = [0.0] * 3
    # Few polygons and no multisampling, since rendering often runs on the CPU.
    visual.quality.numslices, visual.quality.numstacks, visual.quality.numquads = 20, 8, 1
    visual.quality.offsamples, visual.quality.shadowsize = 0, 2048
    sunlight = np.array([-0.3, 0.4, -1.0])
    spec.worldbody.add_light(
        type=mujoco.mjtLightType.mjLIGHT_DIRECTIONAL,
        pos=np.append(centre, 0.0) - sunlight * diagonal,
        dir=sunlight,
        diffuse=(0.45, 0.44, 0.41),
        specular=(0.1, 0.1, 0.1),
    )


def add_object_geoms(spec: mujoco.MjSpec, body: mujoco.MjsBody, rigid: RigidBody) -> None:
    if rigid.hulls:
        body.explicitinertial, body.ipos = True, rigid.centre_of_mass
        body.mass, body.inertia = rigid.mass, rigid.inertia
    else:
        collider = _add_part(body, Primitive(shape=rigid.shape, size=rigid.size, solid=True))
        collider.mass, collider.group = rigid.mass, HIDDEN_GROUP
    for index, corners in enumerate(rigid.hulls):
        body.add_geom(
            type=mujoco.mjtGeom.mjGEOM_MESH,
            meshname=spec.add_mesh(name=f"{body.name}_hull_{index}", uservert=corners.ravel()).name,
            group=HIDDEN_GROUP,
            contype=_ROOM_BIT,
            conaffinity=_ROOM_BIT,
            condim=6,
            friction=_SCAN_FRICTION,
            # Stiffness grows with mass, so the arm would push a light thing into the furniture.
            solref=_FIRM_CONTACT,
            solimp=(0.99, 0.999, 0.001, 0.5, 2.0),
            priority=1,  # over the furniture, but under the fingers
        )
    for part in rigid.parts:
        _add_part(body, part)
    for index, mesh in enumerate(rigid.meshes):
        _add_textured_mesh(spec, body, f"{body.name}_mesh_{index}", mesh, rigid.glow)


def _add_textured_mesh(
    spec: mujoco.MjSpec, body: mujoco.MjsBody, name: str, mesh: TexturedMesh, emission: float
) -> None:
    height, width, channels = mesh.texture.shape
    texture = spec.add_texture(
        name=name,
        type=mujoco.mjtTexture.mjTEXTURE_2D,
        width=width,
        height=height,
        nchannel=channels,
    )
    texture.data = mesh.texture.tobytes()
    material = spec.add_material(name=name, emission=emission)
    material.textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = name
    spec.add_mesh(
        name=name,
        uservert=mesh.vertices.ravel().tolist(),
        usernormal=mesh.normals.ravel().tolist(),
        usertexcoord=(mesh.uv * (1, -1) + (0, 1)).ravel().tolist(),
        userface=mesh.faces.ravel().tolist(),
        inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL,  # a scan need not be watertight
    )
    body.add_geom(
        type=mujoco.mjtGeom.mjGEOM_MESH,
        meshname=name,
        material=name,
        contype=0,
        conaffinity=0,
        density=0.0,
    )


def _add_part(body: mujoco.MjsBody, part: Primitive) -> mujoco.MjsGeom:
    x, y, z = (extent / 2 for extent in part.size)
    sizes = {"cylinder": (x, z, 0.0), "capsule": (x, z - x, 0.0)}
    return body.add_geom(
        type=_SHAPES[part.shape],
        size=sizes.get(part.shape, (x, y, z)),
        pos=part.at,
        quat=np.roll(Rotation.from_euler("xyz", part.rpy).as_quat(), 1),
        rgba=(*rgb(part.colour), 1.0),
        contype=_ROOM_BIT * part.solid,
        conaffinity=_ROOM_BIT * part.solid,
        density=0.0,
    )
