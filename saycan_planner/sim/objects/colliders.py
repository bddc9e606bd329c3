"""Convex colliders that follow a mesh closely.

A convex decomposition is coarse: on its parts a can leans, a ball sinks into the table, and a
bowl's rim is centimetres thick. So the parts only divide the mesh, and its own points shape them.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
from scipy.spatial import ConvexHull, KDTree

from saycan_planner.robot.geometry import Array

_DIRECTIONS = 96  # a hull with more corners collides slowly, and rolls for long
_MAX_CONCAVITY_M = 0.006
_MAX_SPLITS = 5
_MIN_TRIANGLES = 50  # fewer do not outline a part


def fitted_parts(parts: Sequence[Array], triangles: Array) -> list[Array]:
    """Return the corners of convex parts, each around the triangles (N, 3, 3) nearest to it."""
    centres = triangles.mean(axis=1)
    nearest = np.argmin([_distances(part, centres) for part in parts], axis=0)
    normals = np.cross(*np.diff(triangles, axis=1).swapaxes(0, 1))
    normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(min=1e-12)
    surface, fitted = KDTree(centres), []

    def bridges_a_hollow(corners: Array) -> bool:
        middles = corners[ConvexHull(corners).simplices].mean(axis=1)
        closest = surface.query(middles)[1]
        heights = ((middles - centres[closest]) * normals[closest]).sum(axis=1)
        return bool(heights.max() > _MAX_CONCAVITY_M)

    for index, part in enumerate(parts):
        patch = triangles[nearest == index]
        if len(patch) < _MIN_TRIANGLES or _is_flat(patch):
            fitted.append(outermost(part))
        else:
            fitted += _convex_pieces(patch, _MAX_SPLITS, bridges_a_hollow)
    return fitted


def outermost(points: Array) -> Array:
    """Return the points that reach furthest in directions spread evenly over a sphere."""
    if len(points) <= _DIRECTIONS:
        return points
    height = np.linspace(-1, 1, _DIRECTIONS)
    angle, radius = np.arange(_DIRECTIONS) * math.pi * (3 - 5**0.5), np.sqrt(1 - height**2)
    directions = np.column_stack([radius * np.cos(angle), radius * np.sin(angle), height])
    # Stretched to a ball first, or only the ends of a long thing would be chosen.
    stretched = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)[0]
    chosen = [(directions @ each.T).argmax(axis=1) for each in (stretched, points)]
    return points[np.unique(chosen)]


def _convex_pieces(
    patch: Array, splits: int, is_too_coarse: Callable[[Array], bool]
) -> list[Array]:
    corners, centres = outermost(patch.reshape(-1, 3)), patch.mean(axis=1)
    if splits and is_too_coarse(corners):
        offsets = centres - centres.mean(axis=0)
        beyond = offsets @ np.linalg.eigh(offsets.T @ offsets)[1][:, -1] > 0
        halves = patch[beyond], patch[~beyond]
        if not any(len(half) < _MIN_TRIANGLES or _is_flat(half) for half in halves):
            return [
                piece
                for half in halves
                for piece in _convex_pieces(half, splits - 1, is_too_coarse)
            ]
    return [corners]


def _is_flat(patch: Array) -> bool:
    return bool(np.linalg.eigvalsh(np.cov(patch[:, 0].T))[0] < 0.0005**2)


def _distances(corners: Array, points: Array) -> Array:
    """Return how far each point is outside the hull's faces; negative inside."""
    planes = ConvexHull(corners).equations
    return np.asarray((planes[:, :3] @ points.T + planes[:, 3:]).max(axis=0))
