"""An open-vocabulary detector, for a robot that has no training data yet."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
import transformers
from scipy.optimize import linear_sum_assignment
from scipy.special import expit
from transformers.image_utils import OPENAI_CLIP_MEAN, OPENAI_CLIP_STD

from saycan_planner.language.download import model_folder
from saycan_planner.perception.options import DETECTOR_MODEL
from saycan_planner.perception.segmentation import Box
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import Pixels

_DETECTED = 0.1  # the score from which OWL-ViT's boxes are usually kept
_NEARLY_AS_CLOSE = 0.7
_MARGIN, _GREY = 1 / 16, 128


class Detector:
    """OWL-ViT. It says whether an object is in view, and knows nothing of reach."""

    def __init__(self, folder: Path) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self._network = transformers.OwlViTForObjectDetection.from_pretrained(
            folder, use_safetensors=True
        )

    def presence(self, image: Pixels, names: Sequence[str]) -> list[float]:
        """For each name, its best box's score over the usual threshold, at most 1."""
        logits, _ = self._detect(image, names)
        return (expit(logits.max(axis=0)) / _DETECTED).clip(max=1).tolist()

    def match(self, image: Pixels, boxes: Sequence[Box], things: Sequence[str]) -> dict[int, int]:
        """The likeliest pairing of things with boxes, by their indices, best pair first."""
        square, given = _close_up(image, np.array(boxes, float))
        logits, detected = self._detect(square, things)
        overlaps = _overlaps(given, detected)
        alike = overlaps >= _NEARLY_AS_CLOSE * overlaps.max(axis=1, keepdims=True)
        scores = np.array([logits[row].max(axis=0) for row in alike])
        pairs = zip(*linear_sum_assignment(scores, maximize=True), strict=True)
        return {int(t): int(box) for box, t in sorted(pairs, key=lambda pair: -scores[pair])}

    @torch.inference_mode()
    def _detect(self, image: Pixels, things: Sequence[str]) -> tuple[Array, Array]:
        """For each detection, a logit for each thing, and its box in shares of the image."""
        config: Any = self._network.config
        side, length = config.vision_config.image_size, config.text_config.max_position_embeddings
        square = cv2.resize(image, (side, side), interpolation=cv2.INTER_CUBIC)
        pixels = torch.tensor((square / 255 - OPENAI_CLIP_MEAN) / OPENAI_CLIP_STD).float()
        queries = self._tokenizer(
            [f"a photo of a {thing}" for thing in things],
            padding=True,
            truncation=True,
            max_length=length,
            split_special_tokens=True,
            return_tensors="pt",
        )
        found = self._network(pixel_values=pixels.permute(2, 0, 1)[None], **queries)
        middle, size = np.hsplit(found.pred_boxes[0].double().numpy(), 2)
        return found.logits[0].double().numpy(), np.hstack([middle - size / 2, middle + size / 2])


@cache
def load_detector() -> Detector:
    """Downloads the model on first use."""
    return Detector(model_folder(DETECTOR_MODEL))


def _close_up(image: Pixels, boxes: Array) -> tuple[Pixels, Array]:
    """A square around the boxes, and the boxes in shares of it."""
    margin = _MARGIN * image.shape[0]
    left, top = (boxes[:, :2].min(axis=0) - margin).clip(min=0).astype(int)
    right, bottom = (boxes[:, 2:].max(axis=0) + margin).astype(int)
    part = image[top:bottom, left:right]
    side = max(*part.shape[:2], image.shape[0] // 2)
    square = np.full((side, side, 3), _GREY, np.uint8)
    square[: part.shape[0], : part.shape[1]] = part
    return square, (boxes - (left, top, left, top)) / side


def _overlaps(first: Array, second: Array) -> Array:
    """Intersection over union, for each pair."""
    low = np.maximum(first[:, None, :2], second[:, :2])
    shared = (np.minimum(first[:, None, 2:], second[:, 2:]) - low).clip(min=0).prod(axis=-1)
    one, other = ((boxes[:, 2:] - boxes[:, :2]).prod(axis=-1) for boxes in (first, second))
    return np.asarray(shared / (one[:, None] + other - shared))
