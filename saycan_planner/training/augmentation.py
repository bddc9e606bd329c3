"""The paper's image augmentation, plus camera blur and JPEG compression."""

import cv2
import numpy as np

from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import Pixels

_PADDING = np.array([50 / 640, 20 / 512])  # on each side, as fractions of the width and the height


def augment_image(image: Pixels, keep: Array, random: np.random.Generator) -> tuple[Pixels, Array]:
    """Return the augmented image and its (x, y) shift. The (n, 2) pixels in `keep` stay in view."""
    size = np.array(image.shape[1::-1])
    low = np.maximum(-_PADDING * size, -keep.min(0, initial=size.max())).clip(max=0)
    high = np.minimum(_PADDING * size, size - 1 - keep.max(0, initial=0)).clip(min=0)
    shift = np.trunc(random.uniform(low, high))
    moved = cv2.warpAffine(
        _degraded(image, random),
        np.column_stack([np.eye(2), shift]),
        size.tolist(),
        flags=cv2.INTER_NEAREST,
        borderMode=cv2.BORDER_REPLICATE,
    )
    contrast, brightness = random.uniform(0.8, 1.2), random.uniform(-20, 20)
    levels = ((np.arange(256) - 128) * contrast + 128 + brightness).clip(0, 255)
    return np.asarray(cv2.LUT(moved, levels.astype(np.uint8))), shift


def _degraded(image: Pixels, random: np.random.Generator) -> Pixels:
    draw = random.random()
    if draw < 0.2:
        return np.asarray(cv2.GaussianBlur(image, (5, 5), random.uniform(0.4, 1.1)))
    if draw < 0.4:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(60, 96))]
        jpeg = cv2.imencode(".jpg", cv2.cvtColor(image, cv2.COLOR_RGB2BGR), quality)[1]
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB))
    return image
