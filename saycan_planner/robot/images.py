"""Decode `sensor_msgs` images, whether rclpy or a bag reader made the message."""

from io import BytesIO
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from saycan_planner.core.errors import SayCanError
from saycan_planner.robot.signals import Pixels

# For each encoding, the number of channels and where red, green and blue are among them.
_COLOURS = {
    "rgb8": (3, [0, 1, 2]),
    "bgr8": (3, [2, 1, 0]),
    "rgba8": (4, [0, 1, 2]),
    "bgra8": (4, [2, 1, 0]),
    "mono8": (1, [0, 0, 0]),
}
# For each encoding, the type of a pixel and its unit in metres (REP 118).
_DEPTHS = {"32FC1": ("f4", 1.0), "16UC1": ("u2", 0.001)}


def rgb_from(image: Any) -> Pixels:
    """Decode an `Image` or `CompressedImage`. Raises SayCanError for a damaged or unknown one."""
    if hasattr(image, "format"):
        try:
            return np.array(PIL.Image.open(BytesIO(image.data)).convert("RGB"))
        except OSError as error:
            raise SayCanError(f"a compressed image ('{image.format}') is damaged") from error
    channels, order = _layout(image, _COLOURS)
    return _rows(image, channels).reshape(image.height, image.width, channels)[:, :, order]


def depth_from(image: Any) -> NDArray[np.float32]:
    """Decode a depth `Image` to metres. Raises SayCanError for a damaged or unknown one."""
    code, unit = _layout(image, _DEPTHS)
    pixel = np.dtype((">" if image.is_bigendian else "<") + code)
    return (_rows(image, pixel.itemsize).view(pixel) * unit).astype(np.float32)


def _layout(image: Any, known: dict[str, Any]) -> Any:
    if image.encoding not in known:
        raise SayCanError(f"an image is in '{image.encoding}'; known: {', '.join(known)}")
    return known[image.encoding]


def _rows(image: Any, bytes_per_pixel: int) -> NDArray[np.uint8]:
    if len(image.data) != image.height * image.step or image.step < image.width * bytes_per_pixel:
        raise SayCanError("an image's data does not match its width, height and step")
    padded = np.frombuffer(image.data, np.uint8).reshape(image.height, image.step)
    return np.ascontiguousarray(padded[:, : image.width * bytes_per_pixel])
