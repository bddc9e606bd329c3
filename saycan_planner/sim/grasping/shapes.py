"""Random rigid objects, from easy to impossible to pick: generated shapes and varied scans."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, product

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from saycan_planner.robot.geometry import Array
from saycan_planner.sim.objects.bodies import RigidBody
from saycan_planner.sim.objects.colliders import outermost
from saycan_planner.sim.objects.meshes import TexturedMesh
from saycan_planner.sim.objects.resting import resting_rotation

SCAN = "scan"
_DENSITY, _MASS_KG = (120.0, 1500.0), (0.005, 0.8)
_SCAN_SHARE, _SCAN_POSES = 0.25, 4
_CORNERS = np.array([*product((-0.5, 0.5), (-0.5, 0.5), (0.0, 1.0))])


def draw_body(random: Generator, scans: Sequence[RigidBody] = ()) -> tuple[str, RigidBody]:
    """Return an object at rest and the name of its family. A scan is resized, and may lie down."""
    if scans and random.random() < _SCAN_SHARE:
        pose = int(random.integers(_SCAN_POSES)) * (random.random() < 0.5)
        scale = random.uniform(0.75, 1.3)
        scan = scans[int(random.integers(len(scans)))]
        family, hulls = SCAN, [scale * hull for hull in _posed(scan, pose)]
    else:
        family = str(random.choice([*_FAMILIES]))
        hulls = _FAMILIES[family](random)
    return family, _body(hulls, random)


def block(size: ArrayLike, random: Generator) -> RigidBody:
    return _body([_CORNERS * np.asarray(size)], random)


def stretched(body: RigidBody, factors: ArrayLike) -> RigidBody:
    """Return the body resized along x, y and z, with the same mass."""
    scale = np.asarray(factors, float)

    def times(vector: ArrayLike) -> tuple[float, float, float]:
        x, y, z = (scale * vector).tolist()
        return x, y, z

    return replace(
        body,
        size=times(body.size),
        parts=tuple(
            p.model_copy(update={"size": times(p.size), "at": times(p.at)}) for p in body.parts
        ),
        meshes=tuple(replace(mesh, vertices=mesh.vertices * scale) for mesh in body.meshes),
        hulls=tuple(hull * scale for hull in body.hulls),
        centre_of_mass=times(body.centre_of_mass),
    )


def _body(hulls: list[Array], random: Generator) -> RigidBody:
    corners = np.vstack(hulls)
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    solids = [ConvexHull(hull - middle) for hull in hulls]
    volumes = np.array([solid.volume for solid in solids])
    masses = volumes * _between(random, *_DENSITY) * random.uniform(0.5, 1.5, len(solids))
    centre = np.average([solid.points.mean(axis=0) for solid in solids], axis=0, weights=masses)
    return RigidBody(
        "box",
        tuple(np.ptp(corners, axis=0).tolist()),
        float(np.clip(masses.sum(), *_MASS_KG)),
        meshes=(_painted(solids, random),),
        hulls=tuple(solid.points for solid in solids),
        centre_of_mass=tuple(centre.tolist()),
    )


def _painted(solids: Sequence[ConvexHull], random: Generator) -> TexturedMesh:
    triangles = np.vstack([solid.points[solid.simplices] for solid in solids])
    normals = np.vstack([solid.equations[:, :3] for solid in solids])
    turned = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    is_inside_out = (turned * normals).sum(axis=1) < 0
    triangles[is_inside_out] = triangles[is_inside_out, ::-1]
    vertices = triangles.reshape(-1, 3)
    texture = np.tile(random.integers(256, size=3).astype(np.uint8), (4, 4, 1))
    faces = np.arange(len(vertices)).reshape(-1, 3)
    return TexturedMesh(
        vertices, normals.repeat(3, 0), np.zeros((len(vertices), 2)), faces, texture
    )


@lru_cache(maxsize=512)
def _posed(scan: RigidBody, pose: int) -> list[Array]:
    if not pose:
        return [*scan.hulls]
    tumble = Rotation.random(rng=pose).as_matrix()
    turn = resting_rotation((np.vstack(scan.hulls) - scan.centre_of_mass) @ tumble.T) @ tumble
    return [hull @ turn.T for hull in scan.hulls]


def _between(random: Generator, low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def _rings(*rings: tuple[float, float], squash: float = 1.0) -> Array:
    """Return a solid of revolution from pairs of diameter and height."""
    angles = np.linspace(0, math.tau, 20, endpoint=False)
    circle = np.column_stack([np.cos(angles), squash * np.sin(angles)]) / 2
    return np.vstack([np.insert(diameter * circle, 2, z, axis=1) for diameter, z in rings])


def _rod(length: float, width: float, height: float, is_round: bool) -> Array:
    if not is_round:
        return np.asarray(_CORNERS * (length, width, height))
    standing = _rings((height, -length / 2), (height, length / 2), squash=width / height)
    return np.asarray(standing[:, ::-1] + (0, 0, height / 2))


def _box(random: Generator) -> list[Array]:
    width = _between(random, 0.015, 0.14)
    return [_rod(random.uniform(width, 0.22), width, _between(random, 0.015, 0.24), False)]


def _slab(random: Generator) -> list[Array]:
    width, height = _between(random, 0.02, 0.16), _between(random, 0.005, 0.025)
    if random.random() < 0.3:
        return [_rings((width, 0), (width, height))]
    return [_rod(random.uniform(width, 0.2), width, height, False)]


def _can(random: Generator) -> list[Array]:
    base = random.uniform(0.03, 0.125)
    top = base * (random.uniform(0.3, 1.3) if random.random() < 0.4 else 1.0)
    return [_rings((base, 0), (top, random.uniform(0.025, min(0.25, 3.5 * base))))]


def _ball(random: Generator) -> list[Array]:
    sphere = random.normal(size=(1500, 3))
    sphere = outermost(sphere / np.linalg.norm(sphere, axis=1, keepdims=True))
    axes = _between(random, 0.025, 0.125) / 2 * random.uniform((1, 1, 0.65), (1.6, 1, 1))
    solid = sphere * axes * (1 + random.uniform(0, 0.25) * sphere[:, :1] * (0, 1, 1))
    return [solid @ resting_rotation(solid - solid.mean(axis=0)).T]


def _bottle(random: Generator) -> list[Array]:
    width, squash = random.uniform(0.045, 0.13), min(random.uniform(0.5, 1.3), 1.0)
    body, shoulder, cap = np.cumsum(random.uniform((0.05, 0.005, 0.01), (0.17, 0.05, 0.05)))
    neck = width * random.uniform(0.25, 0.6)
    trunk = _rings((width, 0), (width, body), (neck, shoulder), squash=squash)
    return [trunk, _rings((neck, shoulder), (neck, cap))]


def _stick(random: Generator) -> list[Array]:
    width = _between(random, 0.008, 0.09)
    return [_rod(random.uniform(max(0.05, width), 0.24), width, width, True)]


def _tool(random: Generator) -> list[Array]:
    """A handle with a blade, a head or both."""
    length, width = random.uniform(0.06, 0.15), _between(random, 0.012, 0.05)
    parts = [_rod(length, width, width * random.uniform(0.5, 1), random.random() < 0.6)]
    for end in (1, -1)[: random.integers(1, 3)]:
        size = (
            random.uniform(0.02, 0.09),
            _between(random, 0.006, 0.13),
            _between(random, 0.005, 0.05),
        )
        offset = end * (length + size[0]) / 2, size[1] * random.uniform(-0.4, 0.4), 0
        parts.append(_rod(*size, is_round=random.random() < 0.3) + offset)
    return parts


def _arc(random: Generator) -> list[Array]:
    """From a slight bend to a closed ring."""
    width, radius = _between(random, 0.008, 0.045), random.uniform(0.03, 0.11)
    section = _rod(1e-4, width, width * random.uniform(0.7, 1.3), True)[:20:2]
    section[:, 1] += radius
    return _swept(section, min(random.uniform(0.12, 0.35) / radius, math.tau), 6)


def _vessel(random: Generator) -> list[Array]:
    """A cup, a bowl or a dish, perhaps with a handle."""
    rim, wall = random.uniform(0.03, 0.1), random.uniform(0.004, 0.011)
    foot, height = rim * min(random.uniform(0.35, 1.2), 1), random.uniform(0.025, 0.12)
    belly = foot + (rim - foot) * random.uniform(0.5, 1)  # a rounded wall is thicker lower down
    outside = (foot, 0), (belly, height / 2), (rim, height)
    section = np.array([(0, r, z) for r, z in (*outside, (rim - wall, height), (foot - wall, 0))])
    parts = [*_swept(section, math.tau, 12), _rings((2 * foot, 0), (2 * foot, wall))]
    if random.random() < 0.35:
        parts.append(np.add(_rod(0.04, 0.012, height / 2, False), (rim + 0.012, 0, 0.35 * height)))
    return parts


def _swept(section: Array, angle: float, pieces: int) -> list[Array]:
    turns = (Rotation.from_euler("z", each) for each in np.linspace(0, angle, pieces + 1))
    return [np.vstack(pair) for pair in pairwise(turn.apply(section) for turn in turns)]


def _lump(random: Generator) -> list[Array]:
    """Irregular blocks that overlap, as a toy or a crumpled bag does."""
    parts = []
    for _ in range(random.integers(1, 4)):
        size = random.uniform((0.03, 0.02, 0.015), (0.12, 0.09, 0.1))
        block = _CORNERS * size * random.uniform(0.6, 1.0, (8, 3))
        turn = Rotation.from_euler("z", random.uniform(0, math.pi))
        parts.append(turn.apply(block) + np.append(random.uniform(-0.02, 0.02, 2), 0))
    return parts


_FAMILIES: dict[str, Callable[[Generator], list[Array]]] = {
    make.__name__.strip("_"): make
    for make in (_box, _slab, _can, _ball, _bottle, _stick, _tool, _arc, _vessel, _lump)
}
