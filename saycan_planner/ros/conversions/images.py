"""Converts images to and from messages. The ROS wheels have no cv_bridge."""

from array import array
from io import BytesIO
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import NDArray
from sensor_msgs.msg import CameraInfo, CompressedImage, Image
from std_msgs.msg import Header

from saycan_planner.robot.images import rgb_from
from saycan_planner.robot.signals import Intrinsics


def image_message(pixels: NDArray[Any], header: Header) -> Image:
    """Convert a uint8 RGB image, or a float32 depth image in metres."""
    height, width = pixels.shape[:2]
    return Image(
        header=header,
        height=height,
        width=width,
        encoding="rgb8" if pixels.ndim == 3 else "32FC1",
        step=pixels.nbytes // height,
        data=array("B", pixels.tobytes()),  # any other type is checked byte by byte
    )


def jpeg_message(pixels: NDArray[np.uint8]) -> CompressedImage:
    """Encode an RGB image as JPEG: nearly lossless, and small enough to send over a network."""
    file = BytesIO()
    PIL.Image.fromarray(pixels).save(file, "JPEG", quality=95, subsampling=0)
    return CompressedImage(format="jpeg", data=array("B", file.getvalue()))


def uncompressed(image: Image | CompressedImage) -> Image:
    """Decode a compressed image to rgb8, and return a raw image unchanged."""
    return image if isinstance(image, Image) else image_message(rgb_from(image), image.header)


def camera_info_message(camera: Intrinsics, header: Header) -> CameraInfo:
    """Describe a pinhole camera without distortion."""
    matrix = np.array([[camera.fx, 0, camera.cx], [0, camera.fy, camera.cy], [0, 0, 1]], float)
    return CameraInfo(
        header=header,
        width=camera.width,
        height=camera.height,
        distortion_model="plumb_bob",
        d=[0.0] * 5,
        k=matrix.ravel(),
        r=np.eye(3).ravel(),
        p=(matrix @ np.eye(3, 4)).ravel(),
    )


def intrinsics_from(info: CameraInfo) -> Intrinsics:
    """Read the pinhole parameters, in pixels. Distortion is ignored."""
    fx, _, cx, _, fy, cy = map(float, info.k[:6])
    return Intrinsics(info.width, info.height, fx, fy, cx, cy)
