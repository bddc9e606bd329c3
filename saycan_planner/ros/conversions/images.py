"""Images as messages, and back. The wheels have no cv_bridge."""

from array import array
from io import BytesIO
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import NDArray
from sensor_msgs.msg import CameraInfo, CompressedImage, Image
from std_msgs.msg import Header

from saycan_planner.core.errors import SayCanError
from saycan_planner.robot.signals import Intrinsics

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


def image_message(pixels: NDArray[Any], header: Header) -> Image:
    """From RGB bytes, or from depths in float32 metres."""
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
    """Nearly lossless, and small enough for a network."""
    file = BytesIO()
    PIL.Image.fromarray(pixels).save(file, "JPEG", quality=95, subsampling=0)
    return CompressedImage(format="jpeg", data=array("B", file.getvalue()))


def uncompressed(image: Image | CompressedImage) -> Image:
    return image if isinstance(image, Image) else image_message(rgb_from(image), image.header)


def rgb_from(image: Image | CompressedImage) -> NDArray[np.uint8]:
    if isinstance(image, CompressedImage):
        try:
            return np.array(PIL.Image.open(BytesIO(image.data)).convert("RGB"))
        except OSError as error:
            raise SayCanError(f"a compressed image ('{image.format}') is damaged") from error
    channels, order = _layout(image, _COLOURS)
    return _rows(image, channels).reshape(image.height, image.width, channels)[:, :, order]


def depth_from(image: Image) -> NDArray[np.float32]:
    code, unit = _layout(image, _DEPTHS)
    pixel = np.dtype((">" if image.is_bigendian else "<") + code)
    return (_rows(image, pixel.itemsize).view(pixel) * unit).astype(np.float32)


def _layout(image: Image, known: dict[str, Any]) -> Any:
    if image.encoding not in known:
        raise SayCanError(f"an image is in '{image.encoding}'; known: {', '.join(known)}")
    return known[image.encoding]


def _rows(image: Image, bytes_per_pixel: int) -> NDArray[np.uint8]:
    if len(image.data) != image.height * image.step or image.step < image.width * bytes_per_pixel:
        raise SayCanError("an image's data does not match its width, height and step")
    padded = np.frombuffer(image.data, np.uint8).reshape(image.height, image.step)
    return np.ascontiguousarray(padded[:, : image.width * bytes_per_pixel])


def camera_info_message(camera: Intrinsics, header: Header) -> CameraInfo:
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
    fx, _, cx, _, fy, cy = map(float, info.k[:6])
    return Intrinsics(info.width, info.height, fx, fy, cx, cy)
