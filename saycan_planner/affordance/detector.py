"""Affordances from an open-vocabulary detector, for a robot that has no training data yet."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import torch
import transformers
from transformers.image_utils import OPENAI_CLIP_MEAN, OPENAI_CLIP_STD

from saycan_planner.affordance.sources import Pick
from saycan_planner.policies import spaces
from saycan_planner.policies.geometry import Array

_DETECTED = 0.1  # the score from which OWL-ViT's boxes are usually kept


class Detector:
    """OWL-ViT. It says whether an object is in view, and knows nothing of reach."""

    def __init__(self, folder: Path) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self._network = transformers.OwlViTForObjectDetection.from_pretrained(
            folder, use_safetensors=True
        )

    @torch.inference_mode()
    def values(self, image: spaces.Pixels, state: Array, picks: Sequence[Pick]) -> list[float]:
        if state[spaces.HOLDING]:
            return [0.0] * len(picks)
        config: Any = self._network.config
        side, length = config.vision_config.image_size, config.text_config.max_position_embeddings
        square = cv2.resize(image, (side, side), interpolation=cv2.INTER_CUBIC)
        pixels = torch.tensor((square / 255 - OPENAI_CLIP_MEAN) / OPENAI_CLIP_STD).float()
        queries = self._tokenizer(
            [f"a photo of a {pick.object}" for pick in picks],
            padding=True,
            truncation=True,
            max_length=length,
            split_special_tokens=True,
            return_tensors="pt",
        )
        logits = self._network(pixel_values=pixels.permute(2, 0, 1)[None], **queries).logits
        return (logits[0].amax(0).sigmoid() / _DETECTED).clamp(max=1).tolist()
