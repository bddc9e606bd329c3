"""Read the joints of any URDF. Meshes are not needed."""

from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np
from scipy.spatial.transform import Rotation

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import read_text
from saycan_planner.core.text import suggestion
from saycan_planner.robot.geometry import Array, transform
from saycan_planner.robot.profile import RobotProfile

MAX_URDF_BYTES = 10_000_000


@dataclass(frozen=True, eq=False)
class Joint:
    """A URDF joint. `origin` is its 4x4 pose in the parent link, and `axis` a unit vector."""

    name: str
    kind: str
    parent: str
    child: str
    origin: Array
    axis: Array
    limit: dict[str, float]

    @property
    def moves(self) -> bool:
        return self.kind != "fixed"

    def at(self, position: float) -> Array:
        """Return the child link's 4x4 pose in the parent link, at this joint position."""
        motion = np.eye(4)
        if self.kind == "prismatic":
            motion[:3, 3] = self.axis * position
        elif self.moves:
            motion[:3, :3] = Rotation.from_rotvec(self.axis * position).as_matrix()
        return self.origin @ motion


def urdf_of(robot: RobotProfile) -> str:
    """Read the text of the profile's URDF. Raises InputError."""
    if not (path := robot.urdf):
        raise InputError("the robot profile names no 'urdf'")
    return read_text(path, MAX_URDF_BYTES)


def read_joints(urdf: str) -> dict[str, Joint]:
    """Parse URDF text into its joints by name. Raises InputError."""
    try:
        joints = map(_joint, ElementTree.fromstring(urdf.strip()).findall("joint"))
        return {joint.name: joint for joint in joints}
    except (ElementTree.ParseError, KeyError, ValueError) as error:
        raise InputError(f"the robot description is not plain URDF: {error}") from error


def _joint(element: ElementTree.Element) -> Joint:
    parts = {part.tag: part.attrib for part in element}

    def vector(tag: str, key: str, default: str = "0 0 0") -> Array:
        return np.array(parts.get(tag, {}).get(key, default).split(), float)

    axis = vector("axis", "xyz", "1 0 0")
    return Joint(
        name=element.attrib["name"],
        kind=element.attrib["type"],
        parent=parts["parent"]["link"],
        child=parts["child"]["link"],
        origin=transform(vector("origin", "xyz"), vector("origin", "rpy")),
        axis=axis / (np.linalg.norm(axis) or 1.0),
        limit={key: float(value) for key, value in parts.get("limit", {}).items()},
    )


def arm_chain(joints: dict[str, Joint], arm: Sequence[str], tool_frame: str) -> list[Joint]:
    """Return the joints from the arm's first one to the tool frame.

    Raises InputError unless the moving joints among them are exactly those of `arm`.
    """
    for name in arm:
        if name not in joints or not joints[name].moves:
            raise InputError(f"the URDF has no moving joint '{name}'{suggestion(name, joints)}")
    by_child = {joint.child: joint for joint in joints.values()}
    chain: list[Joint] = []
    link, missing = tool_frame, set(arm)
    while missing:
        if not (joint := by_child.pop(link, None)):
            raise InputError(f"in the URDF, '{min(missing)}' does not carry '{tool_frame}'")
        missing.discard(joint.name)
        chain.insert(0, joint)
        link = joint.parent
    if others := [joint.name for joint in chain if joint.moves and joint.name not in arm]:
        raise InputError(f"the arm's 'joints' lack '{others[0]}', which moves '{tool_frame}'")
    return chain


def link_pose(joints: dict[str, Joint], link: str) -> Array:
    """Return a link's 4x4 pose in the root link, with all joints at zero. Raises InputError."""
    by_child, pose = {joint.child: joint for joint in joints.values()}, np.eye(4)
    if link not in by_child:
        raise InputError(f"the URDF has no link '{link}'{suggestion(link, by_child)}")
    while joint := by_child.pop(link, None):
        pose, link = joint.origin @ pose, joint.parent
    return pose
