"""Finds a tabletop's blocks and bowls, as ViLD does in the paper.

Depth proposes the regions, and SigLIP names a crop of each, or rejects all names.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy import ndimage

from saycan_planner.core.evidence import COLOURS
from saycan_planner.perception.cloud import Mask
from saycan_planner.perception.depth import MIN_OBJECT_HEIGHT_M
from saycan_planner.perception.overhead.view import CELL_M, OverheadView, cell_spots
from saycan_planner.perception.recognition.colours import (
    colour_fits,
    dominant_colour,
    split_colours,
)
from saycan_planner.perception.recognition.conversion import SIDE
from saycan_planner.perception.recognition.encoder import LOGIT_SCALE, Encoder
from saycan_planner.perception.recognition.vocabulary import prompt
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import Pixels
from saycan_planner.robot.tabletop import workspace

_OVER_RIM_M = 0.007
_LEAST_TOP_CELLS = 12
_COLOUR_EDGE = 40  # in one channel, between the tops of two things that touch
_RIM_CELLS, _LEAST_RIM_SHARE = 1.2, 0.42  # the camera misses much of the near rim
_CROP_MARGIN, _BACKDROP = 1.5, 190


@dataclass(frozen=True, eq=False)
class Region:
    """A proposal. `spot` is its centre in the furniture's frame, and `top` its height."""

    cells: Mask
    spot: Array
    top: float


@dataclass(frozen=True, eq=False)
class Detection:
    name: str
    score: float
    region: Region


def find_tops(view: OverheadView) -> list[Region]:
    """Return the top of each thing that rises above a bowl's rim."""
    is_high = view.heights > workspace().bowl.height + _OVER_RIM_M
    colours = cv2.medianBlur(view.colours, 3)
    change = cv2.morphologyEx(colours, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max(axis=2)
    labels, count = ndimage.label(is_high & (change < _COLOUR_EDGE))
    tops = (labels == label for label in range(1, count + 1))
    return [
        Region(top, cell_spots()[top].mean(axis=0), float(np.median(view.heights[top])))
        for top in tops
        if top.sum() >= _LEAST_TOP_CELLS
    ]


def find_bowls(view: OverheadView) -> Iterator[Region]:
    """Yield each ring of a bowl's size, with what it encloses at or below the rim."""
    bowl, spots = workspace().bowl, cell_spots()
    is_low = view.heights < bowl.height + _OVER_RIM_M
    is_rim = (view.heights > MIN_OBJECT_HEIGHT_M) & is_low
    radius = bowl.radius / CELL_M - 0.5
    steps = np.arange(-round(radius) - 2, round(radius) + 3)
    ring = abs(np.hypot(*np.meshgrid(steps, steps)) - radius) < _RIM_CELLS
    shares = cv2.filter2D(
        is_rim.astype(float), -1, ring / ring.sum(), borderType=cv2.BORDER_CONSTANT
    )
    while shares.max() > _LEAST_RIM_SHARE:
        centre = spots.reshape(-1, 2)[shares.argmax()]
        inside = np.linalg.norm(spots - centre, axis=-1) < bowl.radius
        shares[inside] = 0.0
        yield Region(inside & ~ndimage.binary_dilation(~is_low, iterations=2), centre, bowl.height)


def name_regions(
    encoder: Encoder,
    rgb: Pixels,
    view: OverheadView,
    regions: Sequence[Region],
    names: Sequence[str],
) -> list[Detection]:
    """Give each name, such as "red block", to the region that fits it best, if one does.

    Its colour must beat every other colour.
    """
    if not (regions and names):
        return []
    crops = [_crop(rgb, view, region) for region in regions]
    embeddings, detections = encoder.embed_images([crop for crop, _ in crops]), []
    for name in names:
        colours, noun = split_colours(name.lower())
        texts = encoder.embed_texts([prompt(f"{colour} {noun}") for colour in COLOURS])
        judged = zip(crops, LOGIT_SCALE * embeddings @ texts.T, strict=True)
        fits = [colour_fits(pixels.astype(float), logits) for (_, pixels), logits in judged]
        scores = [max(fit.values()) * (dominant_colour(fit) in colours) for fit in fits]
        if max(scores):
            detections.append(Detection(name, max(scores), regions[int(np.argmax(scores))]))
    return detections


def _crop(rgb: Pixels, view: OverheadView, region: Region) -> tuple[Pixels, Pixels]:
    """Return an image of the region alone on a plain backdrop, and its own pixels (N, 3)."""
    pixels = view.point_pixels[region.cells[(*view.point_cells.T,)]].astype(np.int32)
    outline, own = np.zeros((2, *rgb.shape[:2]), np.uint8)
    cv2.fillConvexPoly(outline, cv2.convexHull(pixels), 1)
    own[pixels[:, 1], pixels[:, 0]] = 1
    pitch = 2 * max(1, rgb.shape[1] // 320) - 1
    own = cv2.dilate(own, np.ones((pitch, pitch), np.uint8))
    image = np.where(own[..., None], rgb, np.median(rgb[own > 0], axis=0).astype(np.uint8))
    image[outline == 0] = _BACKDROP
    x, y, width, height = cv2.boundingRect(pixels)
    side = round(_CROP_MARGIN * max(width, height))
    square = cv2.getRectSubPix(image, (side, side), (x + width / 2, y + height / 2))
    crop = cv2.resize(square, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    return np.asarray(crop, np.uint8), view.colours[region.cells & view.colours.any(axis=2)]
