"""Images that are not 8-bit colour, such as depth."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from saycan_planner.core.errors import InputError
from saycan_planner.data.trajectory import ImageSequence
from saycan_planner.robot.signals import Pixels


@dataclass(frozen=True, eq=False)
class Rasters(ImageSequence):
    """Images that stay encoded until they are requested, since training seldom needs them."""

    dtype: str
    channels: int

    def values(self, step: int) -> NDArray[Any]:
        """Return the recorded values as a (height, width, channels) array."""
        file = np.frombuffer(self.file(step), np.uint8)
        image = cv2.imdecode(file, cv2.IMREAD_UNCHANGED) if file.size else None
        if image is None:
            raise InputError("an image is neither a whole PNG nor a whole JPEG")
        image = np.atleast_3d(image)
        if image.shape[2] > 2:  # OpenCV returns BGR
            image = image.take([2, 1, 0, 3][: image.shape[2]], 2)
        if self.dtype == "float32":  # a float's four bytes are stored as a pixel's four channels
            return np.ascontiguousarray(image).view("<f4")
        return image

    def pixels(self, step: int) -> Pixels:
        """Return an RGB preview. Values of more than 8 bits are scaled from black to white."""
        if self.dtype == "uint8":
            return super().pixels(step)
        values = np.nan_to_num(self.values(step)[..., :1].astype(float), posinf=0, neginf=0)
        scaled = (values - values.min()) / (np.ptp(values) or 1)
        return np.repeat((255 * scaled).astype(np.uint8), 3, axis=2)
